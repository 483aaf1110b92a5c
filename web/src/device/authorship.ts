/** Finding commands in this device's name that it did not send. */

import { fromBinary } from "@bufbuild/protobuf";
import { sha256 } from "@noble/hashes/sha2.js";
import { type Grant, Role } from "#pb/access";
import {
  type Commit,
  type CommitBody,
  CommitBodySchema,
  type Secrets,
  SecretsSchema,
  type Statement,
} from "#pb/record";
import { pause } from "../api/insist";
import { count } from "../game/words";
import { sameBytes, toHex } from "../proof/bytes";
import { spokenFor, tokenOf } from "../proof/seats";
import { checkCommit, FalseSignature, statementIn } from "../proof/statements";
import type { Finding } from "./alarms";
import { type Dossier, isSigner, tagOf, wasSent } from "./dossiers";
import type { Step } from "./history";
import { ownKey } from "./keys";

const MOST_KEYS = 20;
const SLICE_MS = 20;

/** Their signatures may be in an envelope that this device cannot open. */
const SECRET = ["order", "passUntil", "filePlan", "setDefaults", "muster", "talk", "resume"];

/** A sheet or a fork may take several commits, and only the first has the signature. */
const CONTINUING = ["transcribe", "setClock", "resume"];

const UNSIGNED =
  "It is unsigned, so it came from a script that has your token, or from whoever runs the server.";
const REPEATED = "It repeats one that was sent only once.";
const USURPED = "It was sent for your seat, under somebody else's grant.";

/** The statements of commits whose signatures have been found true. */
const verified = new WeakMap<Commit, Statement>();

/** Whichever has the whole command and its signature, of what this device may open. */
function asSent(commit: Commit, body: CommitBody): CommitBody | Secrets {
  const opened = commit.envelopes
    .filter(({ contents, digest }) => contents.length && sameBytes(sha256(contents), digest))
    .map(({ contents }) => fromBinary(SecretsSchema, contents));
  return opened.find((each) => each.command) ?? body;
}

/** The sender's, as far as the commit tells. */
function grantsIn({ actor, events }: CommitBody): Grant[] {
  const recovered = events.flatMap(({ kind }) =>
    kind.case === "accessRecovered" ? kind.value : [],
  );
  return actor?.grant ? [actor.grant, ...recovered] : recovered;
}

const kindOf = (body: CommitBody) => body.command?.kind.case ?? "";

const continues = (body: CommitBody) => !body.signature && CONTINUING.includes(kindOf(body));

function isLong({ sheet, command }: Statement): boolean {
  return sheet.length > 0 || (command?.kind.case === "create" && !!command.kind.value.parent);
}

function faultIn(check: () => void): string {
  try {
    check();
    return "";
  } catch (error) {
    if (error instanceof FalseSignature) return `Its signature ${error.message}.`;
    throw error;
  }
}

function finding(
  kind: Finding["kind"],
  dossier: Dossier,
  body: CommitBody,
  detail: string,
): Finding {
  const { gameId, title } = dossier;
  const events: [number, number] = [body.firstEvent, body.firstEvent + body.events.length - 1];
  return { kind, gameId, title, events, detail, about: tagOf(`${body.number} ${body.requestId}`) };
}

/** If a receipt's commit is not the command that was signed. */
export function misrecorded(dossier: Dossier, sent: Statement, commit: Commit): Finding[] {
  const body = fromBinary(CommitBodySchema, commit.body);
  const { command, signature } = asSent(commit, body);
  const [meant, kind] = [sent.command?.kind.case, kindOf(body)];
  // Somebody who was shut out can still erase their talk, and is given no later commit for it.
  const shutsOut = body.events.some((each) =>
    ["accessRevoked", "privacySet"].includes(each.kind.case ?? ""),
  );
  if (meant === "erase" && shutsOut) return [];
  // A long sheet's or fork's receipt has only the last of its commits.
  const isLaterPart = isLong(sent) && continues(body);
  const isSealed = !signature && kind === meant && SECRET.includes(kind);
  const isFaithful =
    isLaterPart || isSealed
      ? body.requestId === sent.requestId
      : !faultIn(() => checkCommit({ ...sent, key: body.actor?.key ?? sent.key }, body, command));
  const detail = "The server recorded something other than what you sent.";
  return isFaithful ? [] : [finding("forgery", dossier, body, detail)];
}

