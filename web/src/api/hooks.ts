import type { CallOptions } from "@connectrpc/connect";
import { useEffect, useRef, useState } from "preact/hooks";
import { insist, pause } from "./insist";
import { Refusal } from "./refusal";

/** How long a query waits for the next key, if its question is being typed. */
export const TYPING_MS = 120;

export interface Query<T> {
  /** The latest answer, which stays while a newer one is fetched. */
  value?: T;
  refusal?: Refusal;
  /** Whether the answer or refusal is for the present dependencies. */
  isCurrent: boolean;
}

/**
 * Read something, and again whenever `deps` change. With no `read`, nothing is asked. While the
 * server is out of reach, it gives whatever the same calls gave last.
 */
export function useQuery<T>(
  read: ((options: CallOptions) => Promise<T>) | undefined,
  deps: readonly unknown[],
  delayMs = 0,
): Query<T> {
  const [last, setLast] = useState<{ value?: T; refusal?: Refusal; deps?: readonly unknown[] }>({});
  useEffect(() => {
    if (!read) return setLast({});
    const asking = new AbortController();
    const { signal } = asking;
    const show = (value: T) => signal.aborted || setLast({ value, deps });
    (delayMs ? pause(delayMs, signal) : Promise.resolve())
      .then(() => insist(read, signal, show))
      .then(show, (error) => signal.aborted || setLast({ refusal: Refusal.from(error), deps }));
    return () => asking.abort();
  }, [!read, ...deps]);
  const isCurrent = last.deps?.every((each, place) => Object.is(each, deps[place])) ?? false;
  return { value: last.value, refusal: last.refusal, isCurrent };
}

export interface Action<Arguments extends unknown[]> {
  run(...given: Arguments): Promise<void>;
  busy: boolean;
  refusal?: Refusal;
}

export const DOUBLE_TAP_MS = 350;

/** For a form that goes once it is sent: it waits, or a second tap would land on what lies beneath. */
export async function steadily<T>(work: Promise<T>): Promise<T> {
  const bounce = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
  const [answer] = await Promise.all([work, bounce]);
  return answer;
}

/** Something that a person sets off. A second tap does nothing until the first has had its answer. */
export function useAction<Arguments extends unknown[]>(
  work: (...given: Arguments) => Promise<unknown>,
): Action<Arguments> {
  const [state, setState] = useState<{ busy: boolean; refusal?: Refusal }>({ busy: false });
  const running = useRef(false);
  async function run(...given: Arguments) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await steadily(work(...given));
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, refusal: Refusal.from(error) });
    }
    running.current = false;
  }
  return { run, ...state };
}
