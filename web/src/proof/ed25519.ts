/** Ed25519 without `crypto.subtle`, which is missing over plain HTTP. */

import { hashes, verify } from "@noble/ed25519";
import { sha512 } from "@noble/hashes/sha2.js";

export { getPublicKey as publicKeyOf, sign } from "@noble/ed25519";

hashes.sha512 = sha512;

export const KEY_BYTES = 32;
const SIGNATURE_BYTES = 64;

/** Without ZIP 215, a key that would fit anything is refused. */
export function verifies(key: Uint8Array, signature: Uint8Array, text: Uint8Array): boolean {
  const isWhole = key.length === KEY_BYTES && signature.length === SIGNATURE_BYTES;
  return isWhole && verify(signature, text, key, { zip215: false });
}
