import type { MemberGame } from "#pb/league_views";
import { gameLink } from "../game/links";
import { count, pointsTold } from "../game/words";
import { spaced, ticks } from "../standings/axes";
import { useSize } from "../ui/useSize";
import { dayTold, ratingTold } from "./words";

interface Point {
  rating: number;
  /** After which it was reached. Absent at the start. */
  game?: MemberGame["game"];
}

export function RatingChart({ games }: { games: MemberGame[] }) {
  const points = games.flatMap(({ game, player }) =>
    player?.after ? [{ game, rating: player.after.value }] : [],
  );
  const start = games.find((each) => each.player?.before)?.player?.before;
  if (!start) return null;
  return (
    <section class="card">
      <h3>Rating over time</h3>
      <Plot points={[{ rating: start.value }, ...points]} />
    </section>
  );
}

function Plot({ points }: { points: Point[] }) {
  const [frame, { width, height, em }] = useSize<HTMLDivElement>();
  const ratings = points.map((each) => each.rating);
  const [least, most] = [Math.min(...ratings) - 1, Math.max(...ratings) + 1];
  const [left, right, top, bottom] = [2.4 * em, width - 2.8 * em, 0.5 * em, height - 1.8 * em];
  const y = (rating: number) => bottom - ((bottom - top) * (rating - least)) / (most - least);
  const placed = points.map((point, place) => ({
    ...point,
    x: left + ((right - left) * place) / (points.length - 1),
  }));
  const nights = placed.filter((each, place) => each.game?.date !== placed[place - 1]?.game?.date);
  const [from, to] = [ratingTold(ratings[0] ?? 0), ratingTold(ratings.at(-1) ?? 0)];
  return (
    <div ref={frame} class="league-chart">
      <svg aria-label={`From ${from} to ${to} in ${count(points.length - 1, "game")}`}>
        {ticks(least, most, 6).map((level) => (
          <g key={level} class="score-axis">
            <path d={`M${left} ${y(level)}H${right}`} />
            <text x={left - 0.5 * em} y={y(level)} text-anchor="end">
              {pointsTold(`${level}`)}
            </text>
          </g>
        ))}
        {spaced(nights, (each) => each.x, 6 * em).map(({ game, x }) => (
          <g key={x} class="score-axis">
            <path d={`M${x} ${top}V${bottom + 0.4 * em}`} />
            <text x={x} y={bottom + 1.1 * em} text-anchor="middle">
              {dayTold(game?.date ?? "")}
            </text>
          </g>
        ))}
        <polyline points={placed.map((each) => `${each.x},${y(each.rating)}`).join(" ")} />
        {spaced(placed, (each) => each.x, em).map(
          ({ game, rating, x }) =>
            game && (
              <a key={x} href={game.hidden ? undefined : gameLink(game.gameId)}>
                <title>{`${game.title}: ${ratingTold(rating)}`}</title>
                <circle cx={x} cy={y(rating)} r={0.35 * em} />
              </a>
            ),
        )}
      </svg>
    </div>
  );
}
