/** A plan that is being written. The browser keeps it until it is stored or discarded. */

import type { Command } from "#pb/commands";
import { keep, useKept } from "../api/kept";
import { recall, remember, rememberedKeys } from "../api/storage";
import { onTheirWay } from "../battle/Delivery";
import { useSession } from "../game/session";

interface PlanDraft {
  text: string;
  /** When it was last changed. */
  turn: number;
}

/** 0.1.0 wrote the turn, a space and the text, under the same key but not among the drafts. */
export function migratePlanDrafts(): void {
  for (const key of rememberedKeys("plan.")) {
    const [, turn, text] = /^(\d+) (.*)$/s.exec(recall(key)) ?? [];
    if (text !== undefined) keep(key, { text, turn: Number(turn) });
    remember(key, "");
  }
}

function planIn(kind: Command["kind"]) {
  if (kind.case === "filePlan") return kind.value;
  const answer = kind.case === "order" ? kind.value.kind : undefined;
  return answer?.case === "plan" ? answer.value : undefined;
}

export function usePlanDraft(seat: string) {
  const session = useSession();
  const key = `plan.${session.id}.${seat}`;
  const [draft, setDraft] = useKept<PlanDraft | undefined>(key, undefined);
  const turn = session.state.game.clock?.turn ?? 0;
  return {
    key,
    draft,
    /** The text of a plan that is on its way. */
    posted: onTheirWay(session, seat)
      .flatMap((kind) => planIn(kind) ?? [])
      .at(-1)?.text,
    keep: (text: string | undefined) => setDraft(text === undefined ? undefined : { text, turn }),
  };
}
