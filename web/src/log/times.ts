/** Times of day, in the reader's zone. */

import { type Timestamp, timestampDate } from "@bufbuild/protobuf/wkt";
import { ConnectError, type Interceptor } from "@connectrpc/connect";

/** As the server's sentences have them. No text that people typed has the no-break space. */
const TOLD_TIME = /(\d{4}-\d\d-\d\d)\u00a0(\d\d:\d\d)(:\d\d)? UTC/g;

function written(date: Date, timeStyle: "short" | "medium"): string {
  const locale = navigator.language.startsWith("en") ? undefined : "en-GB";
  return date.toLocaleString(locale, { dateStyle: "medium", timeStyle });
}

export function stampTold(time: Timestamp | undefined): string {
  return time ? written(timestampDate(time), "short") : "";
}

function inLocalTime(text: string): string {
  return text.replace(TOLD_TIME, (_, day, minute, second = "") =>
    written(new Date(`${day}T${minute}${second}Z`), second ? "medium" : "short"),
  );
}

function localize(message: object): void {
  const parts = message as Record<string, unknown>;
  for (const key in parts) {
    const part = parts[key];
    if (typeof part === "string" && part.includes(" UTC")) parts[key] = inLocalTime(part);
    else if (part && typeof part === "object" && !ArrayBuffer.isView(part)) localize(part);
  }
}

async function* localized<T extends object>(messages: AsyncIterable<T>): AsyncIterable<T> {
  for await (const message of messages) {
    localize(message);
    yield message;
  }
}

/** It rewrites answers and refusals as they arrive, so that no screen can miss one. */
export const localTimes: Interceptor = (next) => async (request) => {
  const response = await next(request).catch((error) => {
    if (!(error instanceof ConnectError)) throw error;
    throw Object.assign(error, { rawMessage: inLocalTime(error.rawMessage) });
  });
  if (response.stream) return { ...response, message: localized(response.message) };
  localize(response.message);
  return response;
};
