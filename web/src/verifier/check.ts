/** The whole check, of whatever was given. docs/format.md is its specification. */

import { create } from "@bufbuild/protobuf";
import { type Contradiction, ContradictionSchema } from "#pb/audit_service";
import type { SignedHead } from "#pb/record";
import { flawIn } from "../proof/contradictions";
import { isGenuine, successors } from "../proof/heads";
import { Examination } from "./examination";
import { ExportReader } from "./exports";
import { contentsOf, keyIn } from "./files";
import { type Findings, type Given, type Progress, Unreadable } from "./findings";
import { fileOf } from "./savedHeads";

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
  const files = given.files.flatMap((file) =>
    contentsOf(file).map((each) => ({ name: file.name, ...each })),
  );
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
  const lost = proofs.flatMap(({ name, proof }) =>
    proof.kept && !flawIn(proof) ? { name, signed: proof.kept } : [],
  );
  if (game) return [...found, examined(game.text, [...heads, ...lost], key, progress)];
  const pairs = heads.flatMap(({ signed: kept }) =>
    heads.map(({ signed: shown }) => create(ContradictionSchema, { kept, shown })),
  );
  const clash = pairs.find((each) => !flawIn(each));
  if (clash) found.push({ ...judged(clash, key), contradictions: [fileOf(clash)] });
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
    return {
      verdict: "unproved",
      headline: `This file proves nothing against any server: ${flaw}.`,
    };
  }
  const heirs = successors(key, kept.gameId, proof.handovers);
  const isOthers = key && key !== signer && !heirs.has(proof.shown?.publicKey ?? "");
  const isShorter = shown.commits < kept.commits;
  return {
    verdict: "proved",
    headline: `This is proof that a server signed two histories of game ${kept.gameId} that cannot both be true.`,
    problems: isOthers
      ? ["Its key is NOT the one that you gave, so it may be another server."]
      : [],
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
