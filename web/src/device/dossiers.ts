/** What this browser keeps on each game, for all its tabs. */

import { fromBinary, toBinary } from "@bufbuild/protobuf";
import { base64Decode, base64Encode } from "@bufbuild/protobuf/wire";
import { sha256 } from "@noble/hashes/sha2.js";
import { type SignedHead, SignedHeadSchema } from "#pb/record";
import { recall, remember, rememberedKeys } from "../api/storage";
import { toHex, utf8 } from "../proof/bytes";

const PREFIX = "witness.";
const LOSS_PREFIX = "loss.";
const SENT = "sent";

const MOST_GAMES = 300;
const MOST_GAMES_IN_FULL = 20;
export const MOST_MARKS = 200;
export const MOST_LINES = 100;
const MOST_USES = 100;
const MOST_SENT = 500;

/** A recent head, with the start of its hash. These tell how far back a loss goes. */
export type Mark = [commits: number, hash: string];

export type Line = [event: number, request: string, text: string];

/** The grants of a token that this device signs for. */
export interface Place {
  /** The commit with which it began to. */
  since: number;
  /** Those that are known to share them. */
  keys: string[];
  /** By the id of each grant that it is known to hold now, the seat's name. */
  seats?: Record<number, string>;
}

export interface Dossier {
  gameId: string;
  title: string;
  /** When it last changed. */
  at: number;
  /** The latest signed head that was shown to extend those before. */
  kept?: string;
  /** A later one, which the server has yet to show anything about. */
  unchecked?: string;
  marks: Mark[];
  lines: Line[];
  /** By the id of the token's first grant. */
  places: Record<number, Place>;
  /** The latest signed requests under those grants, each of which may be recorded only once. */
  uses: [commit: number, request: string, mayGoOn: boolean][];
  /** The commit of the latest use that there was no room to keep. */
  forgotten: number;
}

export function packed(head: SignedHead): string {
  return base64Encode(toBinary(SignedHeadSchema, head));
}

export function unpacked(text: string | undefined): SignedHead | undefined {
  return text ? fromBinary(SignedHeadSchema, base64Decode(text)) : undefined;
}

export function markOf(commits: number, hash: string): Mark {
  return [commits, hash.slice(0, 32)];
}

/** A short stand-in for a text that only needs to be known again. */
export function tagOf(text: string): string {
  return toHex(sha256(utf8(text))).slice(0, 16);
}

export function dossierOf(gameId: string): Dossier {
  const blank = {
    gameId,
    title: "",
    at: 0,
    marks: [],
    lines: [],
    places: {},
    uses: [],
    forgotten: 0,
  };
  return { ...blank, ...JSON.parse(recall(PREFIX + gameId) || "{}") };
}

/** The latest first. */
export function dossiers(): Dossier[] {
  const all = rememberedKeys(PREFIX).map((key) => dossierOf(key.slice(PREFIX.length)));
  return all.sort((a, b) => b.at - a.at);
}

export function isSigner(dossier: Dossier): boolean {
  return Object.keys(dossier.places).length > 0;
}

function write(dossier: Dossier): void {
  remember(PREFIX + dossier.gameId, JSON.stringify(dossier));
}

export function save(dossier: Dossier): void {
  if (!dossier.at) makeRoom();
  write({
    ...dossier,
    at: Date.now(),
    marks: dossier.marks.slice(-MOST_MARKS),
    lines: dossier.lines.slice(-MOST_LINES),
    uses: dossier.uses.slice(-MOST_USES),
    forgotten: dossier.uses.at(-MOST_USES - 1)?.[0] ?? dossier.forgotten,
  });
}

/** Games that were only watched give way to those that were played. */
function makeRoom(): void {
  const all = dossiers();
  for (const old of all.slice(MOST_GAMES_IN_FULL - 1)) {
    const forgotten = old.uses.at(-1)?.[0] ?? old.forgotten;
    if (old.marks.length) write({ ...old, marks: [], lines: [], uses: [], forgotten });
  }
  all.sort((a, b) => Number(isSigner(b)) - Number(isSigner(a)));
  for (const { gameId } of all.slice(MOST_GAMES - 1)) {
    for (const prefix of [PREFIX, LOSS_PREFIX]) remember(prefix + gameId, "");
  }
}

/** It changes whenever the server goes back on a game's history, and so whatever reads it is drawn again. */
export function lastLoss(gameId: string): string {
  return recall(LOSS_PREFIX + gameId);
}

export function noteLoss(gameId: string, hash: string): void {
  remember(LOSS_PREFIX + gameId, hash);
}

/** Whether this device has lately signed a request with that id. */
export function wasSent(requestId: string): boolean {
  return recall(SENT).includes(tagOf(requestId));
}

export function noteSent(requestId: string): void {
  if (wasSent(requestId)) return;
  remember(SENT, [tagOf(requestId), ...recall(SENT).split(" ")].slice(0, MOST_SENT).join(" "));
}
