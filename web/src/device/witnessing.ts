/** Every signed head that arrives, in a receipt or a stream, is shown to the witness here. */

import { isMessage } from "@bufbuild/protobuf";
import { ConnectError, type Interceptor } from "@connectrpc/connect";
import { ImportGameResponseSchema } from "#pb/audit_service";
import { GetGameResponseSchema, WatchGameResponseSchema } from "#pb/game_service";
import type { Signature } from "#pb/record";
import type { Receipt } from "#pb/views";
import { Refusal } from "../api/refusal";
import { claimIn } from "../proof/statements";
import { noteLines, noteTitle, see } from "./witness";

const CHANGED =
  "The game's history has changed since this device saw it, so this was not recorded. " +
  "Look at the game as it is now, and then send it again.";

interface Asked {
  gameId?: string;
  validateOnly?: boolean;
  signature?: Signature;
}

async function* watched<T>(gameId: string, messages: AsyncIterable<T>): AsyncIterable<T> {
  for await (const message of messages) {
    if (isMessage(message, WatchGameResponseSchema)) {
      const { kind, extension } = message;
      if (kind.case === "entry") noteLines(gameId, [kind.value]);
      if (extension || kind.case !== "entry") {
        see(gameId, { extension, isLatest: kind.case !== "entry" });
      }
    }
    yield message;
  }
}

function note({ gameId = "", validateOnly, signature }: Asked, answer: object): void {
  const { receipt } = answer as { receipt?: Receipt };
  if (signature && receipt) {
    const sent = claimIn(signature);
    const id = sent.gameId || (receipt.head?.gameId ?? "");
    noteLines(id, receipt.entries);
    see(id, { extension: receipt.extension, sent });
  } else if (isMessage(answer, ImportGameResponseSchema) && answer.head && !validateOnly) {
    see(answer.head.gameId, { extension: answer.extension });
  } else if (isMessage(answer, GetGameResponseSchema)) {
    noteTitle(gameId, answer.game?.setup?.title ?? "");
  }
}

export const witnessing: Interceptor = (next) => async (request) => {
  if (request.stream && request.method.name === "WatchGame") {
    // The one request of a server's stream comes as a stream too, and can be read only once.
    let gameId = "";
    async function* overheard<T>(messages: AsyncIterable<T>) {
      for await (const message of messages) {
        gameId = (message as Asked).gameId ?? "";
        yield message;
      }
    }
    const response = await next({ ...request, message: overheard(request.message) });
    return response.stream ? { ...response, message: watched(gameId, response.message) } : response;
  }
  const asked = request.message as Asked;
  try {
    const response = await next(request);
    note(asked, response.message);
    return response;
  } catch (error) {
    const { reason } = Refusal.from(error);
    if (asked.gameId && reason === "GAME_NOT_FOUND") see(asked.gameId);
    if (asked.gameId && reason === "HEAD_UNKNOWN" && error instanceof ConnectError) {
      await see(asked.gameId);
      throw Object.assign(error, { rawMessage: CHANGED });
    }
    throw error;
  }
};
