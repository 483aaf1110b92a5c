import type { Setup } from "#pb/commands";
import { Pacing } from "#pb/pacing";
import type { GameSummary } from "#pb/views";
import { count } from "../game/words";
import { durationTold } from "./time";

/** Whether play stops for plans, and not for each choice. */
export function isPaced(setup: Pick<Setup, "pacing"> | undefined): boolean {
  return setup?.pacing === Pacing.WINDOWS || setup?.pacing === Pacing.BREAKS;
}

export function pacingTold({ pacing, window }: Pick<Setup, "pacing" | "window">): string {
  if (pacing === Pacing.WINDOWS) {
    return `Play stops for everybody's plans every ${window > 1 ? count(window, "impulse") : "impulse"}.`;
  }
  return pacing === Pacing.BREAKS
    ? "Everybody writes a plan as a turn begins. After that, play stops only for a player who asked it to, such as when an enemy comes near."
    : "Play stops whenever somebody has a choice.";
}

export function deadlinesTold({ setup, wait }: GameSummary): string {
  const seconds = wait?.seconds ?? setup?.deadlineSeconds;
  if (!seconds) return "There are no deadlines.";
  const misses = setup?.patience === 1 ? "a deadline" : `${setup?.patience} deadlines in a row`;
  return `Each wait may last ${durationTold(seconds)}. Whoever misses ${misses} is no longer waited for.`;
}
