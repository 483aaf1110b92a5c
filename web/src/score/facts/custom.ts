/** How a happening of a rules file or a package holds the fields of its form. */

import { create } from "@bufbuild/protobuf";
import { type CustomHappening, CustomHappeningSchema } from "#pb/facts";
import { FieldType, type FormField, type HappeningForm } from "#pb/forms";
import { entry } from "../../lists";
import type { Values } from "./question";

const NUMBERS = [FieldType.NUMBER, FieldType.COUNT, FieldType.BPV];

export function customValue(custom: CustomHappening, { name, type }: FormField): unknown {
  if (name === "player" || name === "ship") return custom[name];
  const number = entry(custom.numbers, name);
  if (type === FieldType.OPTIONAL_NUMBER) return number;
  if (type === FieldType.FLAG) return !!number;
  return NUMBERS.includes(type) ? (number ?? 0) : (entry(custom.texts, name) ?? "");
}

export function customOf(form: HappeningForm, values: Values): CustomHappening {
  const custom = create(CustomHappeningSchema, { name: form.name });
  for (const { name, type } of form.fields) {
    const value = entry(values, name);
    if (!value && !(value === 0 && type === FieldType.OPTIONAL_NUMBER)) continue;
    if (name === "player" || name === "ship") custom[name] = String(value);
    else if (typeof value === "string") custom.texts[name] = value;
    else custom.numbers[name] = Number(value);
  }
  return custom;
}
