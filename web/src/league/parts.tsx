/** What several of a league's pages show. */

import type { LeagueGame } from "#pb/league_views";
import { gameLink } from "../game/links";
import { go, route } from "../route";
import { Select } from "../ui/controls";
import { Empty } from "../ui/notices";
import { ALL_TIME, useLeague } from "./league";

/** The same page, for another season. */
export function SeasonChoice() {
  const league = useLeague();
  const { path, query } = route.value;
  const seasons = league.about.seasons.map(({ id, name }) => ({ value: `${id}`, label: name }));
  if (!seasons.length) return <h2>All time</h2>;
  const figure = query.get("figure") ?? undefined;
  return (
    <Select
      label="Season"
      options={[...seasons.reverse(), { value: ALL_TIME, label: "All time" }]}
      value={`${league.season?.id ?? ALL_TIME}`}
      onChange={(season) => go(league.page(path.slice(2), { season, figure }), { replace: true })}
    />
  );
}

export function NoGames() {
  const league = useLeague();
  if (!league.season || !league.about.league?.games) return <Empty>No games yet.</Empty>;
  return (
    <Empty>
      No games in this season yet.{" "}
      <a href={league.page(route.value.path.slice(2), { season: ALL_TIME })}>See all time</a>
    </Empty>
  );
}

export function Provisional() {
  return <span class="tag league-provisional">Provisional</span>;
}

/** Its title and whatever sets it apart. A read-only link cannot open a private game's page. */
export function GameTitle({ game }: { game: LeagueGame }) {
  const title = <bdi>{game.title}</bdi>;
  const { me } = useLeague().about;
  const isShut = game.hidden || (game.private && !me);
  return (
    <span class="row league-title">
      <strong>{isShut ? title : <a href={gameLink(game.gameId)}>{title}</a>}</strong>
      {game.voidReason && <span class="tag">Void</span>}
      {game.provisional && <Provisional />}
      {game.hidden && <span class="tag">Hidden</span>}
      {game.private && !game.hidden && <span class="tag">Private</span>}
    </span>
  );
}

export function GameNotices({ game }: { game: LeagueGame }) {
  return (
    <>
      {game.voidReason && (
        <small>
          Void: <bdi>{game.voidReason}</bdi>
        </small>
      )}
      {game.notices.map((each) => (
        <small key={each}>{each}</small>
      ))}
    </>
  );
}
