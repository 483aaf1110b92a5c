/** What the witness has to tell. Each stays in sight until it is read, and is kept after that. */

import { recall, remember, rememberedKeys } from "../api/storage";

const PREFIX = "alarm.";
const PROOF_PREFIX = "proof.";
const MOST_ALARMS = 50;

/** From the least grave, which is the first to make room. */
const KINDS = [
  "vouched-key",
  "new-device",
  "new-server",
  "replaced",
  "gone",
  "unproven",
  "forgery",
  "key",
  "restore",
  "rollback",
  "rewrite",
] as const;

export type Kind = (typeof KINDS)[number];

export interface Finding {
  kind: Kind;
  /** Empty if it is about the whole server. */
  gameId: string;
  /** What tells it from others of its kind, so that every tab raises the same alarm. */
  about: string;
  title?: string;
  /** The signed head that is its evidence, unless there is a proof. */
  head?: string;
  /** What happened, in a sentence or two. */
  detail?: string;
  /** The lines that are gone, of those that this device saw. */
  lost?: string[];
  /** The first and last events of the commit that it is about. */
  events?: [number, number];
  /** The key that the server now signs with, if that is the news. */
  newKey?: string;
}

export interface Alarm extends Finding {
  id: string;
  at: number;
  isRead?: boolean;
}

/** Of one game and its server, or all. The oldest is first. */
export function alarmsIn(gameId?: string): Alarm[] {
  return rememberedKeys(PREFIX)
    .map((key): Alarm => JSON.parse(recall(key)))
    .filter((each) => !gameId || !each.gameId || each.gameId === gameId)
    .sort((a, b) => a.at - b.at);
}

/** The times that the server went back on a head of a game, the oldest first. */
export function lossesIn(gameId: string): Alarm[] {
  return alarmsIn(gameId).filter(({ kind }) => ["restore", "rollback", "rewrite"].includes(kind));
}

/** `proof` is a Contradiction, as JSON. It is kept apart, since it may not fit where the rest does. */
export function raise(finding: Finding, proof = ""): void {
  const id = `${finding.gameId}.${finding.kind}.${finding.about.slice(0, 16)}`;
  if (recall(PREFIX + id)) return;
  const weight = ({ kind, isRead }: Alarm) => KINDS.indexOf(kind) * 2 + Number(!isRead);
  const gravestFirst = alarmsIn().sort((a, b) => weight(b) - weight(a));
  for (const each of gravestFirst.slice(MOST_ALARMS - 1)) withdraw(each);
  remember(PREFIX + id, JSON.stringify({ ...finding, id, at: Date.now() } satisfies Alarm));
  remember(PROOF_PREFIX + id, proof);
}

export function proofOf({ id }: Alarm): string {
  return recall(PROOF_PREFIX + id);
}

export function markRead(alarm: Alarm): void {
  remember(PREFIX + alarm.id, JSON.stringify({ ...alarm, isRead: true }));
}

export function withdraw({ id }: Alarm): void {
  for (const prefix of [PREFIX, PROOF_PREFIX]) remember(prefix + id, "");
}
