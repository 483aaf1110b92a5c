/** What the forms for the prompts have in common. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { FiringArc } from "#pb/league_service";
import type { Order } from "#pb/prompts";
import type { Advice } from "#pb/thrust_briefs";
import type { ThrustOptions } from "#pb/thrust_options";
import type { Draft } from "../../battle/OrderCard";
import { Chips, Text } from "../../ui/controls";
import type { Point } from "../geometry";
import type { Overlay, Tap } from "../map/TableMap";
import type { Table } from "../table";
import type { Insight } from "./insight";

export interface Situation {
  draft: Draft;
  options: ThrustOptions;
  table: Table;
  arcs: readonly FiringArc[];
  /** Which of the prompt's units, or of its launchers, the form is showing. It may be none. */
  chosen: string;
  choose(name: string): void;
  insight: Insight;
  /** The moves that written orders open with. */
  suggested: readonly Advice[];
}

/** One prompt's form, and its part of the map. */
export interface Desk extends Overlay {
  title: string;
  /** What is asked, and how to answer. */
  lead: string;
  /** What the button will do. */
  send: string;
  form: ComponentChildren;
  /** The table as the order would leave it. */
  table?: Table;
  /** Whether the form itself shows why the order is refused. */
  showsRefusal?: boolean;
  /** Says whether the tap was for the order. Otherwise it opens a ship's sheet. */
  tap?(tap: Tap): boolean;
}

type Kind = Exclude<Order["kind"], { case: undefined }>;
type Answer<Case> = Extract<Kind, { case: Case }>["value"];

/** The part of the order that answers this prompt, and a way to change it. */
export function answerIn<Case extends Kind["case"]>(draft: Draft, kind: Case) {
  function partOf(order: Order): Answer<Case> {
    if (order.kind.case !== kind) throw new Error(`The order is no ${kind}.`);
    return order.kind.value as Answer<Case>;
  }
  const edit = (change: (answer: Answer<Case>) => void) =>
    draft.edit((order) => change(partOf(order)));
  return [partOf(draft.order), edit] as const;
}

interface WhichProps {
  label: string;
  names: readonly string[];
  chosen: string;
  choose(name: string): void;
  /** What it has been told so far. */
  note?(name: string): string | undefined;
}

/** With only one, there is nothing to choose, and it is a heading. */
export function Which({ label, names, chosen, choose, note }: WhichProps) {
  if (names.length < 2)
    return (
      <h3 class="ft-name">
        <bdi>{chosen}</bdi>
      </h3>
    );
  const options = names.map((name) => ({
    value: name,
    label: (
      <>
        <bdi>{name}</bdi> {note?.(name) && <small>{note(name)}</small>}
      </>
    ),
  }));
  return <Chips label={label} options={options} chosen={chosen} onToggle={choose} />;
}

/** A distance, which is left as it is typed until it changes by other means. */
export function Measure(props: { label: string; value: number; onChange(value: number): void }) {
  const [typed, setTyped] = useState<{ text: string; value: number }>();
  const text =
    typed?.value === props.value ? typed.text : String(Math.round(props.value * 100) / 100);
  const read = (written: string) => Number(written.replace("−", "-").replace(",", "."));
  return (
    <Text
      label={props.label}
      hint={text !== "-" && !Number.isFinite(read(text)) && "Write a number, like -12 or 4.5."}
      value={text}
      onChange={(written) => {
        const value =
          written.trim() && Number.isFinite(read(written)) ? read(written) : props.value;
        setTyped({ text: written, value });
        props.onChange(value);
      }}
    />
  );
}

export function PointFields({ at, onChange }: { at: Point; onChange(at: Point): void }) {
  return (
    <div class="ft-pair">
      <Measure label="MU east" value={at.x} onChange={(x) => onChange({ x, y: at.y })} />
      <Measure label="MU north" value={at.y} onChange={(y) => onChange({ x: at.x, y })} />
    </div>
  );
}

const COMPASS = ["north", "east", "south", "west"];

export function coursesOn({ geometry }: Table) {
  return geometry.courses.map(({ name, degrees }) => {
    const way = COMPASS[degrees / 90];
    return { value: Number(name), label: way ? `${name} (${way})` : name };
  });
}
