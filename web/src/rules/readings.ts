/** A scenario's rulings and values, and how a game has them. */

import type { Victory } from "#pb/house_rules";
import type { Ruling, ScenarioInfo } from "#pb/league_service";
import type { State } from "../game/session";
import { pointsTold } from "../game/words";
import { entry } from "../lists";

export function rulingsOffered(scenario: ScenarioInfo, refereed: boolean): Ruling[] {
  return refereed ? [...scenario.rulings, ...scenario.playRulings] : scenario.rulings;
}

/** Those that a remedy can change. A refereed game was played by the others. */
export function openRulings({ game, scenario }: State): Ruling[] {
  const rulings = scenario.rulings.filter((each) => !(game.setup?.refereed && each.shapesPlay));
  return [...rulings, ...scenario.values];
}

export function rulingNamed({ scenario }: State, name: string): Ruling | undefined {
  return [...scenario.rulings, ...scenario.values].find((each) => each.name === name);
}

export function usual(ruling: Ruling): string {
  return ruling.options[0]?.value ?? "";
}

export function inForce({ game }: State, ruling: Ruling): string {
  return entry(game.setup?.rulings, ruling.name) ?? usual(ruling);
}

/** An amount always shows its figure. */
export function meaningOf(ruling: Ruling | undefined, value: string): string {
  const meaning = ruling?.options.find((each) => each.value === value)?.meaning;
  if (!meaning) return pointsTold(value);
  return ruling?.amount && !meaning.includes(value) ? `${pointsTold(value)}, ${meaning}` : meaning;
}

/** Nothing, where the most points simply win. */
export function victoryTold(victory: Victory | undefined): string {
  if (!victory?.fewest && !victory?.target) return "";
  const { fewest, target, mustExceed } = victory;
  const [beyond, reaching] = fewest ? ["under", "at most"] : ["over", "at least"];
  const bar = target && `, with ${mustExceed ? beyond : reaching} ${pointsTold(target)}`;
  return `The ${fewest ? "fewest" : "most"} points win${bar}.`;
}
