import type { Ruling, ScenarioInfo } from "#pb/league_service";

export function rulingsOffered(scenario: ScenarioInfo, refereed: boolean): Ruling[] {
  return refereed ? [...scenario.rulings, ...scenario.playRulings] : scenario.rulings;
}
