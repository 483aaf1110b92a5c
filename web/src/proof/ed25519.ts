/**
 * Ed25519 without `crypto.subtle`, which is missing over plain HTTP.
 *
 * It takes just the signatures that libsodium takes. The library's own check takes a few more,
 * with which a server could sign heads that satisfy a browser and prove nothing to anybody else.
 */

import { hashes, Point } from "@noble/ed25519";
import { sha512 } from "@noble/hashes/sha2.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { sameBytes, toHex } from "./bytes";

export { getPublicKey as publicKeyOf, sign } from "@noble/ed25519";

hashes.sha512 = sha512;

export const KEY_BYTES = 32;
const SIGNATURE_BYTES = 64;
export const { p: PRIME, n: ORDER } = Point.CURVE();

export function littleEndian(bytes: Uint8Array): bigint {
  return BigInt(`0x${toHex(Uint8Array.from(bytes).reverse())}`);
}

/** Whether a point is one of the eight whose order divides 8. As a key, it would fit anything. */
export function isWeak(x: bigint, y: bigint): boolean {
  return (x * y * (x * x + y * y)) % PRIME === 0n;
}

export function pointOf(key: Uint8Array): Point | undefined {
  try {
    const point = Point.fromBytes(key);
    return isWeak(point.X, point.Y) ? undefined : point;
  } catch {
    return undefined;
  }
}

/** The signature is true if `s` times the base, less `h` times the key, is encoded as `r`. */
export function equationOf(key: Uint8Array, signature: Uint8Array, text: Uint8Array) {
  if (signature.length !== SIGNATURE_BYTES) return undefined;
  const [r, s] = [signature.subarray(0, KEY_BYTES), littleEndian(signature.subarray(KEY_BYTES))];
  if (s >= ORDER) return undefined;
  return { r, s, h: littleEndian(sha512(concatBytes(r, key, text))) % ORDER };
}

export function verifies(key: Uint8Array, signature: Uint8Array, text: Uint8Array): boolean {
  const [point, equation] = [pointOf(key), equationOf(key, signature, text)];
  if (!point || !equation) return false;
  const found = Point.BASE.multiplyUnsafe(equation.s).subtract(point.multiplyUnsafe(equation.h));
  return !isWeak(found.X, found.Y) && sameBytes(found.toBytes(), equation.r);
}
