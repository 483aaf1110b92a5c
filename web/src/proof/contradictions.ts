/** Checking that two signed heads cannot both be true. */

import type { Contradiction } from "#pb/audit_service";
import { fromHex, toHex } from "./bytes";
import { HASH_BYTES, isWhole, nextHash } from "./chain";
import { isGenuine, isSigned, latestText, successors } from "./heads";

/** Why it proves nothing against the server. It is empty if the proof holds. */
export function flawIn(proof: Contradiction): string {
  const { kept, shown, links } = proof;
  if (!kept?.head || !shown?.head || !isGenuine(kept) || !isGenuine(shown)) {
    return "a head's signature is false";
  }
  if (kept.head.gameId !== shown.head.gameId) return "its heads are of different games";
  if (!successors(kept.publicKey, kept.head.gameId, proof.handovers).has(shown.publicKey)) {
    return "its heads were signed by different servers";
  }
  const further = shown.head.commits - kept.head.commits;
  if (further < 0) {
    const text = latestText(shown.head, kept.head.hash);
    const isLater = isSigned(text, shown.publicKey, proof.latestSignature);
    return isLater ? "" : "nothing shows that the shorter history was signed later";
  }
  const instead = proof.hashInstead || shown.head.hash;
  const start = fromHex(instead);
  const areWhole = start.length === HASH_BYTES && links.length === further && links.every(isWhole);
  if (!areWhole || toHex(links.reduce(nextHash, start)) !== shown.head.hash) {
    return "its links do not lead to the later head";
  }
  return instead === kept.head.hash ? "the one head extends the other" : "";
}
