import { useRef } from "preact/hooks";
import type { Event } from "#pb/events";
import { useSession } from "../game/session";

export type EventKind = Event["kind"]["case"];

export const SCORING: EventKind[] = ["factRecorded", "rescored"];

/** A number that grows whenever an event of these kinds arrives, and not for any other. */
export function useLatest(kinds: readonly EventKind[]): number {
  const session = useSession();
  const seen = useRef(session.state.game.events);
  const last = session.recent.value.findLast((each) => kinds.includes(each.event?.kind.case));
  seen.current = Math.max(seen.current, last?.number ?? 0);
  return seen.current;
}
