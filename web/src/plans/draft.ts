/** A plan that is being written. The browser keeps it until it is sent or discarded. */

import { useReducer, useRef } from "preact/hooks";
import { recall, remember } from "../api/storage";
import { useSession } from "../game/session";

export interface PlanDraft {
  text: string;
  /** When it was last changed. */
  turn: number;
}

export function usePlanDraft(seat: string) {
  const session = useSession();
  const key = `plan.${session.id}.${seat}`;
  const [, redraw] = useReducer((times: number, _: null) => times + 1, 0);
  // The server has this one, but the page has yet to read the game again.
  const stored = useRef<{ key: string; draft: PlanDraft }>(undefined);
  function read(): PlanDraft | undefined {
    const [, turn, text] = /^(\d+) (.*)$/s.exec(recall(key)) ?? [];
    return text === undefined ? undefined : { text, turn: Number(turn) };
  }
  function keep(text: string | undefined) {
    remember(key, text === undefined ? "" : `${session.state.game.clock?.turn ?? 0} ${text}`);
    noteShown();
  }
  /** Whatever was typed while it was on its way is still unsent. */
  function noteStored(text: string) {
    const draft = read();
    if (draft?.text !== text) return;
    stored.current = { key, draft };
    remember(key, "");
  }
  function noteShown() {
    stored.current = undefined;
    redraw(null);
  }
  const draft = stored.current?.key === key ? stored.current.draft : read();
  return { draft, keep, noteStored, noteShown };
}
