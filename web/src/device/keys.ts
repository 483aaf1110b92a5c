/** This device's key. It has nothing to do with the token, and its secret half is never sent. */

import { recall, remember } from "../api/storage";
import { randomId } from "../api/transport";
import { fromHex, toHex } from "../proof/bytes";
import { KEY_BYTES, publicKeyOf, sign } from "../proof/ed25519";

const KEY = "device-key";

interface KeyPair {
  key: Uint8Array;
  sign(text: Uint8Array): Uint8Array;
}

/** The public half, in hexadecimal. Empty until the device has signed something. */
export function ownKey(): string {
  return recall(KEY).split(" ")[0] ?? "";
}

export function keyPair(): KeyPair {
  if (!ownKey()) {
    const seed = randomId(KEY_BYTES);
    remember(KEY, `${toHex(publicKeyOf(fromHex(seed)))} ${seed}`);
  }
  const [key = "", seed = ""] = recall(KEY).split(" ");
  return { key: fromHex(key), sign: (text) => sign(text, fromHex(seed)) };
}
