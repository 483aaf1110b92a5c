/**
 * Commands on their way. Each is written down with its request id before it is first sent, so it
 * survives a dropped connection or a reload, and the server stores it once however often it comes.
 * Whichever page is open delivers them, for every game.
 */

import { create, fromJsonString, type MessageInitShape, toJsonString } from "@bufbuild/protobuf";
import { signal } from "@preact/signals";
import {
  type SubmitCommandRequest,
  SubmitCommandRequestSchema,
  type SubmitCommandResponse,
} from "#pb/game_service";
import { games, randomId } from "../api/clients";
import { insist } from "../api/insist";
import { forgetSent, markSent, sentAs } from "../api/kept";
import { Refusal } from "../api/refusal";
import { recall, remember, rememberedKeys } from "../api/storage";
import { enteredAt } from "../device/signing";
import { dismiss, keepRefused } from "./refused";

/**
 * What this browser must remember or forget once a command is stored. It is never left to the
 * sender, who is gone after a reload. Another tab may do it too, so twice must do no harm.
 */
export type Sequel = (request: SubmitCommandRequest, answer: SubmitCommandResponse) => void;

const PREFIX = "outbox.";

const MOST_ARRIVED = 20;

const queues = new Map<string, Promise<unknown>>();
const underWay = new Set<string>();
/** The latest that were stored, each with the length of its game's history by then. */
const arrived = signal<readonly { request: SubmitCommandRequest; events: number }[]>([]);
let sequels: readonly Sequel[] = [];

export function startOutbox(afterEach: readonly Sequel[]): void {
  sequels = afterEach;
  resume();
  addEventListener("online", resume);
  document.addEventListener("visibilitychange", resume);
}

/** How many of a game's commands have had no answer yet. */
export function waitingIn(gameId: string): number {
  return rememberedKeys(`${PREFIX}${gameId}.`).length;
}

/** A game's commands that its first so many `events` do not include, oldest first. */
export function beyond(gameId: string, events: number): SubmitCommandRequest[] {
  const stored = arrived.value.filter(
    (each) => each.request.gameId === gameId && each.events > events,
  );
  return [
    ...stored.map((each) => each.request),
    ...rememberedKeys(`${PREFIX}${gameId}.`).map(written),
  ];
}

/** For good, since a game that is restored from a backup can grow shorter again. */
export function noteShown(gameId: string, events: number): void {
  const rest = arrived
    .peek()
    .filter((each) => each.request.gameId !== gameId || each.events > events);
  if (rest.length < arrived.peek().length) arrived.value = rest;
}

function written(key: string): SubmitCommandRequest {
  return fromJsonString(SubmitCommandRequestSchema, recall(key));
}

/** Whether a draft, as it now stands, has been sent and has had no answer yet. */
export function isOnItsWay(draft: string): boolean {
  const requestId = sentAs(draft);
  return !!requestId && rememberedKeys(PREFIX).some((key) => key.endsWith(requestId));
}

/** `drafts` are the keys of what it was made from. They are forgotten once it is stored. */
export function send(
  asked: MessageInitShape<typeof SubmitCommandRequestSchema>,
  drafts: readonly string[] = [],
): Promise<SubmitCommandResponse> {
  const request = create(SubmitCommandRequestSchema, asked);
  request.requestId = randomId();
  const id = `${request.gameId}.${Date.now()}.${request.requestId}`;
  remember(PREFIX + id, toJsonString(SubmitCommandRequestSchema, request));
  for (const draft of drafts) dismiss(sentAs(draft)); // This takes the place of an earlier try.
  markSent(drafts, request.requestId);
  return deliver(id, request, { hasSender: true });
}

/** One that was refused under that `id`. It stays among the refused until it is stored. */
export function resend(id: string, request: SubmitCommandRequest): Promise<SubmitCommandResponse> {
  remember(PREFIX + id, toJsonString(SubmitCommandRequestSchema, request));
  return deliver(id, request, { hasSender: false });
}

/** Without writing it down, for a request that is kept elsewhere. */
export async function submit(request: SubmitCommandRequest, onTry = () => {}, since?: number) {
  const answer = await insist((options) => {
    onTry();
    return games.submitCommand(request, { ...options, ...(since && enteredAt(since)) });
  });
  const events = answer.receipt?.head?.events ?? 0;
  arrived.value = [...arrived.peek(), { request, events }].slice(-MOST_ARRIVED);
  forgetSent(request.requestId);
  dismiss(request.requestId);
  for (const sequel of sequels) sequel(request, answer);
  return answer;
}

/** Whatever an earlier visit or another tab has left. */
function resume(): void {
  for (const key of rememberedKeys(PREFIX)) {
    const id = key.slice(PREFIX.length);
    if (underWay.has(id)) continue;
    const request = written(key);
    // 0.1.0 did not note the clock. Going by the time that it sets, a move can only be forwards.
    if (request.command?.kind.case === "setClock") request.seenClock ??= request.command.kind.value;
    deliver(id, request, { hasSender: false });
  }
}

/** One of a game at a time, so that they arrive in the order in which they were given. */
function deliver(id: string, request: SubmitCommandRequest, { hasSender }: { hasSender: boolean }) {
  let tries = 0;
  // An undo or an order might mean something else once the game has been rolled back.
  const standsAlone = ["report", "talk"].includes(request.command?.kind.case ?? "");
  const since = standsAlone ? undefined : Number(id.split(".").at(-2));
  underWay.add(id);
  const answer = (queues.get(request.gameId) ?? Promise.resolve())
    .then(() => submit(request, () => tries++, since))
    .catch((error) => {
      const refusal = Refusal.from(error);
      const isSettled = !recall(PREFIX + id); // By another tab.
      if (!isSettled) keepRefused(id, request, refusal, { isAwaited: hasSender && tries === 1 });
      throw refusal;
    })
    .finally(() => {
      remember(PREFIX + id, "");
      underWay.delete(id);
    });
  queues.set(
    request.gameId,
    answer.catch(() => {}),
  );
  return answer;
}
