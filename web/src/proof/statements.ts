/** What a device signs, and how anybody checks that a commit is what was signed. */

import { clone, type DescField, fromBinary, toBinary } from "@bufbuild/protobuf";
import { isReflectMessage, type ReflectMessage, reflect } from "@bufbuild/protobuf/reflect";
import { concatBytes } from "@noble/hashes/utils.js";
import type { GameTime } from "#pb/clock";
import { type Command, CommandSchema } from "#pb/commands";
import { type CommitBody, type Signature, type Statement, StatementSchema } from "#pb/record";
import { sameBytes, utf8 } from "./bytes";
import { verifies } from "./ed25519";
import { folded, tidied } from "./names";

/** Fields that the server may fill in, where the sender left them out. */
const ADDED_BY_THE_SERVER = new Set([
  ...["Accept.invitation", "Accept.holding", "Accept.held_before"],
  ...["Commission.design", "Privateer.design", "CardShips.designs"],
  ...["Deal.points", "Deal.mass", "Deal.thrust", "Deal.tug"],
]);

/** Fields that the server sets, or clears once it has looked them up in its catalogue. */
const REPLACED_BY_THE_SERVER = new Set([
  ...["Undo.same_seat", "Muster.sealed", "Deal.label", "ArenaSetup.without_catalogue"],
  ...["Commission.catalogue", "Privateer.catalogue", "CardShips.catalogue"],
]);

/** Lists to which the server adds from its catalogue. */
const EXTENDED_BY_THE_SERVER = new Set(["ArenaSetup.designs", "GraveYardSetup.cards"]);

/** Messages that hold those lists, and count as empty where the sender left them out. */
const BEGUN_BY_THE_SERVER = new Set(["Start.arena", "Start.grave_yard"]);

/** Its words go on from "the signature", as in "the signature is false". */
export class FalseSignature extends Error {}

/** The very bytes that are signed for an encoded statement. */
export function statementText(encoded: Uint8Array): Uint8Array {
  return concatBytes(utf8("starledger-command-1 "), encoded);
}

/** What is said to have been signed. Nothing has checked that it was. */
export function claimIn({ statement: encoded }: Signature): Statement {
  let statement: Statement;
  try {
    statement = fromBinary(StatementSchema, encoded, { readUnknownFields: false });
  } catch {
    throw new FalseSignature("is over something that is not a Statement");
  }
  if (toBinary(StatementSchema, statement).length !== encoded.length) {
    throw new FalseSignature("is over a statement with an unknown or a repeated field");
  }
  return statement;
}

/** What was signed, if the key that it names did sign it. */
export function statementIn(signature: Signature): Statement {
  const statement = claimIn(signature);
  if (!verifies(statement.key, signature.signature, statementText(signature.statement))) {
    throw new FalseSignature("was not made by the key that it names");
  }
  return statement;
}

/**
 * `command` is the whole of the commit's, from its envelope if it is secret. Whether the key is the
 * sender's, and whether the head was ever the game's, is for the caller.
 */
export function checkCommit(statement: Statement, body: CommitBody, command?: Command): void {
  if (!body.actor || !sameBytes(statement.key, body.actor.key)) {
    throw new FalseSignature("is by another key than its commit names");
  }
  const foundsOrJoins = ["create", "accept"].includes(statement.command?.kind.case ?? "");
  if (
    statement.requestId !== body.requestId ||
    (statement.gameId !== body.gameId && !foundsOrJoins)
  ) {
    throw new FalseSignature("is for another request");
  }
  if (!command || !isAsSigned(statement, command)) {
    throw new FalseSignature("is for another command than was recorded");
  }
  // With no seat named, the server finds it. Erasing is recorded as the message's author.
  const seat = command.kind.case === "erase" ? "" : folded(statement.seat);
  const user = statement.user || (command.kind.case === "accept" ? command.kind.value.user : "");
  if ((seat && seat !== folded(body.actor.seat)) || tidied(user) !== body.actor.user) {
    throw new FalseSignature("is for another seat or user than its commit names");
  }
}

function isAsSigned({ command, sheet, seenClock }: Statement, recorded: Command): boolean {
  if (!command) return false;
  const [ours, theirs] = [command.kind, recorded.kind];
  // A sender cannot tell which kind of code they have.
  if (ours.case === "accept" && theirs.case === "recover") return true;
  // It is the sheet that was signed.
  if (ours.case === "transcribe" && theirs.case === "transcribe") return true;
  if (ours.case === "create" && theirs.case === "create" && (sheet.length || ours.value.parent)) {
    return (ours.value.parent?.gameId ?? "") === (theirs.value.parent?.gameId ?? "");
  }
  const meant = seenClock ? timed(command, seenClock) : command;
  return follows(reflect(CommandSchema, meant), reflect(CommandSchema, recorded));
}

/** With the time that was meant while the clock showed `seen`. A 0 was left unsaid. */
function timed(command: Command, seen: GameTime): Command {
  function completed(at: GameTime | undefined): GameTime {
    const turn = at?.turn || seen.turn;
    const impulse = at?.impulse || (turn === seen.turn ? seen.impulse : Math.min(seen.impulse, 1));
    return { ...seen, turn, impulse };
  }
  const copy = clone(CommandSchema, command);
  if (copy.kind.case === "report") copy.kind.value.at = completed(copy.kind.value.at);
  if (copy.kind.case === "setClock") copy.kind.value = completed(copy.kind.value);
  return copy;
}

/** Whether two values are equal, but for what the server may fill in. */
function follows(signed: unknown, recorded: unknown): boolean {
  if (isReflectMessage(signed) && isReflectMessage(recorded)) {
    return signed.fields.every((field) => fieldFollows(field, signed, recorded));
  }
  if (signed instanceof Uint8Array && recorded instanceof Uint8Array) {
    return sameBytes(signed, recorded);
  }
  return Object.is(signed, recorded);
}

function fieldFollows(field: DescField, signed: ReflectMessage, recorded: ReflectMessage): boolean {
  const [isGiven, isRecorded] = [signed.isSet(field), recorded.isSet(field)];
  if (!isGiven && !isRecorded) return true;
  const name = `${signed.desc.name}.${field.name}`;
  if (REPLACED_BY_THE_SERVER.has(name) || (ADDED_BY_THE_SERVER.has(name) && !isGiven)) return true;
  if (field.fieldKind === "list") {
    const [ours, theirs] = [[...signed.get(field)], recorded.get(field)];
    const fits = ours.length === theirs.size || EXTENDED_BY_THE_SERVER.has(name);
    return fits && ours.every((each, place) => follows(each, theirs.get(place)));
  }
  if (field.fieldKind === "map") {
    const [ours, theirs] = [[...signed.get(field)], recorded.get(field)];
    return ours.length === theirs.size && ours.every(([key, it]) => follows(it, theirs.get(key)));
  }
  const isInBoth = isGiven === isRecorded || BEGUN_BY_THE_SERVER.has(name);
  return isInBoth && follows(signed.get(field), recorded.get(field));
}
