import type { Ruling, ScenarioInfo } from "#pb/league_service";

export function rulingsOffered(scenario: ScenarioInfo, refereed: boolean): Ruling[] {
  return refereed ? [...scenario.rulings, ...scenario.playRulings] : scenario.rulings;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
