/** What a server signs, and how anybody checks it. Its keys and signatures are in hexadecimal. */

import type { Head, KeyHandover, SignedHead } from "#pb/record";
import { fromHex, utf8 } from "./bytes";
import { verifies } from "./ed25519";

/** The game has had this head. */
export function headText({ gameId, commits, events, hash }: Head, importedCommits: number): string {
  return `starledger-head-1 ${gameId} ${commits} ${events} ${hash} ${importedCommits}`;
}

/** The game goes no further than this head, now that the server has been shown that hash. */
export function latestText({ gameId, commits, hash }: Head, challenge: string): string {
  return `starledger-latest-1 ${gameId} ${commits} ${hash} ${challenge}`;
}

/** Another key now signs for this one. */
export function handoverText({ newKey, gameId }: KeyHandover): string {
  return `starledger-handover-1 ${newKey} ${gameId || "*"}`;
}

export function isSigned(text: string, key: string, signature: string): boolean {
  return verifies(fromHex(key), fromHex(signature), utf8(text));
}

/** Whether the key that it names made its signature. */
export function isGenuine({ head, importedCommits, publicKey, signature }: SignedHead): boolean {
  return !!head && isSigned(headText(head, importedCommits), publicKey, signature);
}

/** A key, and all that it has vouched for, directly or not. The handovers are oldest first. */
export function successors(
  key: string,
  gameId: string,
  handovers: readonly KeyHandover[],
): Set<string> {
  const keys = new Set([key]);
  for (const each of handovers) {
    const applies = keys.has(each.oldKey) && ["", gameId].includes(each.gameId);
    if (applies && isSigned(handoverText(each), each.oldKey, each.signature)) keys.add(each.newKey);
  }
  return keys;
}
