/**
 * A browser allows six connections to one server, for all its windows together, and a stream keeps
 * one. So only the few windows that were last attended to may stay on one, and the others poll.
 * A window that dies without a word is pushed off the list by the next ones.
 */

import { computed } from "@preact/signals";
import { randomId } from "./clients";
import { recall, remember } from "./storage";

const MOST_STREAMS = 3;
const KEY = "streams";

const thisWindow = randomId(4);
const holders = () => recall(KEY).split(" ").filter(Boolean);
const others = () => holders().filter((each) => each !== thisWindow);

export const mayStream = computed(() => holders().includes(thisWindow));

/** It takes a free place, or if it is `urgent` that of the window which has had one the longest. */
export function claimStream({ urgent }: { urgent: boolean }): void {
  if (document.hidden) releaseStream();
  else if (urgent || holders().length < MOST_STREAMS) {
    remember(KEY, [thisWindow, ...others()].slice(0, MOST_STREAMS).join(" "));
  }
}

export function releaseStream(): void {
  if (mayStream.value) remember(KEY, others().join(" "));
}
