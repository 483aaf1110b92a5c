/** Holding an export's last line to its commits. */

import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { toHex, utf8 } from "../proof/bytes";
import { handoverText, isGenuine, isSigned } from "../proof/heads";
import type { Ending } from "./exports";
import { BadEvent } from "./findings";
import type { History } from "./history";

/** `doubtful` is the first event that no saved head covers. */
export function checkHead({ signed, handovers }: Ending, history: History, doubtful: number): void {
  const { commits = 0, events = 0, hash } = signed.head ?? {};
  if (!history.commits || commits > history.commits) {
    throw history.bad("it is missing, though the head says that the record goes on");
  }
  if (commits < history.commits) {
    throw new BadEvent(
      Math.min(events, history.events) + 1,
      "it comes after the head of the record",
    );
  }
  if (events !== history.events || hash !== toHex(history.hash)) {
    throw new BadEvent(doubtful, "from here on, the record does not lead to its head");
  }
  if ((signed.publicKey || signed.signature || signed.importedCommits) && !isGenuine(signed)) {
    throw new BadEvent(doubtful, "nothing from here on is vouched for: the signature is false");
  }
  if (!handovers.every((each) => isSigned(handoverText(each), each.oldKey, each.signature))) {
    throw history.bad("the signature of a handover from one key to the next is false");
  }
}

export function checkStandings(ending: Ending, history: History, sums: [string, string][]): void {
  const { standings, standingsSignature, signed } = ending;
  if (standings.size !== sums.length || sums.some(([name, sum]) => standings.get(name) !== sum)) {
    throw history.bad("the standings on the file's last line are not the sum of its awards");
  }
  const lines = sums.map(([name, points]) => utf8(`${name}\t${points}\n`));
  const digest = sha256(concatBytes(...lines.sort((a, b) => (toHex(a) < toHex(b) ? -1 : 1))));
  const words = [history.gameId, history.commits, toHex(history.hash), toHex(digest)];
  const text = `starledger-standings-1 ${words.join(" ")}`;
  if (standingsSignature && !isSigned(text, signed.publicKey, standingsSignature)) {
    throw history.bad("the signature of the standings on the file's last line is false");
  }
}
