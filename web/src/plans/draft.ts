/** A plan that is being written. The browser keeps it until it is stored or discarded. */

import { useState } from "preact/hooks";
import { keep, useKept } from "../api/kept";
import { recall, remember, rememberedKeys } from "../api/storage";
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

export function usePlanDraft(seat: string) {
  const session = useSession();
  const key = `plan.${session.id}.${seat}`;
  const [draft, setDraft] = useKept<PlanDraft | undefined>(key, undefined);
  const [sent, setSent] = useState<{ key: string; draft?: PlanDraft }>();
  function write(text: string | undefined) {
    setDraft(text === undefined ? undefined : { text, turn: session.state.game.clock?.turn ?? 0 });
    setSent(undefined);
  }
  /** It is forgotten before the game has been read again, and must not blink out in between. */
  async function showUntil(sending: Promise<unknown>) {
    setSent({ key, draft });
    await sending.finally(() => setSent(undefined));
  }
  const shown = draft ?? (sent?.key === key ? sent.draft : undefined);
  return { key, draft: shown, keep: write, showUntil };
}
