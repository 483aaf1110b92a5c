import type { Box } from "../../battle/Chart";
import type { Livery } from "../../game/players";
import type { Table } from "../table";
import { clipped } from "./Labels";
import { At } from "./marks";

const GRID_STEPS = [6, 12, 24, 48];
const CLOSEST_LINES = 44;
const BANNER = 13;

interface GroundProps {
  table: Table;
  liveryOf: (side: string) => Livery;
  inSight: Box;
  pixel: number;
}

function multiples(step: number, from: number, to: number): number[] {
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, n) => (first + n) * step);
}

/** The grid in MU, and the two edges. An edge that is out of sight is pointed to. */
export function Ground({ table: { yard, geometry }, liveryOf, inSight, pixel }: GroundProps) {
  const edge = geometry.halfDepth;
  const [west, east] = [inSight.x, inSight.x + inSight.width];
  const [north, south] = [-inSight.y, -inSight.y - inSight.height];
  const step = GRID_STEPS.find((each) => each / pixel >= CLOSEST_LINES) ?? 96;
  const [xs, ys] = [multiples(step, west, east), multiples(step, -edge, edge)];
  const grid = [
    ...xs.map((x) => `M${x} ${-edge}V${edge}`),
    ...ys.map((y) => `M${west} ${y}H${east}`),
  ];
  const homes = [
    {
      side: yard.north,
      y: edge,
      arrow: "↑",
      banner: Math.min(edge + BANNER * pixel, north - BANNER * pixel),
    },
    {
      side: yard.south,
      y: -edge,
      arrow: "↓",
      banner: Math.max(-edge - BANNER * pixel, south + BANNER * pixel),
    },
  ];
  const scale = Math.min(edge, north - 2 * BANNER * pixel) - 12 * pixel;
  return (
    <g>
      <rect class="ft-felt" x={west} y={-edge} width={inSight.width} height={2 * edge} />
      <path class="ft-grid" d={grid.join("")} />
      {xs.map((x) => (
        <At key={x} point={{ x, y: scale }} pixel={pixel}>
          <text class="ft-faint" x="3">
            {x}
          </text>
        </At>
      ))}
      {ys
        .filter(
          (y) => y < scale - BANNER * pixel && y > Math.max(-edge, south + 2 * BANNER * pixel),
        )
        .map((y) => (
          <At key={y} point={{ x: west, y }} pixel={pixel}>
            <text class="ft-faint" x="4" y="-3">
              {y || `0 ${geometry.unit}`}
            </text>
          </At>
        ))}
      {homes.map(({ side, y, arrow, banner }) => {
        const { colour, shape } = liveryOf(side);
        return (
          <g key={y} class="ft-home" style={{ color: colour }}>
            <rect x={west} y={y > 0 ? -edge - 200 : edge} width={inSight.width} height="200" />
            <path class="ft-edge" d={`M${west} ${-y}H${east}`} />
            <At point={{ x: west, y: banner }} pixel={pixel}>
              <path d={shape} transform="translate(14 0) scale(5)" />
              <text x="24" y="4">
                {clipped(side)}'s home {(y > north || y < south) && arrow}
              </text>
            </At>
          </g>
        );
      })}
    </g>
  );
}
