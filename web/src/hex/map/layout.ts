/** Where counters and their names go, so that none hides another. */

import type { Box, Spot } from "../../battle/Chart";
import { grouped } from "../../lists";
import { angleTo, RADIUS, toward } from "../grid";
import type { Scene, Unit } from "../scene";

export interface Placed {
  unit: Unit;
  at: Spot;
  scale: number;
}

/** Units that share a hex shrink, and stand round its middle. A shop lies under them. */
export function place(scene: Scene): Placed[] {
  const stacks = grouped([...scene.units.values()], (x) =>
    x.kind === "shop" ? x.name : x.helm.hex,
  );
  const layer = ({ unit }: Placed) => (unit.kind === "shop" ? 0 : unit.kind === "ship" ? 1 : 2);
  return stacks
    .flatMap(([, units]) => {
      const ships = units.filter((unit) => unit.kind === "ship");
      const [only] = ships.length ? ships : units;
      const hub = (ships.length || units.length) === 1 ? only : undefined;
      const ring = units.filter((unit) => unit !== hub);
      return units.map((unit) => {
        const middle = scene.grid.centre(unit.helm.hex);
        if (unit === hub) return { unit, at: middle, scale: 1 };
        const angle = (hub ? 60 : 270) + (360 * ring.indexOf(unit)) / ring.length;
        const at = toward(middle, angle, RADIUS * (hub ? 0.85 : 0.55));
        return { unit, at, scale: unit.kind === "ship" || ring.length > 4 ? 0.62 : 0.8 };
      });
    })
    .sort((a, b) => layer(a) - layer(b));
}

/** Seen from afar, a counter outgrows its hex so that it can still be read. */
export function growth(pixel: number): number {
  return Math.max(1, 0.62 * pixel);
}

export interface Pointer {
  unit: Unit;
  at: Spot;
  angle: number;
}

/** For each ship that is out of sight, where the line to it meets the edge. */
export function pointersTo(scene: Scene, inSight: Box, pixel: number): Pointer[] {
  const middle: Spot = { x: inSight.x + inSight.width / 2, y: inSight.y + inSight.height / 2 };
  return scene.ships.flatMap((unit) => {
    const there = scene.grid.centre(unit.helm.hex);
    const [right, down] = [there.x - middle.x, there.y - middle.y];
    const share = (inset: number) =>
      Math.min(
        (inSight.width / 2 - inset) / Math.abs(right),
        (inSight.height / 2 - inset) / Math.abs(down),
      );
    const at = { x: middle.x + right * share(16 * pixel), y: middle.y + down * share(16 * pixel) };
    return share(0) >= 1 ? [] : { unit, at, angle: angleTo(middle, there) };
  });
}

export function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export interface Wish {
  at: Spot;
  /** How far from that spot it must begin. */
  clear: number;
  width: number;
  height: number;
  isAbove: boolean;
}

/** Below or above its spot, beside it, at a corner, or a line further off. Always wholly in sight. */
export function roomFor(wish: Wish, taken: readonly Box[], inSight: Box): Box | undefined {
  const { at, clear, width, height, isAbove } = wish;
  const [across, down] = [clear + width / 2, (clear + height / 2) * (isAbove ? -1 : 1)];
  const further = down + Math.sign(down) * height;
  const slant = across - clear / 2;
  const offsets = [
    [0, down],
    [0, -down],
    [across, 0],
    [-across, 0],
    [slant, down],
    [-slant, down],
    [slant, -down],
    [-slant, -down],
    [0, further],
    [0, -further],
  ] as const;
  const within = (start: number, least: number, spare: number) =>
    Math.max(least, Math.min(start, least + spare));
  return offsets
    .map(([x, y]) => ({
      x: within(at.x + x - width / 2, inSight.x, inSight.width - width),
      y: within(at.y + y - height / 2, inSight.y, inSight.height - height),
      width,
      height,
    }))
    .find((box) => !taken.some((other) => overlap(box, other)));
}
