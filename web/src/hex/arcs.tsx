import type { FiringArc } from "#pb/league_service";
import type { Spot } from "../battle/Chart";
import { bow, ORIGIN, written } from "./grid";

/** The path of a mount's arc, such as "LF+L", for a ship that faces up. */
export function arcPath(
  arc: string,
  known: readonly FiringArc[],
  radius: number,
  at: Spot = ORIGIN,
) {
  const names: string[] = arc.toUpperCase().match(/[^\s+/,]+/g) ?? ["360"];
  return known
    .filter((each) => names.includes(each.name))
    .map(({ start, end }) => `${bow(at, radius, start, end)}L${written(at)}Z`)
    .join("");
}

export function ArcDial({ arc, known }: { arc: string; known: readonly FiringArc[] }) {
  return (
    <svg class="hex-dial" viewBox="-11 -11 22 22" aria-hidden="true">
      <circle r="10" />
      <path d={arcPath(arc, known, 10)} />
    </svg>
  );
}
