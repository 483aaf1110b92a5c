/** Which of the server's lines are news, and which are routine. */

import type { Entry, SecretEntry } from "#pb/views";

const ROUTINE = new Set([
  ...["prompted", "order-sealed", "order-given", "pass-changed", "pass-set", "woken"],
  ...["defaults-set", "clock-set", "noted", "form-checked", "entropy-added", "seed-chosen"],
  ...["invitation-issued", "invitation-closed", "access-shown", "prompt-reopened"],
]);

export function isRoutine({ kind }: Entry | SecretEntry): boolean {
  return ROUTINE.has(kind);
}

/** A note of a change to a secret sheet never says what changed, so it is not worth a line. */
export function secretsOf(entry: Entry): SecretEntry[] {
  return entry.secrets.filter((each) => each.kind !== "noted");
}

export function hasNews(entry: Entry): boolean {
  return !isRoutine(entry) || !entry.secrets.every(isRoutine);
}

/** A line that begins with its time, such as "2.14" or "T3", in two parts. */
export function timed(text: string): { time: string; words: string } {
  const [, time = "", words = text] = text.match(/^(\d+\.\d+|T\d+) (.*)$/s) ?? [];
  return { time, words };
}
