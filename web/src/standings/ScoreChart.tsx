import { useState } from "preact/hooks";
import { eventLink } from "../game/links";
import { type Contender, firstPlayer, useLiveries } from "../game/players";
import { useSession } from "../game/session";
import { clockTold, shortened } from "../game/words";
import { go } from "../route";
import { useSize } from "../ui/useSize";
import { spaced, spread, ticks } from "./axes";
import type { Course, Score } from "./course";

const MOST_LINES = 8;
const LONGEST_LABEL = 10;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, PageUp: -10, PageDown: 10 };

const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const exact = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });

function totalOf(score: Score | undefined, { players }: Contender): number {
  return players.reduce((sum, player) => sum + (score?.totals.get(player) ?? 0), 0);
}

/** The leaders' totals, event by event. It is a link to the replay, at the point picked on it. */
export function ScoreChart({ course }: { course: Course }) {
  const { id, state } = useSession();
  const { players, sides } = state.game;
  const all: Contender[] = sides.length
    ? sides
    : players.map(({ name }) => ({ name, players: [name] }));
  const liveryOf = useLiveries();
  const [frame, { width, height, em }] = useSize<HTMLAnchorElement>();
  const [picked, setPicked] = useState<number>();
  const { scores, events } = course;
  const last = scores.at(-1);
  const shown = all.slice(0, MOST_LINES).sort((a, b) => totalOf(last, b) - totalOf(last, a));

  const totals = scores.flatMap((score) => shown.map((line) => totalOf(score, line)));
  const [least, most] = [1.05 * Math.min(0, ...totals), 1.05 * Math.max(1, ...totals)];
  const levels = ticks(least, most, 7);
  const letters = Math.max(...shown.map((line) => [...shortened(line.name, LONGEST_LABEL)].length));
  const [left, right] = [2.9 * em, width - (2 + 0.62 * letters) * em];
  const [top, bottom] = [0.8 * em, height - 1.8 * em];
  const x = (event: number) => left + ((right - left) * (event - 1)) / Math.max(events - 1, 1);
  const y = (total: number) => bottom - ((bottom - top) * (total - least)) / (most - least);
  const ends = shown.map((line) => y(totalOf(last, line)));
  const labels = spread(ends, 1.25 * em, bottom);
  const cursor = picked === undefined ? undefined : scores[picked];

  function nearest(event: MouseEvent): number {
    const across = event.clientX - (frame.current?.getBoundingClientRect().left ?? 0);
    const distances = scores.map((score) => Math.abs(x(score.event) - across));
    return distances.indexOf(Math.min(...distances));
  }

  return (
    <>
      <a
        ref={frame}
        class="score-chart"
        href={eventLink(id, (cursor ?? last)?.event ?? 1)}
        onPointerMove={(event) => setPicked(nearest(event))}
        onPointerLeave={() => setPicked(undefined)}
        onBlur={() => setPicked(undefined)}
        onKeyDown={(event) => {
          const step = event.altKey ? undefined : STEPS[event.key];
          if (!step) return;
          event.preventDefault();
          setPicked(Math.max(0, Math.min(scores.length - 1, (picked ?? scores.length) + step)));
        }}
        onClick={(event) => {
          if (event.detail === 0 || event.ctrlKey || event.metaKey) return;
          event.preventDefault();
          go(eventLink(id, scores[nearest(event)]?.event ?? 1));
        }}
      >
        <span class="unseen">
          Score over time. Arrow keys pick a point, and Enter opens it in the replay.
        </span>
        <svg aria-hidden="true">
          {levels.map((level) => (
            <g key={level} class="score-axis">
              <path d={`M${left} ${y(level)}H${right}`} />
              <text x={left - 0.4 * em} y={y(level)} text-anchor="end">
                {short.format(level)}
              </text>
            </g>
          ))}
          {spaced(course.turns, (each) => x(each.event), 3.4 * em).map(({ turn, event }) => (
            <g key={turn} class="score-axis">
              <path d={`M${x(event)} ${top}V${bottom + 0.4 * em}`} />
              <text x={x(event)} y={bottom + 1.1 * em} text-anchor="middle">
                {turn === 1 ? "Turn 1" : turn}
              </text>
            </g>
          ))}
          {cursor && <path class="score-cursor" d={`M${x(cursor.event)} ${top}V${bottom}`} />}
          {shown.map((line, rank) => {
            const { colour, shape } = liveryOf(firstPlayer(line));
            const moves = scores.filter(
              (score, place) => totalOf(score, line) !== totalOf(scores[place - 1], line),
            );
            const steps = moves.map((each) => `H${x(each.event)}V${y(totalOf(each, line))}`);
            const mark = (across: number, down = 0) => (
              <path d={shape} transform={`translate(${across} ${down}) scale(${0.4 * em})`} />
            );
            return (
              <g key={line.name} class="score-line" style={{ color: colour }}>
                <path d={`M${left} ${y(0)}${steps.join("")}H${right}`} />
                <path
                  class="score-leader"
                  d={`M${right} ${ends[rank]}L${right + em} ${labels[rank]}`}
                />
                {spaced(moves, (each) => x(each.event), 2.5 * em).map((each) =>
                  mark(x(each.event), y(totalOf(each, line))),
                )}
                {mark(right + em, labels[rank])}
                <text x={right + 1.7 * em} y={labels[rank]}>
                  {shortened(line.name, LONGEST_LABEL)}
                </text>
              </g>
            );
          })}
        </svg>
      </a>
      <p class="score-readout muted" aria-live="polite">
        {cursor
          ? [
              clockTold(cursor.clock),
              ...shown.map(
                (each) =>
                  `${shortened(each.name, LONGEST_LABEL)} ${exact.format(totalOf(cursor, each))}`,
              ),
            ].join(" · ")
          : `${all.length > MOST_LINES ? `The top ${MOST_LINES}. ` : ""}Pick a point to replay it.`}
      </p>
    </>
  );
}
