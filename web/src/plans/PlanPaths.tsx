import type { PlannedPath, Waypoint } from "#pb/plans";
import { apart, type Spot } from "../battle/Chart";
import { type Grid, useGrid, written } from "../hex/grid";
import { ARROW, Highlight } from "../hex/orders/parts";
import type { Planning } from "./usePlanning";

const BEAD_PIXELS = 9;

/** Where the plan would take each unit. It goes under the counters. */
export function PlanPaths({ planning, pixel }: { planning: Planning; pixel: number }) {
  const { paths, isRefused, isOpen, builder } = planning;
  return (
    <>
      <Paths paths={paths} pixel={pixel} isStale={isRefused} />
      {isOpen && builder.aim && <Highlight hex={builder.aim} picked />}
    </>
  );
}

export function Paths(props: { paths: readonly PlannedPath[]; pixel: number; isStale?: boolean }) {
  return (
    <g class={props.isStale ? "plan-paths stale" : "plan-paths"}>
      {props.paths.map((path) => (
        <Path key={path.ship} path={path} pixel={props.pixel} />
      ))}
    </g>
  );
}

/** As many as have room. Those with a warning have the first claim, and then the last. */
function numbered(grid: Grid, start: Spot, points: readonly Waypoint[], room: number): Waypoint[] {
  const kept: Waypoint[] = [];
  for (const point of [...points.filter((each) => each.note), ...points.slice(-1), ...points]) {
    const taken = [start, ...kept.map((each) => grid.centre(each.hex))];
    if (taken.every((spot) => apart(spot, grid.centre(point.hex)) >= room)) kept.push(point);
  }
  return kept;
}

function Path({ path, pixel }: { path: PlannedPath; pixel: number }) {
  const grid = useGrid();
  const points = path.points.filter((each) => each.hex);
  const [first, ...rest] = points;
  const last = rest.at(-1);
  if (!first || !last) return null;
  const radius = BEAD_PIXELS * pixel;
  const tip = `translate(${written(grid.centre(last.hex))}) rotate(${grid.degrees(last.facing)})`;
  return (
    <g>
      <path class="plan-track" d={`M${points.map((x) => written(grid.centre(x.hex))).join("L")}`} />
      <path
        class="plan-tip"
        d={ARROW}
        transform={`${tip} scale(${0.8 * pixel}) translate(0 -18)`}
      />
      {numbered(grid, grid.centre(first.hex), rest, 2.2 * radius).map(({ hex, impulse, note }) => (
        <g
          key={impulse}
          class={note ? "plan-bead noted" : "plan-bead"}
          transform={`translate(${written(grid.centre(hex))}) scale(${pixel})`}
        >
          <circle r={BEAD_PIXELS} />
          <text>{impulse}</text>
        </g>
      ))}
    </g>
  );
}
