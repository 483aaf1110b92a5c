import type { ComponentChildren } from "preact";
import type { FormField } from "#pb/forms";
import type { Ship } from "#pb/scorecard";

/** What a form has to choose from. */
export interface Roster {
  players: readonly string[];
  ships: readonly Ship[];
  /** The one player for whom the visitor may report, if they may not for everybody. */
  seat?: string;
}

/** A happening's fields, by their names in its form. */
export type Values = Record<string, unknown>;

export interface Asking<V> {
  field: FormField;
  value: V;
  /** `others` are fields that change with this one. */
  onChange: (value: V, others?: Values) => void;
  /** The whole happening. */
  values: Values;
  roster: Roster;
}

/** Asks for one field, whose value is a V. */
export type Question<V> = (props: Asking<V>) => ComponentChildren;
