import type { GameTime } from "#pb/clock";
import { Stage } from "#pb/views";

export function clockTold(time: GameTime | undefined): string {
  const turn = `Turn ${time?.turn || 1}`;
  return time?.impulse ? `${turn}, impulse ${time.impulse}` : turn;
}

export function stageTold(stage: Stage): string {
  const stages: Partial<Record<Stage, string>> = {
    [Stage.MUSTERING]: "Getting ready",
    [Stage.DISPUTED]: "Over, in dispute",
    [Stage.FINAL]: "Final",
  };
  return stages[stage] ?? "In play";
}

export function isOver(stage: Stage): boolean {
  return stage === Stage.FINAL || stage === Stage.DISPUTED;
}

export function listed(items: readonly string[], conjunction = "and"): string {
  const last = items.at(-1) ?? "";
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${conjunction} ${last}` : last;
}

export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
}

/** Points travel as exact decimal text, and are shown as they came. */
export function pointsTold(points: string): string {
  return points.replace("-", "−");
}

export function signed(points: string): string {
  return Number(points) > 0 ? `+${points}` : pointsTold(points);
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function shortened(name: string, most: number): string {
  const letters = [...name];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : name;
}
