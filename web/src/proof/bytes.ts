import { hexToBytes } from "@noble/hashes/utils.js";

export { bytesToHex as toHex, utf8ToBytes as utf8 } from "@noble/hashes/utils.js";

/** Empty unless it is plain hexadecimal, in lower case, so that no bytes have two spellings. */
export function fromHex(text: string): Uint8Array {
  return /^([0-9a-f]{2})*$/.test(text) ? hexToBytes(text) : new Uint8Array();
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, place) => byte === b[place]);
}
