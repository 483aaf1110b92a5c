import type { CallOptions } from "@connectrpc/connect";
import { signal } from "@preact/signals";
import { NOTING, RECALLING } from "./memory";
import { Refusal } from "./refusal";

const LONGEST_WAIT_MS = 3000;
const FIRST_TIMEOUT_MS = 10_000;
const LONGEST_TIMEOUT_MS = 320_000;
const SLOW_MS = 4000;

/** Whether the last call got through. */
export const reachable = signal(true);

/** It ends early when the network or the page comes back, or on an abort. */
export function pause(ms: number, abort?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const listening = new AbortController();
    const timer = setTimeout(end, ms);
    function end() {
      clearTimeout(timer);
      listening.abort();
      resolve();
    }
    addEventListener("online", end, listening);
    document.addEventListener("visibilitychange", end, listening);
    abort?.addEventListener("abort", end, listening);
  });
}

export function backOff(attempt: number, abort?: AbortSignal): Promise<void> {
  return pause(Math.min(200 * 2 ** attempt, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2), abort);
}

/**
 * Call until the server answers, and throw a Refusal if it says no. A call that changes anything
 * must carry the same request id every time, so make that id outside `call`.
 *
 * If a read is cut off or very slow, `meanwhile` is given what it gave last, if anything.
 */
export async function insist<T>(
  call: (options: CallOptions) => Promise<T>,
  abort?: AbortSignal,
  meanwhile?: (earlier: T) => void,
): Promise<T> {
  let standIn = meanwhile;
  async function recall() {
    if (!standIn) return;
    const earlier = await call(RECALLING).then(
      (value) => ({ value }),
      () => undefined,
    );
    if (earlier) standIn?.(earlier.value);
    standIn = undefined;
  }
  const slow = setTimeout(recall, reachable.peek() ? SLOW_MS : 0);
  try {
    for (let attempt = 0; ; attempt++) {
      const timeoutMs = Math.min(FIRST_TIMEOUT_MS * 2 ** attempt, LONGEST_TIMEOUT_MS);
      try {
        const answer = await call({ signal: abort, timeoutMs, ...(meanwhile && NOTING) });
        reachable.value = true;
        return answer;
      } catch (error) {
        const refusal = Refusal.from(error);
        if (abort?.aborted) throw refusal;
        reachable.value = !refusal.isPassing;
        if (!refusal.isPassing) throw refusal;
      }
      await recall();
      await backOff(attempt, abort);
    }
  } finally {
    clearTimeout(slow);
    standIn = undefined;
  }
}
