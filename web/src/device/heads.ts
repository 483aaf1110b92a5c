/** What an audit can hold a game to. */

import type { SignedHead } from "#pb/record";
import { alarmsIn, lossesIn } from "./alarms";
import { dossierOf, unpacked } from "./dossiers";
import { pinnedKey } from "./pins";

export interface Witnessed {
  /** The key that this browser takes for the game's server, in hexadecimal. Empty if it has none. */
  key: string;
  /** The latest head, and before it any that the server has since gone back on. */
  heads: SignedHead[];
}

export function witnessed(gameId: string): Witnessed {
  const doubted = alarmsIn(gameId).find((each) => each.kind === "key" && !each.isRead);
  const { kept } = dossierOf(gameId);
  return {
    key: unpacked(doubted?.head ?? kept)?.publicKey ?? pinnedKey(),
    heads: [...lossesIn(gameId).map((each) => each.head), kept].flatMap(
      (each) => unpacked(each) ?? [],
    ),
  };
}
