/** The server's key. The first that is seen is pinned, and each game is held to its own last. */

import type { KeyHandover, SignedHead } from "#pb/record";
import { recall, remember } from "../api/storage";
import { successors } from "../proof/heads";
import { alarmsIn, markRead, raise } from "./alarms";
import { type Dossier, unpacked } from "./dossiers";

const PINNED = "server-key";
const ACCEPTED = "accepted-key";

export function pinnedKey(): string {
  return recall(PINNED);
}

/** Empty if any will do. */
export function expectedKey({ kept }: Dossier): string {
  return unpacked(kept)?.publicKey ?? pinnedKey();
}

export function checkKey(dossier: Dossier, shown: SignedHead, handovers: KeyHandover[]): void {
  const { gameId, title, kept } = dossier;
  const [oldKey, newKey] = [expectedKey(dossier), shown.publicKey];
  if (!pinnedKey()) remember(PINNED, newKey);
  if (!oldKey || oldKey === newKey || newKey === recall(ACCEPTED)) return;
  const detail = `The old key begins ${oldKey.slice(0, 16)}, and the new one ${newKey.slice(0, 16)}.`;
  const news = { gameId: "", about: newKey, newKey, detail };
  if (successors(oldKey, gameId, handovers).has(newKey)) {
    if (successors(pinnedKey(), gameId, handovers).has(newKey)) remember(PINNED, newKey);
    raise({ ...news, kind: "vouched-key" });
  } else if (kept) raise({ ...news, kind: "key", gameId, title, head: kept });
  else raise({ ...news, kind: "new-server" });
}

/** Let it sign every game here, whichever key signed them before. */
export function acceptKey(key: string): void {
  for (const pin of [PINNED, ACCEPTED]) remember(pin, key);
  for (const alarm of alarmsIn()) if (alarm.newKey === key) markRead(alarm);
}
