/** Controls that several prompts share. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Mark, useLiveries } from "../../game/players";
import { capital } from "../../game/words";
import { withAt } from "../../lists";
import { Button, Chips, Field, Select, Stepper } from "../../ui/controls";
import { hexagon, RADIUS, useGrid, written } from "../grid";
import type { Note } from "../map/Labels";
import { amount, figure, fromFigure, spelled } from "../words";
import { type Desk, hexOf, targetTold } from "./desk";

/** It starts open if anything in it is in use. */
export function Fold(props: {
  title: string;
  inUse?: unknown;
  note?: string;
  children: ComponentChildren;
}) {
  const [isOpen, setOpen] = useState(!!props.inUse);
  return (
    <details class="hex-fold" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {props.title} {!!props.inUse && <span class="tag">in use</span>}{" "}
        {props.note && <span class="tag">{props.note}</span>}
      </summary>
      {isOpen && <div class="stack">{props.children}</div>}
    </details>
  );
}

export function Pairs({ children }: { children: ComponentChildren }) {
  return <div class="hex-pairs">{children}</div>;
}

interface AmountProps {
  label: string;
  hint?: string;
  value: string;
  step?: number;
  max?: number;
  placeholder?: string;
  onChange: (value: string) => void;
}

/** Energy, which may be a fraction. */
export function Amount({
  label,
  hint,
  value,
  step = 1,
  max = 999,
  placeholder = "0",
  onChange,
}: AmountProps) {
  const [typed, setTyped] = useState<string>();
  const isAsTyped = typed !== undefined && fromFigure(typed) === value;
  const shown = isAsTyped ? typed : amount(value) ? figure(value) : value;
  function add(energy: number) {
    const sum = Math.max(0, Math.min(max, amount(value) + energy));
    onChange(sum > 1e-6 ? spelled(sum) : "");
  }
  return (
    <Field label={label} hint={hint}>
      {(tie) => (
        <div class="stepper">
          <button type="button" tabIndex={-1} aria-hidden="true" onClick={() => add(-step)}>
            −
          </button>
          <input
            {...tie}
            value={shown}
            placeholder={placeholder}
            inputMode="decimal"
            autocomplete="off"
            onFocus={(event) => event.currentTarget.select()}
            onInput={({ currentTarget }) => {
              setTyped(currentTarget.value);
              onChange(fromFigure(currentTarget.value));
            }}
            onKeyDown={({ key }) =>
              key.match(/^Arrow(Up|Down)$/) && add(key === "ArrowUp" ? step : -step)
            }
          />
          <button type="button" tabIndex={-1} aria-hidden="true" onClick={() => add(step)}>
            +
          </button>
        </div>
      )}
    </Field>
  );
}

/** A number for each shield. With no `most`, any may have some. */
export function ByShield(props: {
  label: string;
  values: readonly number[];
  most?: readonly number[];
  onChange: (values: number[]) => void;
}) {
  const values = useGrid().facings.map((_, place) => props.values[place] ?? 0);
  return values.map(
    (value, place) =>
      props.most?.[place] !== 0 && (
        <Stepper
          key={place}
          label={`${props.label} #${place + 1}`}
          value={value}
          max={props.most?.[place]}
          onChange={(given) => props.onChange(withAt(values, place, given))}
        />
      ),
  );
}

/** With a `slip` of -1 or 1, it has a wake from the other side. */
export function Arrow({ facing, slip }: { facing: string; slip?: number }) {
  const grid = useGrid();
  return (
    <svg class="hex-arrow" viewBox="-10 -10 20 20" aria-hidden="true">
      <g transform={`rotate(${grid.degrees(facing)})`}>
        <path d={ARROW} transform={slip ? `translate(${4 * slip} -3) scale(.8)` : undefined} />
        {slip && <path class="wake" d={`M${-8 * slip} 9L0 4`} />}
      </g>
    </svg>
  );
}

export const ARROW = "M0-9L6.5 7L0 4L-6.5 7Z";

const COMPASS = ["up", "up right", "down right", "down", "down left", "up left"];

export function Facing(props: {
  label: string;
  /** What an empty one means. */
  otherwise?: string;
  among?: readonly string[];
  value: string;
  onChange: (facing: string) => void;
}) {
  const grid = useGrid();
  const facings = (props.among ?? grid.facings).map((value) => ({
    value,
    label: `${value}, ${COMPASS[grid.degrees(value) / 60]}`,
  }));
  const none = props.otherwise ? [{ value: "", label: props.otherwise }] : [];
  return <Select {...props} options={[...none, ...facings]} />;
}

export function Targets({ desk }: { desk: Desk }) {
  const { scene, actor } = desk;
  const liveryOf = useLiveries();
  const shiftTold = (target: string) =>
    desk.options.shifts
      .filter((each) => each.ship === actor && each.target === target)
      .map((each) => `, ECM +${each.shift}`);
  const options = desk.targets.map((target) => ({
    value: target,
    label: (
      <>
        <Mark livery={liveryOf(scene.units.get(target)?.seat ?? "")} />
        <span class="hex-two-lines">
          <bdi>{targetTold(target, scene)}</bdi>{" "}
          <small>
            range {scene.grid.range(hexOf(actor, scene), hexOf(target, scene))}
            {shiftTold(target)}
          </small>
        </span>
      </>
    ),
  }));
  return (
    <Chips
      label="Target, here or on the map"
      options={options}
      chosen={desk.target}
      onToggle={desk.aim}
    />
  );
}

/** Rings round what can be aimed at, and a line to what is. */
export function Sights({ desk, pixel }: { desk: Desk; pixel: number }) {
  const { scene, actor } = desk;
  const from = hexOf(actor, scene);
  const radius = Math.max(RADIUS, 13 * pixel);
  return desk.targets.map((target) => {
    const hex = hexOf(target, scene);
    const at = scene.grid.centre(hex);
    if (target !== desk.target)
      return <circle key={target} class="hex-mark" cx={at.x} cy={at.y} r={radius} />;
    return (
      <g key={target}>
        <path class="hex-mark" d={`M${written(scene.grid.centre(from))}L${written(at)}`} />
        <circle class="hex-mark picked" cx={at.x} cy={at.y} r={radius} />
      </g>
    );
  });
}

/** What the map says beside the target: its range, and any more lines. */
export function sighting({ scene, actor, target }: Desk, ...more: string[]): Note | undefined {
  if (!target) return undefined;
  const hex = hexOf(target, scene);
  return { hex, lines: [`range ${scene.grid.range(hexOf(actor, scene), hex)}`, ...more] };
}

export function Highlight({ hex, picked }: { hex: string; picked?: boolean }) {
  const grid = useGrid();
  return <path class={picked ? "hex-spot picked" : "hex-spot"} d={hexagon(grid.centre(hex))} />;
}

/** All that the button will send, whatever unit and target are in view. */
export function SoFar({ lines }: { lines: { text: string; cancel: () => void }[] }) {
  return lines.length ? (
    <ul class="hex-so-far" aria-label="In this order">
      {lines.map(({ text, cancel }) => (
        <li key={text}>
          <span>{text}</span>
          <Button kind="quiet" label={`Cancel ${text}`} onClick={cancel}>
            ✕
          </Button>
        </li>
      ))}
    </ul>
  ) : null;
}

export function choices<T extends string>(
  values: readonly T[],
  told: (value: T) => string = capital,
) {
  return values.map((value) => ({ value, label: told(value) }));
}
