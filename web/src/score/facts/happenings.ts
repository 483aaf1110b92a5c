/** The server's form for each happening, and how a fact holds its fields. */

import { create } from "@bufbuild/protobuf";
import { type Attacker, type Fact, FactSchema } from "#pb/facts";
import { FieldType, type FormField, type HappeningForm, HappeningFormSchema } from "#pb/forms";
import type { ScenarioInfo } from "#pb/league_service";
import { missingAttackers } from "./attackers";
import { customOf, customValue } from "./custom";
import type { Values } from "./question";

/** "playerId" for "player_id". */
const localName = (name: string) => name.replace(/_(.)/g, (_, next: string) => next.toUpperCase());

const renamed = (values: Values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [localName(name), value]));

export function formOf({ happening }: Fact, { forms }: ScenarioInfo): HappeningForm {
  const form = forms.find(({ name, custom }) =>
    happening.case === "custom"
      ? custom && name === happening.value.name
      : !custom && localName(name) === happening.case,
  );
  return form ?? create(HappeningFormSchema);
}

export function formCalled(name: string, { forms }: ScenarioInfo): HappeningForm | undefined {
  return forms.find((form) => form.name === name);
}

export function fieldOfType(form: HappeningForm, type: FieldType): FormField | undefined {
  return form.fields.find((field) => field.type === type);
}

/** The first form that has a field of this type. */
export function formAsking(type: FieldType, { forms }: ScenarioInfo): HappeningForm | undefined {
  return forms.find((form) => fieldOfType(form, type));
}

export function valuesOf({ happening }: Fact, { fields }: HappeningForm): Values {
  const held: Values = happening.value ?? {};
  const read = (field: FormField) =>
    happening.case === "custom" ? customValue(happening.value, field) : held[localName(field.name)];
  return Object.fromEntries(fields.map((field) => [field.name, read(field)]));
}

export function changed(fact: Fact, form: HappeningForm, change: Values): Fact {
  const { case: kind, value } = fact.happening;
  const now = form.custom
    ? customOf(form, { ...valuesOf(fact, form), ...change })
    : { ...value, ...renamed(change) };
  return { ...fact, happening: { case: kind, value: now } } as Fact;
}

/** Whether the players of this scenario have ships. */
export function hasShips(scenario: ScenarioInfo): boolean {
  return !!formAsking(FieldType.SHIP, scenario);
}

const isPlayer = ({ type }: FormField) => [FieldType.PLAYER, FieldType.ANY_PLAYER].includes(type);

/** A form as it opens. If it asks for a player, that is `seat` until they say otherwise. */
export function newFact(form: HappeningForm, given: Values = {}, seat = ""): Fact {
  const values: Values = {};
  const player = form.fields.find(isPlayer);
  const attackers = fieldOfType(form, FieldType.ATTACKERS);
  if (player) values[player.name] = seat;
  if (attackers) values[attackers.name] = [{ player: seat }];
  const happening = form.custom
    ? { case: "custom", value: customOf(form, { ...values, ...given }) }
    : { case: localName(form.name), value: renamed({ ...values, ...given }) };
  return create(FactSchema, { happening: happening as Fact["happening"] });
}

/** The same form for another player on this device, who takes the first one's place in it. */
export function handedOver(fact: Fact, form: HappeningForm, from: string, to: string): Fact {
  const values = valuesOf(fact, form);
  const player = form.fields.find(isPlayer)?.name;
  if (player) return values[player] === from ? changed(fact, form, { [player]: to }) : fact;
  const attackers = fieldOfType(form, FieldType.ATTACKERS)?.name ?? "";
  const [only, ...others] = (values[attackers] ?? []) as Attacker[];
  if (only?.player !== from || others.length) return fact;
  return changed(fact, form, { [attackers]: [{ ...only, player: to }] });
}

/** The first thing still to be filled in, if any. */
export function missingFrom(fact: Fact, scenario: ScenarioInfo): string | undefined {
  if (!fact.happening.case) return "Choose what happened.";
  const form = formOf(fact, scenario);
  const values = valuesOf(fact, form);
  function isBlank(name: string): boolean {
    const value = values[name];
    return !(typeof value === "string" ? value.trim() : value);
  }
  function missing({ name, label, type, required, reminder }: FormField): string | false {
    if (type === FieldType.ATTACKERS) return missingAttackers(values[name] as Attacker[]);
    const isNeeded = required || (name === form.needsOneOf[0] && form.needsOneOf.every(isBlank));
    return isNeeded && isBlank(name) && (reminder || `Fill in "${label}".`);
  }
  return form.fields.map(missing).find(Boolean) || undefined;
}
