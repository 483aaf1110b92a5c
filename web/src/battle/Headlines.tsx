import "./score.css";
import type { GameTime } from "#pb/clock";
import type { Entry, GameSummary } from "#pb/views";
import { allEvents } from "../api/clients";
import { useQuery } from "../api/hooks";
import { useSession } from "../game/session";
import { signed } from "../game/words";
import { ALARMING, alarmsIn } from "../hex/alarms";
import { sceneOf } from "../hex/scene";
import { timed } from "../log/lines";

const MOST = 3;
const ALARM_IMPULSES = 8;
const EVENTS_SEARCHED = 3000;

/** What has befallen ships in the last turn of play, with its points. It leaves by itself. */
export function Headlines({ seat }: { seat?: string }) {
  const session = useSession();
  const { clock, events, players, turnLength } = session.state.game;
  const kinds = session.state.scenario.forms
    .filter((form) => form.headline)
    .map((form) => form.name.replaceAll("_", "-"));
  const latest = session.recent.value.findLast(({ kind }) => kinds.includes(kind))?.number;
  // After a long pass, the latest lines may not reach back far enough.
  const { value: entries = [] } = useQuery(
    (options) => {
      const after = Math.max(events - EVENTS_SEARCHED, 0);
      return allEvents({ gameId: session.id, after, kinds: [...kinds, "award"] }, options);
    },
    [latest, clock?.turn, players.map((each) => each.total).join()],
  );
  const isFresh = (entry: Entry) => ageOf(entry, session.state.game) <= (turnLength || 1);
  const news = entries.filter((each) => kinds.includes(each.kind) && isFresh(each));
  return (
    <div class="headlines" role="log" aria-label="News">
      {seat !== undefined && session.state.scenario.system === "hex" && <Alarms seat={seat} />}
      {news.slice(-MOST).map((entry) => (
        <p key={entry.number}>
          {timed(entry.text).words} <b>{pointsFor(entry, entries)}</b>
        </p>
      ))}
    </div>
  );
}

/** A pass does not stop just to tell these, so they stay until it must have stopped for a course. */
function Alarms({ seat }: { seat: string }) {
  const session = useSession();
  const { board, game } = session.state;
  const latest = session.recent.value.findLast(({ kind }) => ALARMING.includes(kind))?.number;
  const { value: entries = [] } = useQuery(
    (options) => {
      const after = Math.max(game.events - EVENTS_SEARCHED, 0);
      return allEvents({ gameId: session.id, after, kinds: ALARMING }, options);
    },
    [latest, game.clock?.turn],
  );
  const fresh = entries.filter((each) => ageOf(each, game) <= ALARM_IMPULSES);
  const alarms = board && fresh.length ? alarmsIn(fresh, sceneOf(board), seat) : [];
  return alarms.length ? <p class="alarms">{alarms.join(" ")}</p> : null;
}

/** In impulses, or in turns if the game has none. */
function ageOf({ event }: Entry, { clock, turnLength }: GameSummary): number {
  const count = (time?: GameTime) =>
    (time?.turn ?? 0) * (turnLength || 1) + (turnLength ? (time?.impulse ?? 0) : 0);
  return count(clock) - count(event?.at);
}

function pointsFor(fact: Entry, entries: readonly Entry[]): string {
  const awards = entries.flatMap(({ event }) =>
    event?.kind.case === "pointsAwarded" && event.kind.value.fact === fact.number
      ? event.kind.value
      : [],
  );
  const told = awards.map(({ player, points, working }) => {
    const bonus = working.case === "toughGuy" ? "Tough-Guy bonus" : "";
    const title = working.case === "custom" ? working.value.title : bonus;
    return `${player} ${signed(points)} ${title}`.trim();
  });
  return told.join(", ");
}
