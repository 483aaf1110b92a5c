/** Where hexes are drawn. A hex is named by column and row, such as "0203". */

import { apart, type Box, type Spot } from "../battle/Chart";
import { least } from "../lists";

const COLUMNS = 42;
const ROWS = 30;
export const FACINGS = ["A", "B", "C", "D", "E", "F"];

/** From a hex's middle to a corner. */
export const RADIUS = 20;
export const ACROSS = 1.5 * RADIUS;
export const DOWN = Math.sqrt(3) * RADIUS;

export const WHOLE_MAP: Box = {
  x: -ACROSS / 2,
  y: -DOWN / 2,
  width: (COLUMNS + 2) * ACROSS,
  height: (ROWS + 2.5) * DOWN,
};

export function label(column: number, row: number): string {
  const isOn = column >= 1 && column <= COLUMNS && row >= 1 && row <= ROWS;
  return isOn ? String(column * 100 + row).padStart(4, "0") : "";
}

/** Even columns sit half a hex lower. */
function centreAt(column: number, row: number): Spot {
  return { x: column * ACROSS, y: (row + (column % 2 ? 0 : 0.5)) * DOWN };
}

export function centre(hex: string): Spot {
  return centreAt(Number(hex.slice(0, 2)), Number(hex.slice(2)));
}

/** Empty if it is off the map. */
export function hexAt(spot: Spot): string {
  const left = Math.floor(spot.x / ACROSS);
  const near = [left, left + 1].map(
    (column) => [column, Math.round(spot.y / DOWN - (column % 2 ? 0 : 0.5))] as const,
  );
  const found = least(near, (place) => apart(centreAt(...place), spot));
  return found ? label(...found) : "";
}

/** Clockwise from the top of the map. */
export function degrees(facing: string): number {
  return 60 * Math.max(FACINGS.indexOf(facing), 0);
}

export function toward(from: Spot, angle: number, distance: number): Spot {
  const radians = (angle * Math.PI) / 180;
  return { x: from.x + distance * Math.sin(radians), y: from.y - distance * Math.cos(radians) };
}

export function angleTo(from: Spot, to: Spot): number {
  return (Math.atan2(to.x - from.x, from.y - to.y) * 180) / Math.PI;
}

export function range(one: string, other: string): number {
  const [from, to] = [centre(one), centre(other)];
  const [columns, rows] = [Math.abs(from.x - to.x) / ACROSS, Math.abs(from.y - to.y) / DOWN];
  return Math.round(columns + Math.max(0, rows - columns / 2));
}

export function written({ x, y }: Spot): string {
  return `${+x.toFixed(2)} ${+y.toFixed(2)}`;
}

export const ORIGIN: Spot = { x: 0, y: 0 };

export function hexagon(at: Spot, radius = RADIUS): string {
  return `M${FACINGS.map((each) => written(toward(at, degrees(each) + 30, radius))).join("L")}Z`;
}

export function hexagons(hexes: readonly string[]): string {
  return hexes.map((hex) => hexagon(centre(hex))).join("");
}

/** The sides of these hexes that no two of them share. */
export function border(hexes: readonly string[]): string {
  const inside = new Set(hexes);
  const sides = hexes.map(centre).flatMap((at) =>
    FACINGS.map(degrees)
      .filter((angle) => !inside.has(hexAt(toward(at, angle, DOWN))))
      .map((angle) => [-30, 30].map((end) => written(toward(at, angle + end, RADIUS)))),
  );
  return sides.map(([start, end]) => `M${start}L${end}`).join("");
}

/** Part of a circle, clockwise. */
export function bow(at: Spot, radius: number, start: number, end: number): string {
  const [first, ...rest] = [start, (start + end) / 2, end].map((angle) =>
    written(toward(at, angle, radius)),
  );
  return `M${first}${rest.map((point) => `A${radius} ${radius} 0 0 1 ${point}`).join("")}`;
}

export const EVERY_HEX = Array.from({ length: COLUMNS * ROWS }, (_, place) =>
  label(1 + (place % COLUMNS), 1 + Math.floor(place / COLUMNS)),
);
