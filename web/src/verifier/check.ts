/** The whole check, of whatever was given. docs/format.md is its specification. */

import type { Contradiction } from "#pb/audit_service";
import type { SignedHead } from "#pb/record";
import { flawIn } from "../proof/contradictions";
import { isGenuine, successors } from "../proof/heads";
import { Examination } from "./examination";
import { ExportReader } from "./exports";
import { contentsOf, keyIn } from "./files";
import { type Findings, type Given, type Progress, Unreadable } from "./findings";

/** One answer for each contradiction, and one for the game. */
export function check(given: Given, progress: Progress): Findings[] {
  try {
    return answers(given, progress);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return [{ verdict: "refused", headline: error.message }];
  }
}

function answers(given: Given, progress: Progress): Findings[] {
  const key = keyIn(given.key);
  const files = given.files.map((each) => ({ name: each.name, ...contentsOf(each) }));
  const heads = files.filter((each) => each.kind === "head");
  const proofs = files.filter((each) => each.kind === "contradiction");
  const [game, another] = files.filter((each) => each.kind === "export");
  if (another) throw new Unreadable("Check one exported game at a time.");
  for (const { name, signed } of heads) {
    if ((signed.publicKey || signed.signature) && !isGenuine(signed)) {
      throw new Unreadable(`The signature of the head in ${name} is false.`);
    }
  }
  const found = proofs.map(({ proof }) => judged(proof, key));
  if (game) return [...found, examined(game.text, heads, key, progress)];
  if (found.length) return found;
  throw new Unreadable("A head proves nothing by itself. Add the exported game.");
}

function examined(
  text: string,
  heads: { name: string; signed: SignedHead }[],
  key: string,
  progress: Progress,
): Findings {
  const reader = new ExportReader(text);
  const stray = heads.find(({ signed }) => signed.head?.gameId !== reader.gameId);
  if (stray) {
    const games = `game ${stray.signed.head?.gameId}, and the export is of game ${reader.gameId}`;
    throw new Unreadable(`The head in ${stray.name} is of ${games}.`);
  }
  const saved = heads.map((each) => each.signed);
  return new Examination(reader).findings(saved, key, progress);
}

function judged(proof: Contradiction, key: string): Findings {
  const [kept, shown, signer] = [proof.kept?.head, proof.shown?.head, proof.kept?.publicKey ?? ""];
  const flaw = flawIn(proof);
  if (flaw || !kept || !shown) {
    return { verdict: "unproved", headline: `This file proves nothing: ${flaw}.` };
  }
  const vouched = successors(key, kept.gameId, proof.handovers);
  if (key && !vouched.has(signer) && proof.shown?.publicKey !== key) {
    const headline = "This file proves nothing against your server: another key signed its heads.";
    return { verdict: "unproved", headline };
  }
  const isShorter = shown.commits < kept.commits;
  return {
    verdict: "proved",
    headline: isShorter
      ? `This proves that the server took back part of game ${kept.gameId}.`
      : `This proves that the server gave out two different histories of game ${kept.gameId}.`,
    proved: [
      `The key ${signer} signed a history of ${kept.events} events.`,
      isShorter
        ? `Shown that, the server signed that the game ends at event ${shown.events}.`
        : `The server also signed one of ${shown.events} events, which does not pass through it.`,
    ],
    unchecked: [
      "Why. A restore from a backup does this too.",
      ...(key ? [] : ["Whose key that is. Compare it with the one that the server prints."]),
    ],
  };
}