/** Why a commit cannot be what it claims, if it cannot. It notes that its request has been used. */
function flawOf(dossier: Dossier, commit: Commit, body: CommitBody, key: string): string {
  const kind = kindOf(body);
  if (!key) return kind === "recover" ? "" : UNSIGNED;
  const isOwn = key === ownKey();
  const request = tagOf(key + body.requestId);
  const earlier = dossier.uses.findLast(([at, each]) => each === request && at < body.number);
  const use: Dossier["uses"][number] = [body.number, request, kind === "transcribe"];
  dossier.uses.push(use);
  const { command, signature } = asSent(commit, body);
  if (!signature) {
    if (earlier) {
      const [at, , mayGoOn] = earlier;
      return mayGoOn && at === body.number - 1 && continues(body) ? "" : REPEATED;
    }
    // Its first commit came before any that this device was shown.
    if (continues(body) && isOwn && wasSent(body.requestId)) return "";
    const mayBeSealed = SECRET.includes(kind) && commit.envelopes.length > 0;
    const isPlausible = mayBeSealed && (!isOwn || wasSent(body.requestId));
    return isPlausible ? "" : "It claims to be signed, but there is no signature.";
  }
  let isStale = false;
  const fault = faultIn(() => {
    const statement = verified.get(commit) ?? statementIn(signature);
    checkCommit(statement, body, command);
    use[2] = isLong(statement);
    // Nothing that this device signs takes so long to arrive, so its first use was forgotten.
    isStale = isOwn && !!statement.gameId && statement.seenCommits < dossier.forgotten;
  });
  return fault || (earlier || (isStale && !wasSent(body.requestId)) ? REPEATED : "");
}

/** The slow part of `scrutinize`, in slices, or a long absence would freeze the page. */
export async function verifyAhead({ places }: Dossier, steps: readonly Step[]): Promise<void> {
  let began = performance.now();
  for (const { commit } of steps) {
    if (!commit) continue;
    const body = fromBinary(CommitBodySchema, commit.body);
    const isOurs = grantsIn(body).some((grant) => places[tokenOf(grant)]);
    const signature = isOurs && asSent(commit, body).signature;
    if (signature) faultIn(() => verified.set(commit, statementIn(signature)));
    if (performance.now() - began > SLICE_MS && !document.hidden) {
      await pause(0);
      began = performance.now();
    }
  }
}

function isUsurped({ places }: Dossier, body: CommitBody, key: string): boolean {
  const seat = spokenFor(body);
  return Object.values(places).some(
    ({ seats = {}, keys }) => Object.values(seats).includes(seat) && !keys.includes(key),
  );
}

function followSeats({ places }: Dossier, { events }: CommitBody): void {
  for (const { seats = {} } of Object.values(places)) {
    for (const { kind } of events) {
      if (kind.case === "accessRevoked") delete seats[kind.value.id];
      if (kind.case !== "playerRenamed") continue;
      for (const [id, name] of Object.entries(seats)) {
        if (name === kind.value.player) seats[Number(id)] = kind.value.to;
      }
    }
  }
}

function claim({ places }: Dossier, body: CommitBody, grant: Grant): void {
  const place = places[tokenOf(grant)] ?? { since: body.number, keys: grant.keys.map(toHex) };
  places[tokenOf(grant)] = place;
  if (["accept", "recover"].includes(kindOf(body)) && grant.role === Role.SEAT && !grant.lentBy) {
    place.seats = { ...place.seats, [grant.id]: grant.name };
  }
}

/** Of commits that are new to this device, in order. From one that it signed, it answers for the grant. */
export function scrutinize(dossier: Dossier, steps: readonly Step[]): Finding[] {
  const own = ownKey();
  if (!own && !isSigner(dossier)) return [];
  const forgeries: Finding[] = [];
  const devices: Finding[] = [];
  for (const { commit, commits } of steps) {
    if (!commit) continue;
    const body = { ...fromBinary(CommitBodySchema, commit.body), number: commits };
    const [key, grants] = [toHex(body.actor?.key ?? new Uint8Array()), grantsIn(body)];
    const places = grants.flatMap((grant) => dossier.places[tokenOf(grant)] ?? []);
    const isOwn = !!key && key === own;
    const isOurs = isOwn || places.length > 0;
    const isTaken = !isOurs && isUsurped(dossier, body, key);
    followSeats(dossier, body);
    if (!isOurs && !isTaken) continue;
    const flaw = isTaken ? USURPED : flawOf(dossier, commit, body, key);
    if (flaw) forgeries.push(finding("forgery", dossier, body, flaw));
    else if (isOwn) {
      for (const grant of grants) claim(dossier, body, grant);
    } else if (places.some((place) => !place.keys.includes(key)) || kindOf(body) === "recover") {
      const how = kindOf(body) === "recover" ? "your recovery link" : "your token";
      devices.push(finding("new-device", dossier, body, `The record says that it used ${how}.`));
      for (const place of places) place.keys = [...place.keys, key].slice(-MOST_KEYS);
    }
  }
  const [first, ...more] = forgeries;
  if (first && more.length) {
    first.detail += ` ${count(more.length, "later command is", "later commands are")} not yours either.`;
  }
  return [...forgeries.slice(0, 1), ...devices.slice(0, MOST_KEYS)];
}
