import type { FiringArc } from "#pb/league_service";
import { bow, ORIGIN } from "./grid";

/** Of a mount's arc, such as "LF+L". */
export function partsOf(arc: string, known: readonly FiringArc[]): FiringArc[] {
  const names: string[] = arc.toUpperCase().match(/[^\s+/,]+/g) ?? ["360"];
  return known.filter((each) => names.includes(each.name));
}

/** For a ship at the origin that faces up. */
export function arcPath(arc: string, known: readonly FiringArc[], radius: number): string {
  return partsOf(arc, known)
    .map(({ start, end }) => `${bow(ORIGIN, radius, start, end)}L0 0Z`)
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
