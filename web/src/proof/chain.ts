/** How each commit's hash follows from the last. */

import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes } from "@noble/hashes/utils.js";
import type { Commit } from "#pb/record";

export const HASH_BYTES = 32;

/** The hash before a game's first commit. */
export const GENESIS: Uint8Array = new Uint8Array(HASH_BYTES);

export interface Link {
  bodyDigest: Uint8Array;
  envelopeDigests: Uint8Array[];
}

export function linkOf({ body, envelopes }: Commit): Link {
  return { bodyDigest: sha256(body), envelopeDigests: envelopes.map((each) => each.digest) };
}

/** Unless every digest is whole, bytes could be moved from one to the next. */
export function isWhole({ bodyDigest, envelopeDigests }: Link): boolean {
  return [bodyDigest, ...envelopeDigests].every((each) => each.length === HASH_BYTES);
}

export function nextHash(previous: Uint8Array, link: Link): Uint8Array {
  return sha256(concatBytes(previous, link.bodyDigest, ...link.envelopeDigests));
}
