import type { CallOptions } from "@connectrpc/connect";
import { useEffect, useRef } from "preact/hooks";
import { insist } from "../api/insist";

type Find = (from: number, stops: number, options: CallOptions) => Promise<number>;

/**
 * Steps that are asked for while one is being found are taken together, after it.
 *
 * The count is not state for an effect to work off: an effect can run with the count of an earlier
 * drawing, and would then take the same steps twice, go back for them, and never come to rest.
 */
export function useSteps(here: () => number, moveTo: (event: number) => void, find: Find) {
  const walk = useRef<{ owed: number; stopping: AbortController }>(undefined);

  function forget() {
    walk.current?.stopping.abort();
    walk.current = undefined;
  }
  useEffect(() => forget, []);

  async function take(way: 1 | -1) {
    if (walk.current) {
      walk.current.owed += way;
      return;
    }
    const own = { owed: way as number, stopping: new AbortController() };
    const { signal } = own.stopping;
    walk.current = own;
    while (own.owed) {
      const [from, stops] = [here(), own.owed];
      own.owed = 0;
      const next = await insist((options) => find(from, stops, options), signal).catch(() => from);
      if (signal.aborted) return;
      if (here() !== from) break; // A link has led elsewhere.
      moveTo(next);
    }
    walk.current = undefined;
  }
  return { take, forget };
}
