/** The signed heads that this browser keeps. */

import { fromJson } from "@bufbuild/protobuf";
import { type SignedHead, SignedHeadSchema } from "#pb/record";
import { recall } from "../api/storage";

export interface Witnessed {
  /** The key that this browser takes for the game's server, in hexadecimal. Empty if it has none. */
  key: string;
  /** The latest head, and before it any that the server has since gone back on. */
  heads: SignedHead[];
}

export function witnessed(gameId: string): Witnessed {
  const text = recall(`head.${gameId}`);
  const heads = text ? [fromJson(SignedHeadSchema, JSON.parse(text).signed)] : [];
  return { key: heads[0]?.publicKey ?? recall("server-key"), heads };
}
