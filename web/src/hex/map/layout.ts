/** Where counters and their names go, so that none hides another. */

import { around, type Box, type Spot } from "../../battle/Chart";
import { shortened } from "../../game/words";
import { grouped } from "../../lists";
import { centre, RADIUS, toward } from "../grid";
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
        const middle = centre(unit.helm.hex);
        if (unit === hub) return { unit, at: middle, scale: 1 };
        const angle = (hub ? 60 : 270) + (360 * ring.indexOf(unit)) / ring.length;
        const at = toward(middle, angle, RADIUS * (hub ? 0.85 : 0.55));
        return { unit, at, scale: unit.kind === "ship" || ring.length > 4 ? 0.62 : 0.8 };
      });
    })
    .sort((a, b) => layer(a) - layer(b));
}

export interface Caption extends Spot {
  name: string;
  text: string;
}

export const LONGEST_NAME = 16;
export const NAME_PIXELS = 12;

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Astern of its unit if there is room. One with no room at all is left out. */
export function captions(named: readonly Placed[], pixel: number, reach: number): Caption[] {
  const height = (NAME_PIXELS + 1) * pixel;
  const taken: Box[] = named.map(({ at }) => around([at], 8));
  return named.flatMap(({ unit, at }) => {
    const text = shortened(unit.name, LONGEST_NAME);
    const width = text.length * NAME_PIXELS * 0.6 * pixel;
    const astern = "CDE".includes(unit.helm.facing) ? -1 : 1;
    const clear = (unit.kind === "ship" || unit.kind === "shop" ? reach : reach / 2) + height / 2;
    const free = [clear, -clear, clear + height, -clear - height]
      .map((down) => ({ x: at.x - width / 2, y: at.y + astern * down - height / 2, width, height }))
      .find((box) => !taken.some((other) => overlap(box, other)));
    if (!free) return [];
    taken.push(free);
    return [{ name: unit.name, text, x: at.x, y: free.y + height / 2 }];
  });
}
