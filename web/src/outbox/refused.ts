/** Commands that were refused out of their sender's sight. Each stays until it is dismissed. */

import { fromJson, toJson } from "@bufbuild/protobuf";
import { signal } from "@preact/signals";
import { type SubmitCommandRequest, SubmitCommandRequestSchema } from "#pb/game_service";
import type { Refusal } from "../api/refusal";
import { recall, remember, rememberedKeys } from "../api/storage";

export interface RefusedCommand {
  /** The outbox's: the game, the time and the request. */
  id: string;
  request: SubmitCommandRequest;
  made: Date;
  reason: string;
  message: string;
}

const PREFIX = "refused.";

/** They hold nothing that anybody would want back. */
const NOT_KEPT = ["setClock", "fetchDice"];

/** Those that their own form may be about to show. */
const unannounced = signal<readonly string[]>([]);

export function keepRefused(
  id: string,
  request: SubmitCommandRequest,
  refusal: Refusal,
  { isAwaited }: { isAwaited: boolean },
): void {
  if (NOT_KEPT.includes(request.command?.kind.case ?? "")) return;
  const key = PREFIX + id;
  const { reason, message } = refusal;
  refusal.isKept = !isAwaited;
  if (isAwaited) {
    unannounced.value = [...unannounced.value, key];
    refusal.onShown = () => dismiss(request.requestId);
    refusal.onMissed = () => {
      unannounced.value = unannounced.value.filter((each) => each !== key);
    };
  }
  const written = toJson(SubmitCommandRequestSchema, request);
  remember(key, JSON.stringify({ request: written, reason, message }));
}

/** Of one game, or of all. */
export function refusedIn(gameId?: string): RefusedCommand[] {
  return rememberedKeys(gameId ? `${PREFIX}${gameId}.` : PREFIX)
    .filter((key) => !unannounced.value.includes(key))
    .map((key) => {
      const { request, reason, message } = JSON.parse(recall(key));
      const made = new Date(Number(key.split(".").at(-2)));
      const id = key.slice(PREFIX.length);
      return { id, made, reason, message, request: fromJson(SubmitCommandRequestSchema, request) };
    });
}

export function dismiss(requestId: string | undefined): void {
  for (const key of rememberedKeys(PREFIX)) if (key.endsWith(`.${requestId}`)) remember(key, "");
}
