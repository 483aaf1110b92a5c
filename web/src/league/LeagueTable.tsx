import type { LeagueRow } from "#pb/league_views";
import { competitions } from "../api/clients";
import { insist } from "../api/insist";
import { download } from "../disputes/download";
import { count, listed, pointsTold } from "../game/words";
import { Act } from "../ui/controls";
import { Notice } from "../ui/notices";
import { Sentences } from "../verifier/Answer";
import { useLeague } from "./league";
import { NoGames, SeasonChoice } from "./parts";
import { AddGame } from "./tools/AddGame";
import { dayTold, ratingTold } from "./words";

const ASCII = /^[\r\n -~]*$/;

export const FIGURES = [
  { name: "games", label: "Games", short: "G", of: (row: LeagueRow) => `${row.games}` },
  { name: "wins", label: "Wins", short: "W", of: (row: LeagueRow) => `${row.wins}` },
  { name: "points", label: "Points", short: "Pts", of: (row: LeagueRow) => pointsTold(row.points) },
  {
    name: "rating",
    label: "Rating",
    short: "Rating",
    of: (row: LeagueRow) => ratingTold(row.rating),
  },
] as const;

export function LeagueTable() {
  const league = useLeague();
  const { table } = league;
  const unsettled = table.nights.filter((each) => each.provisional);
  async function save() {
    const asked = { ...league.scope, csv: true };
    const { csv } = await insist((options) => competitions.getLeagueTable(asked, options));
    const mark = ASCII.test(csv) ? "" : "\ufeff"; // Or Excel would not take it for UTF-8.
    download(`${[table.league, table.season].join(" ").trim()}.csv`, [mark, csv]);
  }
  return (
    <div class="page league-page">
      <div class="row spread league-bar">
        <SeasonChoice />
        {league.about.me && <AddGame />}
      </div>
      <section class="card" aria-label="Table">
        {table.members.length ? <Rows /> : <NoGames />}
      </section>
      {table.provisional && (
        <Notice tone="warning">
          * Provisional: the results of{" "}
          <a href={league.page(["games"])}>{listed(unsettled.map((each) => dayTold(each.date)))}</a>{" "}
          may yet change.
        </Notice>
      )}
      <section class="card">
        <h2>How it is worked out</h2>
        <p>
          It counts{" "}
          <a href={league.page(["games"])}>
            {count(table.games, "game")} on {count(table.nights.length, "night")}
          </a>
          . Each figure opens to its explanation.
        </p>
        <p class="muted">League points for a game: {table.scheme}</p>
        <p class="muted">{table.ratingMethod}</p>
        {table.notices.length > 0 && (
          <details>
            <summary>{count(table.notices.length, "note")} on its games</summary>
            <Sentences all={table.notices} />
          </details>
        )}
        <div class="row">
          <Act act={save}>Download as CSV</Act>
        </div>
      </section>
    </div>
  );
}

function Rows() {
  const league = useLeague();
  return (
    <table class="league-table">
      <thead>
        <tr>
          <th scope="col" class="number" aria-label="Place">
            #
          </th>
          <th scope="col">Member</th>
          {FIGURES.map(({ label, short }) => (
            <th key={label} scope="col" class="number" aria-label={label} data-short={short}>
              <span>{label}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {league.table.members.map((row) => (
          <tr key={row.memberId}>
            <td class="number muted">{row.place || "–"}</td>
            <th scope="row">
              <a href={league.memberPage(row.name)}>
                <bdi>{row.name}</bdi>
                {row.provisional && (
                  <span class="league-star" role="img" aria-label="provisional">
                    *
                  </span>
                )}
              </a>
            </th>
            {FIGURES.map(({ name, of }) => (
              <td key={name} class="number" data-figure={name}>
                <a href={league.memberPage(row.name, name)}>{of(row)}</a>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
