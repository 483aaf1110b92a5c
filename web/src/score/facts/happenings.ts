/** The server's form for each happening. Reports and remedies both use these. */

import { clone, create } from "@bufbuild/protobuf";
import { type Attacker, type Fact, FactSchema } from "#pb/facts";
import { FieldType, type FormField, type HappeningForm, HappeningFormSchema } from "#pb/forms";
import type { ScenarioInfo } from "#pb/league_service";
import { missingAttackers } from "./attackers";
import { localName, type Values } from "./question";

export type Kind = NonNullable<Fact["happening"]["case"]>;
export type Details<K extends Kind> = Extract<Fact["happening"], { case: K }>["value"];

export function formOf(kind: Kind, scenario: ScenarioInfo): HappeningForm {
  return (
    scenario.forms.find((form) => localName(form.name) === kind) ?? create(HappeningFormSchema)
  );
}

/** In the order in which they are offered. */
export function kindsOf(scenario: ScenarioInfo): Kind[] {
  return scenario.forms.map((form) => localName(form.name) as Kind);
}

/** A form as it opens. If it asks for a player, that is `seat` until they say otherwise. */
export function newFact<K extends Kind>(kind: K, given: Partial<Details<K>> = {}, seat = ""): Fact {
  const value = { player: seat, attackers: [{ player: seat }], ...given };
  return create(FactSchema, { happening: { case: kind, value } as Fact["happening"] });
}

/** The same form for another player on this device, who takes the first one's place in it. */
export function handedOver(fact: Fact, from: string, to: string): Fact {
  const handed = clone(FactSchema, fact);
  const { case: kind, value } = handed.happening;
  const parts = kind === "hit" ? value.attackers : value && "player" in value ? [value] : [];
  const [only] = parts;
  if (parts.length === 1 && only?.player === from) only.player = to;
  return handed;
}

/** The first thing still to be filled in, if any. */
export function missingFrom({ happening }: Fact, scenario: ScenarioInfo): string | undefined {
  if (!happening.case) return "Choose what happened.";
  const { fields, needsOneOf } = formOf(happening.case, scenario);
  const values: Values = happening.value;
  const isBlank = (name: string) => {
    const value = values[localName(name)];
    return !(typeof value === "string" ? value.trim() : value);
  };
  function missing({ name, type, required, reminder }: FormField): string | false {
    if (type === FieldType.ATTACKERS)
      return missingAttackers(values[localName(name)] as Attacker[]);
    const isNeeded = required || (name === needsOneOf[0] && needsOneOf.every(isBlank));
    return isNeeded && isBlank(name) && reminder;
  }
  return fields.map(missing).find(Boolean) || undefined;
}
