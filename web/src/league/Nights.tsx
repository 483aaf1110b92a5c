import type { LeagueGame } from "#pb/league_views";
import { competitions } from "../api/clients";
import { pointsTold } from "../game/words";
import { usePages } from "../home/hooks";
import { grouped } from "../lists";
import { Act } from "../ui/controls";
import { Loading, Refused } from "../ui/notices";
import { useLeague } from "./league";
import { GameNotices, GameTitle, NoGames, Provisional, SeasonChoice } from "./parts";
import { AddGame } from "./tools/AddGame";
import { GameTools } from "./tools/GameTools";
import { dayTold } from "./words";

const PAGE_SIZE = 30;

/** The games, by the day on which they were played, latest first. */
export function Nights() {
  const league = useLeague();
  const { items, refusal, more } = usePages(
    async (pageToken, options) => {
      const asked = { ...league.scope, newestFirst: true, pageToken, pageSize: PAGE_SIZE };
      const page = await competitions.listLeagueGames(asked, options);
      return { items: page.games, nextPageToken: page.nextPageToken };
    },
    [league.edition],
  );
  return (
    <div class="page league-page">
      <div class="row spread league-bar">
        <SeasonChoice />
        {league.about.me && <AddGame />}
      </div>
      {!items && (refusal ? <Refused refusal={refusal} /> : <Loading />)}
      {items?.length === 0 && <NoGames />}
      {grouped(items ?? [], (game) => game.date).map(([date, games]) => (
        <section key={date} class="stack">
          <h2 class="row">
            {dayTold(date, "full")}
            {league.table.nights.find((each) => each.date === date)?.provisional && <Provisional />}
          </h2>
          {games.map((game) => (
            <Game key={game.gameId} game={game} />
          ))}
        </section>
      ))}
      {more && <Act act={more}>Show earlier games</Act>}
    </div>
  );
}

function Game({ game }: { game: LeagueGame }) {
  const league = useLeague();
  return (
    <article class="card" aria-label={game.title}>
      <div class="league-lines">
        <GameTitle game={game} />
        {!league.season && game.season && (
          <small>
            <bdi>{game.season}</bdi>
          </small>
        )}
        <GameNotices game={game} />
      </div>
      <table class="league-table">
        <thead>
          <tr>
            <th scope="col" class="number" aria-label="Place">
              #
            </th>
            <th scope="col">Player</th>
            <th scope="col" class="number">
              Score
            </th>
            <th scope="col" class="number">
              League points
            </th>
          </tr>
        </thead>
        <tbody>
          {game.players.map(({ result, member, points }) => {
            const remarks = [
              member
                ? member !== result?.name && `as ${result?.name}`
                : result?.bot
                  ? "bot"
                  : "guest",
              result?.side !== result?.name && result?.side,
              result?.won && "won",
            ];
            const name = (
              <span>
                <bdi>{member || result?.name}</bdi>{" "}
                <small>
                  <bdi>{remarks.filter(Boolean).join(" · ")}</bdi>
                </small>
              </span>
            );
            return (
              <tr key={result?.name}>
                <td class="number muted">{result?.place || "–"}</td>
                <th scope="row">
                  {member ? <a href={league.memberPage(member)}>{name}</a> : name}
                </th>
                <td class="number">{pointsTold(result?.total ?? "")}</td>
                <td class="number" data-figure="points">
                  {points ? (
                    <a href={league.memberPage(member, "points")}>{pointsTold(points)}</a>
                  ) : (
                    "–"
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {league.about.me && <GameTools game={game} />}
    </article>
  );
}
