/** Where hexes are drawn, on the grid that the board describes. */

import { create, equals } from "@bufbuild/protobuf";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type HexGrid, HexGridSchema } from "#pb/geometry";
import { apart, type Box, type Spot } from "../battle/Chart";
import { least } from "../lists";

/** From a hex's middle to a corner. */
export const RADIUS = 20;
export const ACROSS = 1.5 * RADIUS;
export const DOWN = Math.sqrt(3) * RADIUS;

/** The ways that a hex's sides face. */
const SIDES = [0, 60, 120, 180, 240, 300];

export function toward(from: Spot, angle: number, distance: number): Spot {
  const radians = (angle * Math.PI) / 180;
  return { x: from.x + distance * Math.sin(radians), y: from.y - distance * Math.cos(radians) };
}

export function angleTo(from: Spot, to: Spot): number {
  return (Math.atan2(to.x - from.x, from.y - to.y) * 180) / Math.PI;
}

export function written({ x, y }: Spot): string {
  return `${+x.toFixed(2)} ${+y.toFixed(2)}`;
}

export const ORIGIN: Spot = { x: 0, y: 0 };

export function hexagon(at: Spot, radius = RADIUS): string {
  return `M${SIDES.map((side) => written(toward(at, side + 30, radius))).join("L")}Z`;
}

/** Part of a circle, clockwise. */
export function bow(at: Spot, radius: number, start: number, end: number): string {
  const [first, ...rest] = [start, (start + end) / 2, end].map((angle) =>
    written(toward(at, angle, radius)),
  );
  return `M${first}${rest.map((point) => `A${radius} ${radius} 0 0 1 ${point}`).join("")}`;
}

export class Grid {
  /** Clockwise from the top of the map. */
  readonly facings: string[];
  readonly whole: Box;
  private drawn?: { lines: string; edge: string };

  constructor(readonly described: HexGrid) {
    this.facings = described.facings.map((each) => each.name);
    this.whole = {
      x: -ACROSS / 2,
      y: -DOWN / 2,
      width: (described.columns + 2) * ACROSS,
      height: (described.rows + 2.5) * DOWN,
    };
  }

  /** Such as "0203". Empty if it is off the map. */
  label(column: number, row: number): string {
    const { columns, rows, digits } = this.described;
    const isOn = column >= 1 && column <= columns && row >= 1 && row <= rows;
    return isOn ? [column, row].map((each) => String(each).padStart(digits, "0")).join("") : "";
  }

  /** In hexes. */
  private drop(column: number): number {
    return (column % 2 === 0) === this.described.evenColumnsLower ? 0.5 : 0;
  }

  private centreAt(column: number, row: number): Spot {
    return { x: column * ACROSS, y: (row + this.drop(column)) * DOWN };
  }

  centre(hex: string): Spot {
    const { digits } = this.described;
    return this.centreAt(Number(hex.slice(0, digits)), Number(hex.slice(digits)));
  }

  /** Empty if it is off the map. */
  hexAt(spot: Spot): string {
    const left = Math.floor(spot.x / ACROSS);
    const near = [left, left + 1].map(
      (column) => [column, Math.round(spot.y / DOWN - this.drop(column))] as const,
    );
    const found = least(near, (place) => apart(this.centreAt(...place), spot));
    return found ? this.label(...found) : "";
  }

  /** Clockwise from the top of the map. */
  degrees(facing: string): number {
    return this.described.facings.find((each) => each.name === facing)?.degrees ?? 0;
  }

  range(one: string, other: string): number {
    const [from, to] = [this.centre(one), this.centre(other)];
    const [columns, rows] = [Math.abs(from.x - to.x) / ACROSS, Math.abs(from.y - to.y) / DOWN];
    return Math.round(columns + Math.max(0, rows - columns / 2));
  }

  hexagons(hexes: readonly string[]): string {
    return hexes.map((hex) => hexagon(this.centre(hex))).join("");
  }

  /** The sides of these hexes that no two of them share. */
  border(hexes: readonly string[]): string {
    const inside = new Set(hexes);
    const sides = hexes.flatMap((hex) => {
      const at = this.centre(hex);
      return SIDES.filter((angle) => !inside.has(this.hexAt(toward(at, angle, DOWN)))).map(
        (angle) => [-30, 30].map((end) => written(toward(at, angle + end, RADIUS))),
      );
    });
    return sides.map(([start, end]) => `M${start}L${end}`).join("");
  }

  /** `lines` has three sides of each hex. Its neighbours, or the edge, draw the rest. */
  get paths(): { lines: string; edge: string } {
    if (this.drawn) return this.drawn;
    const { columns, rows } = this.described;
    const hexes = Array.from({ length: columns * rows }, (_, place) =>
      this.label(1 + (place % columns), 1 + Math.floor(place / columns)),
    );
    const corners = (hex: string) =>
      [-90, -30, 30, 90].map((angle) => written(toward(this.centre(hex), angle, RADIUS)));
    const lines = hexes.map((hex) => `M${corners(hex).join("L")}`).join("");
    this.drawn = { lines, edge: this.border(hexes) };
    return this.drawn;
  }
}

let latest = new Grid(create(HexGridSchema));

/** Each board describes its grid again, and a grid's paths are slow to work out. */
export function gridOf(described: HexGrid = create(HexGridSchema)): Grid {
  if (!equals(HexGridSchema, latest.described, described)) latest = new Grid(described);
  return latest;
}

export const GridOfTheMap = createContext(latest);

/** For a part of the map, or of its orders, that is given no scene. */
export function useGrid(): Grid {
  return useContext(GridOfTheMap);
}
