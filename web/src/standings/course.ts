/** How the totals moved and where turns begin: read once, and then extended from the stream. */

import { create } from "@bufbuild/protobuf";
import { useEffect } from "preact/hooks";
import { type GameTime, GameTimeSchema } from "#pb/clock";
import type { GetTimelineResponse } from "#pb/game_service";
import type { Entry } from "#pb/views";
import { games } from "../api/clients";
import { useQuery } from "../api/hooks";
import type { Refusal } from "../api/refusal";
import { type Session, useSession } from "../game/session";

export interface Score {
  event: number;
  clock?: GameTime;
  /** Near enough to draw. Exact totals come with the standings. */
  totals: ReadonlyMap<string, number>;
}

export interface Course {
  events: number;
  scores: readonly Score[];
  turns: readonly { turn: number; event: number }[];
  clock?: GameTime;
}

const courses = new WeakMap<Session, Course>();

export function useCourse(): { course?: Course; refusal?: Refusal } {
  const session = useSession();
  const recent = session.recent.value;
  const known = courses.get(session);
  const first = recent[0]?.number ?? 0;
  // Totals go by name, so they are read again when the names change.
  const recast = recent.findLast(({ kind }) => ["player-renamed", "player-removed"].includes(kind));
  const isBehind = !known || first > known.events + 1 || (recast?.number ?? 0) > known.events;
  const course = known && !isBehind ? recent.reduce(extended, known) : known;
  useEffect(() => {
    if (course && course.events > (courses.get(session)?.events ?? 0)) courses.set(session, course);
  }, [session, course]);
  const { refusal } = useQuery(
    isBehind
      ? async (options) => {
          const { clock } = session.state.game;
          const timeline = await games.getTimeline({ gameId: session.id }, options);
          courses.set(session, { ...courseOf(timeline), clock });
        }
      : undefined,
    [known?.events],
  );
  return { course, refusal };
}

function courseOf({ events, scores, turns }: GetTimelineResponse): Course {
  const numbers = (totals: Record<string, string>) =>
    new Map(Object.entries(totals).map(([player, total]) => [player, Number(total)]));
  return {
    events,
    turns,
    scores: scores.map((each) => ({ ...each, totals: numbers(each.totals) })),
  };
}

function extended(course: Course, { number, event }: Entry): Course {
  if (number <= course.events) return course;
  const next = { ...course, events: number };
  const kind = event?.kind;
  if (kind?.case === "pointsAwarded") {
    const { player, points } = kind.value;
    const last = course.scores.at(-1);
    const totals = new Map(last?.totals);
    totals.set(player, (totals.get(player) ?? 0) + Number(points));
    // A run of awards is one step, since half a correction never held.
    const earlier = last?.event === number - 1 ? course.scores.slice(0, -1) : course.scores;
    next.scores = [...earlier, { event: number, clock: course.clock, totals }];
  } else if (kind?.case === "clockSet" || kind?.case === "factRecorded") {
    next.clock = create(
      GameTimeSchema,
      kind.case === "clockSet" ? kind.value : kind.value.fact?.at,
    );
    if (next.clock.turn > (course.turns.at(-1)?.turn ?? 1)) {
      next.turns = [...course.turns, { turn: next.clock.turn, event: number }];
    }
  }
  return next;
}
