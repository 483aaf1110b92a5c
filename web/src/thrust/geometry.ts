/** Points are in MU east and north of the middle of the table. On the chart, y grows southward. */

export interface Point {
  x: number;
  y: number;
}

export const CENTRE: Point = { x: 0, y: 0 };
/** How far round a ship with turned arcs has them, in degrees. */
export const TURNED_ARCS = 30;

/** From the table to the chart, or back. */
export function flipped({ x, y }: Point): Point {
  return { x, y: -y };
}

export function range(from: Point, to: Point): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/** On a bearing in degrees clockwise from north. */
export function bearing(from: Point, degrees: number, distance: number): Point {
  const angle = (degrees * Math.PI) / 180;
  return { x: from.x + Math.sin(angle) * distance, y: from.y + Math.cos(angle) * distance };
}

/** In degrees clockwise from north, from -180 to 180. */
export function bearingTo(from: Point, to: Point): number {
  return (Math.atan2(to.x - from.x, to.y - from.y) * 180) / Math.PI;
}

/** Whether a point lies clockwise of one bearing, and no further round than another. */
export function isBetween(from: Point, to: Point, [start, end]: [number, number]): boolean {
  return (((tenths(bearingTo(from, to)) - start) % 360) + 360) % 360 <= end - start;
}

/** So far along the way, or the goal itself if that is nearer. */
export function toward(from: Point, goal: Point, distance: number): Point {
  const share = Math.min(distance / range(from, goal) || 0, 1);
  return { x: from.x + (goal.x - from.x) * share, y: from.y + (goal.y - from.y) * share };
}

export function tenths(number: number): number {
  return Math.round(number * 10) / 10 + 0;
}

export function rounded({ x, y }: Point): Point {
  return { x: tenths(x), y: tenths(y) };
}

/** As an SVG path on the chart. */
export function line(points: readonly Point[]): string {
  return points.map(({ x, y }, place) => `${place ? "L" : "M"}${x} ${-y}`).join("");
}

/** As an SVG path on the chart. It spans at most half a circle. */
export function wedge(at: Point, start: number, end: number, radius: number): string {
  const last = bearing(at, end, radius);
  return `${line([at, bearing(at, start, radius)])}A${radius} ${radius} 0 0 1 ${last.x} ${-last.y}Z`;
}
