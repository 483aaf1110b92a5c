/**
 * Commands on their way. Each is written down with its request id before it is first sent, so it
 * survives a dropped connection or a reload, and the server stores it once however often it comes.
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
import { Refusal } from "../api/refusal";
import { recall, remember, rememberedKeys } from "../api/storage";

/**
 * What this browser must remember or forget once a command is stored. It is never left to the
 * sender, who is gone after a reload. Another tab may do it too, so twice must do no harm.
 */
export type Sequel = (request: SubmitCommandRequest, answer: SubmitCommandResponse) => void;

export class Outbox {
  /** How many commands have had no answer yet. */
  readonly waiting = signal(0);
  /** Of commands that were left from an earlier visit, and so have no button to appear beside. */
  readonly lateRefusals = signal<Refusal[]>([]);
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly gameId: string,
    private readonly sequels: readonly Sequel[],
  ) {
    for (const key of rememberedKeys(`outbox.${gameId}.`)) {
      const request = fromJsonString(SubmitCommandRequestSchema, recall(key));
      this.deliver(key, request).catch((error) => {
        this.lateRefusals.value = [...this.lateRefusals.value, Refusal.from(error)];
      });
    }
  }

  send(asked: MessageInitShape<typeof SubmitCommandRequestSchema>): Promise<SubmitCommandResponse> {
    const request = create(SubmitCommandRequestSchema, asked);
    request.gameId = this.gameId;
    request.requestId = randomId();
    const key = `outbox.${this.gameId}.${Date.now()}.${request.requestId}`;
    remember(key, toJsonString(SubmitCommandRequestSchema, request));
    return this.deliver(key, request);
  }

  /** One at a time, so that they arrive in the order in which they were given. */
  private deliver(key: string, request: SubmitCommandRequest): Promise<SubmitCommandResponse> {
    this.waiting.value++;
    const answer = this.queue
      .then(() => insist((options) => games.submitCommand(request, options)))
      .then((stored) => {
        for (const sequel of this.sequels) sequel(request, stored);
        return stored;
      })
      .finally(() => {
        remember(key, "");
        this.waiting.value--;
      });
    this.queue = answer.catch(() => {});
    return answer;
  }
}
