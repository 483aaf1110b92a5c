import "./standings.css";
import { useState } from "preact/hooks";
import { disputesLink, eventLink } from "../game/links";
import { Player } from "../game/players";
import { useSession } from "../game/session";
import { clockTold, count, isOver, signed } from "../game/words";
import { victoryTold } from "../rules/readings";
import { Empty, Loading, Refused } from "../ui/notices";
import { type Course, useCourse } from "./course";
import { ExplanationDialog } from "./Explanation";
import { useLatestAwards, useStandings } from "./hooks";
import { Ranks } from "./Ranks";
import { ScoreChart } from "./ScoreChart";
import { resultTold } from "./words";

const LATEST_AWARDS = 4;

export function Standings() {
  const { id, state } = useSession();
  const { game, scenario } = state;
  const victory = victoryTold(scenario.victory);
  const { value: standings, refusal } = useStandings();
  const { course, refusal: chartRefusal } = useCourse();
  const { players, sides } = standings ?? game;
  const disputes = game.openDisputes.length;
  const lines = players.length + sides.filter((side) => side.players.length > 1).length * 2;
  const longest = (texts: string[]) => Math.max(1, ...texts.map((text) => text.length));
  const letters =
    longest(players.map((each) => each.name)) + longest(players.map((each) => each.total));
  return (
    <div class="standings" style={{ "--lines": lines, "--letters": letters }}>
      <section class="card standings-ranks">
        <h2 aria-live="polite">
          {standings && isOver(standings.stage) ? resultTold(standings) : clockTold(game.clock)}
        </h2>
        {victory && <small>{victory}</small>}
        {disputes > 0 && (
          <p class="notice warning">
            Provisional: <a href={disputesLink(id)}>{count(disputes, "open dispute")}</a>
          </p>
        )}
        {game.reopened > 0 && (
          <p class="notice">
            This game had ended, and <a href={eventLink(id, game.reopened)}>was reopened</a>.
          </p>
        )}
        <Refused refusal={refusal} />
        <Ranks players={players} sides={sides} />
      </section>
      <section class="card standings-chart">
        <h2>Score over time</h2>
        <Refused refusal={chartRefusal} />
        {!course ? (
          !chartRefusal && <Loading />
        ) : course.scores.length ? (
          <ScoreChart course={course} />
        ) : (
          <Empty>The chart begins with the first points.</Empty>
        )}
      </section>
      <LatestAwards course={course} />
    </div>
  );
}

function LatestAwards({ course }: { course?: Course }) {
  const awards = useLatestAwards(course, LATEST_AWARDS);
  const [explained, setExplained] = useState<number>();
  if (awards.length === 0) return null;
  return (
    <section class="card standings-awards" aria-label="Latest awards">
      <h2>Latest awards</h2>
      <ol>
        {awards.map(({ event, award }) => (
          <li key={event}>
            <button type="button" onClick={() => setExplained(event)}>
              <strong>{signed(award?.points ?? "0")}</strong> <Player name={award?.player ?? ""} />{" "}
              <span class="muted">
                {[
                  award?.revision && "Corrected",
                  award?.working.case === "custom" && award.working.value.title,
                  award?.ship,
                  clockTold(award?.at),
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
            </button>
          </li>
        ))}
      </ol>
      {explained && (
        <ExplanationDialog about={{ event: explained }} onClose={() => setExplained(undefined)} />
      )}
    </section>
  );
}
