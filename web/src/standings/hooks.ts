import type { AwardView, Entry, Standings } from "#pb/views";
import { allEvents, games } from "../api/clients";
import { type Query, useQuery } from "../api/hooks";
import { useSession } from "../game/session";
import type { Course } from "./course";

/** The standings now. They are read again only when something that they show has changed. */
export function useStandings(): Query<Standings | undefined> {
  const session = useSession();
  const { players, stage, openDisputes, events } = session.state.game;
  const summary = players.map(({ name, total, side, left }) => [name, total, side, left]);
  return useQuery(
    async (options) => (await games.getStandings({ gameId: session.id }, options)).standings,
    [JSON.stringify(summary), stage, openDisputes.length && events],
  );
}

export type Paid = Pick<AwardView, "event" | "award">;

const LONGEST_RUN = 12;

/** Newest first. Those from before the latest lines are looked up where the totals moved. */
export function useLatestAwards(course: Course | undefined, most: number): Paid[] {
  const session = useSession();
  const recent = session.recent.value;
  const fresh = awardsIn(recent);
  const first = recent[0]?.number ?? 0;
  const older = course?.scores.map((each) => each.event).filter((event) => event < first) ?? [];
  const places = fresh.length < most ? older.slice(-most) : [];
  const { value: found = [] } = useQuery(
    places.length
      ? async (options) => {
          const pages = places.map((until, place) => {
            const after = Math.max(until - LONGEST_RUN, places[place - 1] ?? 0);
            const asked = { gameId: session.id, after, until, kinds: ["award"] };
            return allEvents(asked, options);
          });
          return awardsIn((await Promise.all(pages)).flat());
        }
      : undefined,
    [places.join()],
  );
  return [...found.filter((each) => each.event < first), ...fresh].slice(-most).reverse();
}

function awardsIn(entries: readonly Entry[]): Paid[] {
  return entries.flatMap(({ number, event }) =>
    event?.kind.case === "pointsAwarded" ? [{ event: number, award: event.kind.value }] : [],
  );
}
