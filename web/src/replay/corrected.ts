/** A replay's log with its later corrections worked in. */

import type { CallOptions } from "@connectrpc/connect";
import type { GameTime } from "#pb/clock";
import type { PlacedFact } from "#pb/corrections";
import type { Fact } from "#pb/facts";
import type { Entry } from "#pb/views";
import { allEvents, audit } from "../api/clients";

/** Awards are worked out afresh, so those that were paid at the time have no line. */
export const isSuperseded = ({ kind }: Entry) => kind === "award";

/** Negative if the first is the earlier. */
function compare(one: GameTime | undefined, other: GameTime | undefined): number {
  return (one?.turn ?? 0) - (other?.turn ?? 0) || (one?.impulse ?? 0) - (other?.impulse ?? 0);
}

function factOf({ event }: Entry): Fact | undefined {
  const kind = event?.kind;
  return kind?.case === "factRecorded" || kind?.case === "factAdded" ? kind.value.fact : undefined;
}

/** Where an amendment puts a fact, unless it leaves it where it was. */
function placeOf({ event }: Entry): PlacedFact | undefined {
  const kind = event?.kind;
  if (kind?.case === "factAdded") return kind.value;
  if (kind?.case !== "factCorrected") return undefined;
  const { was, now } = kind.value;
  return now?.before || compare(was?.at, now?.fact?.at) ? now : undefined;
}

/**
 * `entries` lead up to a scene, whose time is `clock`. A fact that was added late or given another
 * time stands where it happened, so it may come into them from outside, or leave them.
 */
export async function corrected(
  gameId: string,
  entries: Entry[],
  clock: GameTime | undefined,
  options: CallOptions,
): Promise<Entry[]> {
  const [first, last] = [entries[0]?.number ?? 0, entries.at(-1)?.number ?? 0];
  const told = entries.filter(factOf);
  const list = async (until: number | undefined, pageSize: number) =>
    pageSize ? (await audit.listFacts({ gameId, until, pageSize }, options)).facts : [];
  const [near, amendments] = await Promise.all([
    list(told.at(-1)?.number, told.length),
    allEvents({ gameId, after: first - 1, kinds: ["fact-added", "fact-corrected"] }, options),
  ]);
  const places = amendments.flatMap((entry) => placeOf(entry) ?? []);
  const start = first > 1 ? (entries.map(timeOf).find(Boolean) ?? clock) : undefined;
  const belongs = ({ at, id }: Fact) =>
    compare(at, start) >= 0 && (compare(at, clock) || id - last) <= 0;
  const isNear = (id: number) => near.some(({ fact }) => fact?.id === id);
  const arrivals = places.flatMap(({ fact }) => (fact && belongs(fact) ? [fact.id] : []));
  const far = await Promise.all(arrivals.filter((id) => !isNear(id)).map((id) => list(id, 1)));
  const views = new Map([...near, ...far.flat()].map((view) => [view.fact?.id, view]));

  let lines = entries
    .filter((entry) => !isSuperseded(entry))
    .map((entry) => ({ entry, at: timeOf(entry) }));
  for (const { fact, before } of places) {
    if (!fact) continue;
    lines = lines.filter(({ entry }) => entry.number !== fact.id);
    const entry = views.get(fact.id)?.trail[0];
    if (!entry || !belongs(fact)) continue;
    const place = lines.findIndex(
      (line) => line.entry.number === before || (line.at && compare(line.at, fact.at) > 0),
    );
    const after = lines.findLastIndex((line) => line.at);
    lines.splice(place < 0 ? after + 1 : place, 0, { entry, at: fact.at });
  }
  return lines.map(({ entry }) => {
    const view = views.get(entry.number);
    if (!view) return entry;
    const added = entry.event?.kind.case === "factAdded" ? " (Added later.)" : "";
    const mark = view.struck ? " (Struck out.)" : view.trail.length > 1 ? " (Corrected.)" : added;
    return { ...entry, text: view.text + mark };
  });
}

/** The game's time, if the entry says it and was recorded then. */
function timeOf({ event }: Entry): GameTime | undefined {
  const kind = event?.kind;
  if (kind?.case === "clockSet") return kind.value;
  return kind?.case === "factRecorded" ? kind.value.fact?.at : undefined;
}
