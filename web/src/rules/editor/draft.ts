/** A rules file while it is being written in the form. */

import { create } from "@bufbuild/protobuf";
import type { Problem } from "#pb/errors";
import { type HouseRules, HouseRulesSchema } from "#pb/house_rules";
import type { RulesOutline, ScenarioInfo } from "#pb/league_service";
import { kept } from "../../api/kept";
import { distinct } from "../../lists";
import { folded } from "../../proof/names";

/** What each part of the form is given. */
export interface Drafting {
  rules: HouseRules;
  change: (to: Partial<HouseRules>) => void;
  /** The scenario that they extend, as it comes. */
  base: ScenarioInfo;
  outline?: RulesOutline;
  problems: readonly Problem[];
}

export function draftKey({ name, rulesId }: ScenarioInfo): string {
  return `rules.${name}.${rulesId}`;
}

export function hasDraft(start: ScenarioInfo): boolean {
  return !!kept(draftKey(start));
}

export function blankRules(base: ScenarioInfo): HouseRules {
  return create(HouseRulesSchema, { name: "Our rules", extends: base.name });
}

/** A file may write a name in any case, and with spaces, hyphens or underscores. */
export function spelled(name: string): string {
  return folded(name).toLowerCase().replace(/[ _]/g, "-");
}

export function isSame(one: string, other: string): boolean {
  return spelled(one) === spelled(other);
}

export function lookUp<T>(table: Record<string, T>, name: string): T | undefined {
  return Object.entries(table).find(([key]) => isSame(key, name))?.[1];
}

/** With another value for that name, or with none. */
export function withEntry<T>(table: Record<string, T>, name: string, value?: T): Record<string, T> {
  const others = Object.entries(table).filter(([key]) => !isSame(key, name));
  return Object.fromEntries(value === undefined ? others : [...others, [spelled(name), value]]);
}

/** The problems with any of these keys, such as "awards[2].per", or with what is under them. */
export function faultAt(problems: readonly Problem[], ...keys: string[]): string | undefined {
  const isUnder = (field: string) => (key: string) =>
    field === key || [".", "["].some((mark) => field.startsWith(key + mark));
  const found = problems.filter(({ field }) => keys.map(spelled).some(isUnder(spelled(field))));
  return distinct(found.map((each) => each.message)).join(" ") || undefined;
}
