import type { Member } from "#pb/league";
import type { LeagueRow, MemberGame } from "#pb/league_views";
import { allPages, competitions } from "../api/clients";
import { useQuery } from "../api/hooks";
import { listed, pointsTold } from "../game/words";
import { route } from "../route";
import { Empty, Loading, Notice, Refused } from "../ui/notices";
import { FIGURES } from "./LeagueTable";
import { useLeague } from "./league";
import { GameNotices, GameTitle, Provisional, SeasonChoice } from "./parts";
import { RatingChart } from "./RatingChart";
import { dayTold, ratingTold } from "./words";

type Figure = (typeof FIGURES)[number]["name"];

/** One member's line of the table, with each figure explained game by game. */
export function MemberPage() {
  const league = useLeague();
  const withId = (id?: number) => league.about.members.find((each) => each.id === id);
  let member = withId(Number(route.value.path[3]));
  while (member?.mergedInto) member = withId(member.mergedInto);
  return (
    <div class="page league-page">
      {member ? (
        <MemberRecord key={member.id} member={member} />
      ) : (
        <Notice>This league has no such member.</Notice>
      )}
    </div>
  );
}

function MemberRecord({ member }: { member: Member }) {
  const league = useLeague();
  const figure = FIGURES.find(({ name }) => name === route.value.query.get("figure")) ?? FIGURES[3];
  const { value, refusal } = useQuery(
    async (options) => {
      const pages = await allPages(
        (paging) =>
          competitions.explainMember({ ...league.scope, member: member.name, ...paging }, options),
        (page) => [page],
      );
      return { row: pages[0]?.row, games: pages.flatMap((page) => page.games) };
    },
    [league.edition],
  );
  if (!value?.row) return refusal ? <Refused refusal={refusal} /> : <Loading />;
  const { row, games } = value;
  const shown = games.filter(({ game, player }) =>
    figure.name === "wins" ? game?.counts && player?.result?.won : true,
  );
  const method = {
    points: `For each game: ${league.table.scheme}`,
    rating: league.table.ratingMethod,
  };
  return (
    <>
      <div class="row spread league-bar">
        <Heading {...{ member, row }} />
        {league.about.seasons.length > 0 && <SeasonChoice />}
      </div>
      <nav class="league-figures" aria-label="Figures">
        {FIGURES.map((each) => (
          <a
            key={each.name}
            href={league.memberPage(member.name, each.name)}
            aria-current={each === figure ? "true" : undefined}
          >
            <small>{each.label}</small> <b>{each.of(row)}</b>
          </a>
        ))}
      </nav>
      {figure.name === "rating" && <RatingChart games={games} />}
      <section class="card" aria-label="Explanation">
        <h3>{figure.label}, game by game</h3>
        {(figure.name === "points" || figure.name === "rating") && (
          <p class="muted">{method[figure.name]}</p>
        )}
        {!shown.length && <Empty>None yet.</Empty>}
        <ol class="league-list">
          {shown.map((each) => (
            <Line key={each.game?.gameId} figure={figure.name} part={each} />
          ))}
        </ol>
      </section>
    </>
  );
}

function Heading({ member, row }: { member: Member; row: LeagueRow }) {
  const { table } = useLeague();
  const facts = [
    row.place > 0 && `Place ${row.place} of ${table.members.filter((each) => each.place).length}`,
    member.formerNames.length > 0 && `Formerly ${listed(member.formerNames)}`,
  ];
  return (
    <div class="league-lines">
      <h2 class="row">
        <bdi>{member.name}</bdi>
        {row.provisional && <Provisional />}
      </h2>
      <small>{facts.filter(Boolean).join(" · ")}</small>
    </div>
  );
}

function Line({ figure, part }: { figure: Figure; part: MemberGame }) {
  const { game, player, runningPoints } = part;
  if (!game || !player?.result) return null;
  const { result, before, after } = player;
  const outcome = [
    dayTold(game.date),
    result.name !== player.member && `as ${result.name}`,
    result.place ? `place ${result.place}, scoring ${pointsTold(result.total)}` : "looked on",
    result.won && "won",
  ];
  return (
    <li>
      <div class="league-lines">
        <GameTitle game={game} />
        <small>{outcome.filter(Boolean).join(" · ")}</small>
        {figure === "points" && <span>{player.arithmetic}</span>}
        {figure === "rating" && before && after && (
          <span>
            From {ratingTold(before.value)} to {ratingTold(after.value)}, with mu{" "}
            {ratingTold(after.mu)} and sigma {ratingTold(after.sigma)}
          </span>
        )}
        <GameNotices game={game} />
      </div>
      {figure === "points" && player.points && (
        <span class="league-lines number">
          <b>{pointsTold(runningPoints)}</b>
          <small>so far</small>
        </span>
      )}
      {figure === "rating" && after && <b class="number">{ratingTold(after.value)}</b>}
    </li>
  );
}
