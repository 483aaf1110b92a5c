/** The latest answers that screens have had, to show again while the server is out of reach. */

import { toJsonString } from "@bufbuild/protobuf";
import {
  type CallOptions,
  Code,
  ConnectError,
  createContextKey,
  createContextValues,
  type Interceptor,
  type UnaryResponse,
} from "@connectrpc/connect";

const MOST_ANSWERS = 200;
const LONGEST_QUESTION = 10_000;

const use = createContextKey<"note" | "recall" | undefined>(undefined);
const answers = new Map<string, UnaryResponse>();

/** For calls whose answers are to be noted. */
export const NOTING: CallOptions = { contextValues: createContextValues().set(use, "note") };

/** For calls that never leave the browser, and fail unless just that has been asked before. */
export const RECALLING: CallOptions = { contextValues: createContextValues().set(use, "recall") };

export const memory: Interceptor = (next) => async (request) => {
  const mode = request.contextValues.get(use);
  if (!mode) return next(request);
  // What a command would have done earlier says nothing of what it would do now.
  const isRead = !request.stream && request.method.name !== "SubmitCommand";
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
