/** Finding what can be disputed in a history, without fetching all of it. */

import type { CallOptions } from "@connectrpc/connect";
import type { Subject } from "#pb/disputes";
import type { Entry, Receipt } from "#pb/views";
import { games } from "../api/clients";

export type About = Subject["about"];

/** What a line is about, if that can be disputed. */
export function subjectOf({ number, event }: Entry): About | undefined {
  const fact = (value = 0): About => ({ case: "fact", value });
  switch (event?.kind.case) {
    case "factRecorded":
    case "factAdded":
      return fact(number);
    case "factCorrected":
      return fact(event.kind.value.was?.id);
    case "factStruck":
      return fact(event.kind.value.id);
    case "duplicateSuspected":
      return fact(event.kind.value.fact);
    case "pointsAwarded":
      return { case: "award", value: number };
    case "rulingChanged":
      return { case: "ruling", value: event.kind.value.name };
    default:
      return undefined;
  }
}

/** The dispute that a line belongs to, if any. */
export function disputeOf({ number, event }: Entry): number {
  const kind = event?.kind;
  if (kind?.case === "disputeOpened") return number;
  if (kind?.case === "voteRecalled") return kind.value.id;
  return typeof kind?.value === "object" && "dispute" in kind.value ? kind.value.dispute : 0;
}

/** The dispute that a command opened, or 0. Where the table votes, several kinds can open one. */
export function disputeIn(receipt: Receipt | undefined): number {
  return receipt?.entries.find(({ event }) => event?.kind.case === "disputeOpened")?.number ?? 0;
}

export async function entryAt(
  gameId: string,
  number: number,
  options: CallOptions,
): Promise<Entry | undefined> {
  const { entries } = await games.listEvents({ gameId, after: number - 1, until: number }, options);
  return entries[0];
}

/** Where a list should start, so as to show what came of a line as well as what led to it. */
export async function justPast(
  gameId: string,
  line: number,
  events: number,
  options: CallOptions,
): Promise<number> {
  if (line >= events) return events;
  const asked = {
    gameId,
    after: line,
    until: Math.min(line + 200, events),
    kinds: ["fact"],
    pageSize: 3,
  };
  return (await games.listEvents(asked, options)).entries.at(-1)?.number ?? line;
}
