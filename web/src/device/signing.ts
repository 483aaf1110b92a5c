/** Every request that adds to a game's record is signed here, with the last head that was seen. */

import { create, isMessage, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import {
  type CallOptions,
  createContextKey,
  createContextValues,
  type Interceptor,
} from "@connectrpc/connect";
import { sha256 } from "@noble/hashes/sha2.js";
import { ForkGameRequestSchema } from "#pb/audit_service";
import {
  CreateGameRequestSchema,
  ImportSheetRequestSchema,
  JoinGameRequestSchema,
  SubmitCommandRequestSchema,
} from "#pb/game_service";
import { type Head, SignatureSchema, StatementSchema } from "#pb/record";
import { fromHex } from "../proof/bytes";
import { statementText } from "../proof/statements";
import { lossesIn } from "./alarms";
import { dossierOf, noteSent, unpacked } from "./dossiers";
import { keyPair } from "./keys";

type Said = MessageInitShape<typeof StatementSchema>;

const entered = createContextKey(Number.POSITIVE_INFINITY);

/** For a command that has waited since then. It is refused if what its sender saw has been lost. */
export function enteredAt(time: number): CallOptions {
  return { contextValues: createContextValues().set(entered, time) };
}

function headSeen(gameId: string, time: number): Head | undefined {
  const lost = lossesIn(gameId).find((each) => each.at > time);
  return unpacked(lost?.head ?? dossierOf(gameId).kept)?.head;
}

/** As record.proto has it. A dry run is not worth signing. */
function saidBy(request: unknown): Said | undefined {
  const digest = (sheet: Uint8Array) => (sheet.length ? sha256(sheet) : undefined);
  if ((request as { validateOnly?: boolean }).validateOnly) return undefined;
  if (isMessage(request, SubmitCommandRequestSchema)) {
    const { requestId, gameId, command, seat, user, seenClock } = request;
    return { requestId, gameId, command, seat, user, seenClock };
  }
  if (isMessage(request, CreateGameRequestSchema)) {
    const { requestId, setup, sheet } = request;
    const kind = { case: "create", value: { setup } } as const;
    return { requestId, command: { kind }, sheet: digest(sheet) };
  }
  if (isMessage(request, ForkGameRequestSchema)) {
    const { requestId, gameId } = request;
    return { requestId, command: { kind: { case: "create", value: { parent: { gameId } } } } };
  }
  if (isMessage(request, JoinGameRequestSchema)) {
    const { requestId, name, playerId, entropy, agent, user, side } = request;
    const value = { name, playerId, entropy, agent, user, side };
    return { requestId, command: { kind: { case: "accept", value } } };
  }
  if (isMessage(request, ImportSheetRequestSchema)) {
    const { requestId, gameId, sheet } = request;
    const kind = { case: "transcribe", value: {} } as const;
    return { requestId, gameId, command: { kind }, sheet: digest(sheet) };
  }
  return undefined;
}

/** A retry is signed afresh. The server knows it by all but its signature. */
export const signing: Interceptor = (next) => (request) => {
  const said = saidBy(request.message);
  if (!said || request.stream) return next(request);
  const { key, sign } = keyPair();
  const seen = said.gameId ? headSeen(said.gameId, request.contextValues.get(entered)) : undefined;
  const whole = create(StatementSchema, said);
  whole.key = key;
  if (seen) [whole.seenCommits, whole.seenHash] = [seen.commits, fromHex(seen.hash)];
  const statement = toBinary(StatementSchema, whole);
  const signature = create(SignatureSchema, {
    statement,
    signature: sign(statementText(statement)),
  });
  noteSent(whole.requestId);
  const message = { ...request.message, signature };
  return next({ ...request, message });
};
