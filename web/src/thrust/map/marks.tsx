/** Small things to draw on the map. */

import type { ComponentChildren } from "preact";
import type { FiringArc } from "#pb/league_service";
import { bearing, type Point, wedge } from "../geometry";
import { spanOf, type Unit } from "../table";

export const HULL = "M0-11L7.5 9L0 5L-7.5 9Z";

interface AtProps {
  point: Point;
  pixel: number;
  /** In degrees clockwise from north. */
  heading?: number;
  children: ComponentChildren;
}

/** Its children are drawn in pixels, whatever the zoom. */
export function At({ point, pixel, heading = 0, children }: AtProps) {
  const turn = `rotate(${heading})`;
  return <g transform={`translate(${point.x} ${-point.y}) scale(${pixel}) ${turn}`}>{children}</g>;
}

export function Ring({ at, radius, kind }: { at: Point; radius: number; kind: "reach" | "aim" }) {
  return <circle class={`ft-${kind}`} cx={at.x} cy={-at.y} r={radius} />;
}

export function Crosshair({ at, pixel }: { at: Point; pixel: number }) {
  return (
    <At point={at} pixel={pixel}>
      <circle class="ft-order" r="13" />
      <path class="ft-order" d="M0-18v8M0 18v-8M-18 0h8M18 0h-8" />
    </At>
  );
}

interface ArcsProps {
  ship: Unit;
  arcs: readonly FiringArc[];
  /** How far each of its weapons reaches, and through which arcs. */
  weapons: readonly { arcs: readonly string[]; range: number }[];
  pixel: number;
}

export function Arcs({ ship, arcs, weapons, pixel }: ArcsProps) {
  return (
    <g>
      {arcs.map((arc) => {
        const { name } = arc;
        const ranges = weapons.filter((each) => each.arcs.includes(name)).map((each) => each.range);
        const [from, to] = spanOf(arc, ship);
        return (
          <g key={name}>
            {[...new Set(ranges)].map((radius) => (
              <path key={radius} class="ft-arc" d={wedge(ship.at, from, to, radius)} />
            ))}
            {ranges.length > 0 && (
              <At
                point={bearing(ship.at, (from + to) / 2, Math.max(...ranges) - 14 * pixel)}
                pixel={pixel}
              >
                <text class="ft-faint ft-centred">{name}</text>
              </At>
            )}
          </g>
        );
      })}
    </g>
  );
}
