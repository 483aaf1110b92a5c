/** Chances that are seldom wanted, such as to fire at a derelict, go by unless a player wants them. */

import type { PromptView } from "#pb/views";
import { recall, remember } from "../api/storage";
import { passOf } from "../battle/passing";
import type { Session } from "../game/session";

const keyOf = (session: Session) => `every-chance.${session.id}`;

export function wantsEveryChance(session: Session): boolean {
  return !!recall(keyOf(session));
}

export function wantEveryChance(session: Session, isOn: boolean): void {
  remember(keyOf(session), isOn ? "yes" : "");
}

export function goesBy(session: Session, { options, prompt }: PromptView): boolean {
  if (options.case !== "thrust" || !options.value.routine || !prompt) return false;
  const isKept = passOf(session, prompt.seat)?.stillAsk.includes(prompt.question);
  return !isKept && !wantsEveryChance(session);
}
