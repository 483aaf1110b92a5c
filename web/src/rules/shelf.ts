/** The rules files that this browser has used, the latest first. */

import { computed } from "@preact/signals";
import type { ScenarioInfo } from "#pb/league_service";
import { recall, remember } from "../api/storage";

const MOST_FILES = 30;

export interface Shelved {
  id: string;
  title: string;
  /** The name of the scenario that it extends. */
  scenario: string;
  text: string;
  at: number;
}

export const shelf = computed<Shelved[]>(() => JSON.parse(recall("rules") || "[]"));

/** It takes the place of the file that it was made from, unless it has another name. */
export function shelve(rules: ScenarioInfo, madeFrom?: ScenarioInfo): void {
  const { rulesId: id, title, name: scenario, rules: text } = rules;
  const outdated = [id, madeFrom?.title === title && madeFrom.rulesId];
  const others = shelf.value.filter((each) => !outdated.includes(each.id));
  const files = [{ id, title, scenario, text, at: Date.now() }, ...others];
  remember("rules", JSON.stringify(files.slice(0, MOST_FILES)));
}

export function unshelve(id: string): void {
  remember("rules", JSON.stringify(shelf.value.filter((each) => each.id !== id)));
}
