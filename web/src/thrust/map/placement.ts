/** Finding room for labels. Everything here is in pixels, with y downward. */

import type { Box } from "../../battle/Chart";
import type { Point } from "../geometry";

export interface Wanted {
  at: Point;
  width: number;
  height: number;
}

const COUNTER = 11;
const GAPS = [COUNTER + 1, 28, 48, 72];
const WAYS = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
  [0.8, -0.8],
  [-0.8, -0.8],
  [0.8, 0.8],
  [-0.8, 0.8],
] as const;

export function overlap(one: Box, other: Box): number {
  const across = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const down = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  return Math.max(across, 0) * Math.max(down, 0);
}

export function squareAt({ x, y }: Point, half = COUNTER): Box {
  return { x: x - half, y: y - half, width: 2 * half, height: 2 * half };
}

/** Each in turn takes the nearest place that is in sight and covers the least of what is `taken`. */
export function placeLabels<T extends Wanted>(
  labels: readonly T[],
  taken: readonly Box[],
  inSight: Box,
): [T, Box][] {
  const covered = [...taken];
  return labels.map((label) => {
    const { at, width, height } = label;
    const choices = GAPS.flatMap((gap) =>
      WAYS.map(([right, down]) => {
        const x = at.x + right * gap + ((Math.sign(right) - 1) * width) / 2;
        const y = at.y + down * gap + ((Math.sign(down) - 1) * height) / 2;
        const box = { x, y, width, height };
        const hidden = width * height - overlap(box, inSight);
        return { box, cost: covered.reduce((sum, each) => sum + overlap(box, each), hidden + gap) };
      }),
    );
    const { box } = choices.reduce((best, each) => (each.cost < best.cost - 0.01 ? each : best));
    covered.push(box);
    return [label, box];
  });
}
