import { useEffect, useState } from "preact/hooks";
import type { Findings, Given } from "./findings";

/** How far a check has got, from 0 to 1, and then its answers. */
export type Checking = number | Findings[];

const FAILED: Findings = {
  verdict: "refused",
  headline: "The check could not be run in this browser. Try again.",
};

/** Checks what is given, in a worker that runs `script`. A later check stops an earlier one. */
export function useCheck(script: string, given?: Given): Checking | undefined {
  const [latest, setLatest] = useState<{ given: Given; checking: Checking }>();
  useEffect(() => {
    if (!given) return;
    const worker = new Worker(script);
    function tell(checking: Checking) {
      if (given) setLatest({ given, checking });
      if (typeof checking !== "number") worker.terminate();
    }
    worker.onmessage = ({ data }) => tell(data);
    worker.onerror = () => tell([FAILED]);
    worker.postMessage(given);
    return () => worker.terminate();
  }, [script, given]);
  return given && (latest?.given === given ? latest.checking : 0);
}
