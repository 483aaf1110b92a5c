/** Where a replay stops when it steps or plays. */

import type { CallOptions } from "@connectrpc/connect";
import type { Entry } from "#pb/views";
import { hasNews } from "../log/lines";
import type { Course } from "../standings/course";
import type { Stretch } from "./Stretch";

const LOOK_AHEAD = 50;

const UNSEEN = new Set([
  ...["access-granted", "access-revoked", "access-recovered", "privacy-set"],
  ...["consent-asked", "consent-given", "request-closed", "time-given-back", "dice-changed"],
  ...["pile-shuffled", "lock-on", "powered", "dice-fetched"],
]);
const MOVES = new Set(["move", "flew", "seekers-moved", "craft-moved"]);

export type Stop = (entry: Entry, next: Entry | undefined) => boolean;

export const atNews: Stop = hasNews;

/** Ships that move together are shown together. */
export const atChange: Stop = (entry, next) =>
  hasNews(entry) &&
  !UNSEEN.has(entry.kind) &&
  !(MOVES.has(entry.kind) && MOVES.has(next?.kind ?? ""));

/** So many stops after an event or, if negative, before it. The game's ends always count. */
export async function stopFrom(
  stretch: Stretch,
  { at, stops, events, isStop }: { at: number; stops: number; events: number; isStop: Stop },
  options: CallOptions,
): Promise<number> {
  const way = Math.sign(stops);
  let left = Math.abs(stops);
  // Pages begin at round numbers, so that most steps find theirs already fetched.
  const first = Math.floor((at + way - 1) / LOOK_AHEAD) * LOOK_AHEAD;
  for (let after = first; after >= 0 && after < events; after += way * LOOK_AHEAD) {
    const page = await stretch.read(after, Math.min(after + LOOK_AHEAD, events), options);
    const found = page.filter(
      (e, place) => (e.number - at) * way > 0 && isStop(e, page[place + 1]),
    );
    const stop = found.at(way > 0 ? left - 1 : -left);
    if (stop) return stop.number;
    left -= found.length;
  }
  return way > 0 ? events : 1;
}

export function turnFrom(course: Course | undefined, at: number, way: number, events: number) {
  const starts = course?.turns.map((each) => each.event) ?? [];
  return way > 0
    ? (starts.find((event) => event > at) ?? events)
    : (starts.findLast((event) => event < at) ?? 1);
}
