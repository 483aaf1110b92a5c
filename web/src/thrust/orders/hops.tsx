/** A fighter group's move, before the ships' or after it. */

import { create } from "@bufbuild/protobuf";
import type { GroupOptions } from "#pb/thrust_options";
import { type Spot, SpotSchema } from "#pb/thrust_pieces";
import { Select } from "../../ui/controls";
import { line, type Point, range, toward } from "../geometry";
import { At } from "../map/marks";
import { enemiesOf, type Table, type Unit } from "../table";
import { coursesOn, PointFields } from "./desk";

/** How far short of a unit a group stops, in MU, so that it has the unit ahead. */
const STAND_OFF = 2;

export interface Hop {
  to?: Spot;
  facing: number;
}

export function spotAt({ x, y }: Point): Spot {
  return create(SpotSchema, { x, y });
}

/** The enemies that a group is armed against, the nearest first. */
export function quarryOf(group: Unit, option: GroupOptions, table: Table): Unit[] {
  return enemiesOf(group, table).filter((each) => each.kind === "group" || !option.dogfightsOnly);
}

/** As near as it can get. */
export function hopTo(group: Unit, goal: Point, reach: number): Hop {
  return { to: spotAt(toward(group.at, goal, reach)), facing: 0 };
}

export function hopBeside(group: Unit, goal: Point, reach: number): Hop {
  const way = range(group.at, goal);
  return hopTo(group, goal, Math.min(reach, Math.max(way - STAND_OFF, way / 2)));
}

export function HopFields(props: {
  table: Table;
  group: Unit;
  hop: Hop;
  onChange(hop: Hop): void;
}) {
  const { to, facing } = props.hop;
  return (
    <details>
      <summary>Place and facing</summary>
      <div class="stack">
        <PointFields
          at={to ?? props.group.at}
          onChange={(at) => props.onChange({ to: spotAt(at), facing })}
        />
        <Select
          label="Facing"
          options={[{ value: 0, label: "The way that it flies" }, ...coursesOn(props.table)]}
          value={facing}
          onChange={(course) => props.onChange({ to, facing: course })}
        />
      </div>
    </details>
  );
}

export function HopPath({
  table,
  group,
  hop,
  pixel,
}: {
  table: Table;
  group: Unit;
  hop: Hop;
  pixel: number;
}) {
  if (!hop.to && !hop.facing) return null;
  const to = hop.to ?? group.at;
  return (
    <>
      <path class="ft-order" d={line([group.at, to])} />
      <At point={to} pixel={pixel} heading={table.headingOf(hop.facing)}>
        {hop.facing ? (
          <path class="ft-order" d="M0-10L7 6H-7Z" />
        ) : (
          <circle class="ft-order" r="7" />
        )}
      </At>
    </>
  );
}
