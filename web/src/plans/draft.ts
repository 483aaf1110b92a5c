/** A plan that is being written. The browser keeps it until it is stored or discarded. */

import { useState } from "preact/hooks";
import type { Command } from "#pb/commands";
import { recall, remember } from "../api/storage";
import { useSession } from "../game/session";
import type { Sequel } from "../outbox/outbox";

interface PlanDraft {
  text: string;
  /** When it was last changed. */
  turn: number;
}

const keyOf = (gameId: string, seat: string) => `plan.${gameId}.${seat}`;

function recalled(key: string): PlanDraft | undefined {
  const [, turn, text] = /^(\d+) (.*)$/s.exec(recall(key)) ?? [];
  return text === undefined ? undefined : { text, turn: Number(turn) };
}

function planIn({ kind }: Command) {
  if (kind.case === "filePlan") return kind.value;
  const answer = kind.case === "order" ? kind.value.kind : undefined;
  return answer?.case === "plan" ? answer.value : undefined;
}

/** Whatever was typed while it was on its way is still unsent. */
export const forgetSentPlan: Sequel = ({ gameId, seat, command }) => {
  const plan = command && planIn(command);
  if (plan && plan.text === recalled(keyOf(gameId, seat))?.text) remember(keyOf(gameId, seat), "");
};

export function usePlanDraft(seat: string) {
  const session = useSession();
  const key = keyOf(session.id, seat);
  const [sent, setSent] = useState<{ key: string; draft?: PlanDraft }>();
  function keep(text: string | undefined) {
    remember(key, text === undefined ? "" : `${session.state.game.clock?.turn ?? 0} ${text}`);
    setSent(undefined);
  }
  /** It is forgotten before the game has been read again, and must not blink out in between. */
  async function showUntil(sending: Promise<unknown>) {
    setSent({ key, draft: recalled(key) });
    await sending.finally(() => setSent(undefined));
  }
  return { draft: recalled(key) ?? (sent?.key === key ? sent.draft : undefined), keep, showUntil };
}
