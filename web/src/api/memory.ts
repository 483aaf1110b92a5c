/** The latest answers that screens have had, to show again while the server is out of reach. */

import { isMessage, toJsonString } from "@bufbuild/protobuf";
import {
  type CallOptions,
  Code,
  ConnectError,
  createContextKey,
  createContextValues,
  type Interceptor,
  type UnaryResponse,
} from "@connectrpc/connect";
import { ListEventsResponseSchema } from "#pb/game_service";

const MOST_ANSWERS = 200;
const LONGEST_QUESTION = 10_000;

const use = createContextKey<"note" | "recall" | undefined>(undefined);
const answers = new Map<string, UnaryResponse>();

/** For calls whose answers are to be noted. */
export const NOTING: CallOptions = { contextValues: createContextValues().set(use, "note") };

/** For calls that never leave the browser, and fail unless just that has been asked before. */
export const RECALLING: CallOptions = { contextValues: createContextValues().set(use, "recall") };

/** Forget the answers that may quote what somebody said. */
export function forgetTalk(): void {
  for (const [question, { method, message }] of answers) {
    const hasTalk = isMessage(message, ListEventsResponseSchema)
      ? message.entries.some((each) => each.kind === "talked")
      : ["GetReport", "ListLinks"].includes(method.name);
    if (hasTalk) answers.delete(question);
  }
}

export const memory: Interceptor = (next) => async (request) => {
  const mode = request.contextValues.get(use);
  if (!mode) return next(request);
  // What a command would have done earlier says nothing of what it would do now.
  const isRead = !request.stream && !request.method.name.startsWith("Submit");
  const question = isRead ? request.url + toJsonString(request.method.input, request.message) : "";
  if (mode === "recall") {
    const answer = answers.get(question);
    if (!answer) throw new ConnectError("It has not been read before.", Code.Unavailable);
    return answer;
  }
  const answer = await next(request);
  if (question && question.length <= LONGEST_QUESTION && !answer.stream) {
    answers.delete(question);
    answers.set(question, answer);
    for (const oldest of [...answers.keys()].slice(0, -MOST_ANSWERS)) answers.delete(oldest);
  }
  return answer;
};
