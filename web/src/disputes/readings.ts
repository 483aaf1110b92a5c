import type { Ruling } from "#pb/league_service";
import type { State } from "../game/session";

/** Those that a remedy can change. A refereed game was played by the others. */
export function openRulings({ game, scenario }: State): Ruling[] {
  return scenario.rulings.filter((each) => !(game.setup?.refereed && each.shapesPlay));
}

export function rulingNamed({ scenario }: State, name: string): Ruling | undefined {
  return scenario.rulings.find((each) => each.name === name);
}

export function inForce({ game }: State, ruling: Ruling): string {
  return game.setup?.rulings[ruling.name] ?? "";
}

export function meaningOf(ruling: Ruling | undefined, value: string): string {
  return ruling?.options.find((each) => each.value === value)?.meaning ?? value;
}
