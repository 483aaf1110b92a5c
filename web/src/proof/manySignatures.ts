/**
 * Checking thousands of signatures by a few keys, with the very answers of `verifies`.
 *
 * With a table of each key's multiples, a signature takes some fifty additions and no doubling.
 * Those additions are the whole cost, so they are written out here. Nothing in them is secret.
 */

import { etc, Point } from "@noble/ed25519";
import { toHex } from "./bytes";
import { equationOf, isWeak, littleEndian, PRIME, pointOf } from "./ed25519";

export interface Signed {
  key: Uint8Array;
  signature: Uint8Array;
  text: Uint8Array;
}

type Extended = Pick<Point, "X" | "Y" | "Z" | "T">;

/** An affine point as y + x, y − x and 2dxy, which make it quick to add. */
type Addend = readonly [bigint, bigint, bigint];

const TWICE_D = (2n * Point.CURVE().d) % PRIME;
const LOW_BITS = 2n ** 255n - 1n;
const SCALAR_BITS = 254;
const WIDEST = 10;

/** Modulo the prime, 2^255 − 19, but only nearly reduced, and perhaps negative. */
function times(a: bigint, b: bigint): bigint {
  const product = a * b;
  const folded = (product & LOW_BITS) + 19n * (product >> 255n);
  return (folded & LOW_BITS) + 19n * (folded >> 255n);
}

/** The addition of RFC 8032, 5.1.4, where the second point's Z is 1. */
function plus({ X, Y, Z, T }: Extended, addend: Addend, isNegated: boolean): Extended {
  const a = times(Y - X, isNegated ? addend[0] : addend[1]);
  const b = times(Y + X, isNegated ? addend[1] : addend[0]);
  const c = times(T, addend[2]);
  const d = Z + Z;
  const e = b - a;
  const f = isNegated ? d + c : d - c;
  const g = isNegated ? d - c : d + c;
  const h = b + a;
  return { X: times(e, f), Y: times(g, h), Z: times(f, g), T: times(e, h) };
}

/** With one inversion for them all. */
function affine(points: Extended[]): { x: bigint; y: bigint }[] {
  let product = 1n;
  const earlier = points.map((point) => {
    const before = product;
    product = times(product, point.Z);
    return { point, before };
  });
  let inverse = etc.invert(etc.mod(product), PRIME);
  const found = earlier.reverse().map(({ point, before }) => {
    const scale = times(inverse, before);
    inverse = times(inverse, point.Z);
    return { x: etc.mod(times(point.X, scale)), y: etc.mod(times(point.Y, scale)) };
  });
  return found.reverse();
}

function addends(points: Extended[]): Addend[] {
  return affine(points).map(({ x, y }) => [y + x, y - x, times(times(x, y), TWICE_D)]);
}

/** Gives a function that adds any multiple of the point. The more uses, the larger its table. */
function multiplesOf(point: Point, uses: number) {
  const width = Math.min(Math.max(Math.floor(Math.log2(uses)) - 2, 2), WIDEST);
  const [half, shift, mask] = [2 ** (width - 1), BigInt(width), BigInt(2 ** width - 1)];
  const units: Point[] = [];
  for (let bit = 0, unit = point; bit <= SCALAR_BITS; bit++, unit = unit.double()) {
    if (bit % width === 0) units.push(unit);
  }
  const table = addends(
    addends(units).flatMap((unit) => {
      let sum: Extended = Point.ZERO;
      return Array.from({ length: half }, () => (sum = plus(sum, unit, false)));
    }),
  );
  return (start: Extended, scalar: bigint): Extended => {
    let sum = start;
    for (let row = 0, rest = scalar, carry = 0; rest || carry; row += half, rest >>= shift) {
      const unsigned = Number(rest & mask) + carry;
      carry = unsigned > half ? 1 : 0;
      const digit = unsigned - carry * 2 * half;
      if (digit) sum = plus(sum, table[row + Math.abs(digit) - 1] as Addend, digit < 0);
    }
    return sum;
  };
}

/** Those that are false, in no order. `onEach` is called as each is worked out. */
export function falseAmong<T extends Signed>(all: readonly T[], onEach: () => void): T[] {
  const byKey = new Map<string, T[]>();
  for (const each of all) {
    const key = toHex(each.key);
    byKey.get(key)?.push(each) ?? byKey.set(key, [each]);
  }
  const addBase = multiplesOf(Point.BASE, all.length);
  return [...byKey.values()].flatMap((group) => {
    const point = pointOf((group[0] as T).key);
    if (!point) return group;
    const subtractKey = multiplesOf(point.negate(), group.length);
    const equations = group.map((each) => equationOf(each.key, each.signature, each.text));
    const found = affine(
      equations.map((each) => {
        onEach();
        return each ? subtractKey(addBase(Point.ZERO, each.s), each.h) : Point.ZERO;
      }),
    );
    return group.filter((_, place) => {
      const [equation, { x, y }] = [equations[place], found[place] as { x: bigint; y: bigint }];
      return !equation || isWeak(x, y) || littleEndian(equation.r) !== (y | ((x & 1n) << 255n));
    });
  });
}
