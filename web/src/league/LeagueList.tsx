import type { CallOptions } from "@connectrpc/connect";
import type { LeagueSummary } from "#pb/league_views";
import { allPages, competitions, league } from "../api/clients";
import { useQuery } from "../api/hooks";
import { Refusal } from "../api/refusal";
import { count } from "../game/words";
import { Refused } from "../ui/notices";
import { type Followed, followed, leagueLink } from "./links";

interface Listed {
  summary: LeagueSummary;
  link?: string;
  tag: string;
}

export function organised(options: CallOptions): Promise<LeagueSummary[]> {
  return allPages(
    (paging) => competitions.listLeagues(paging, options),
    (page) => page.leagues,
  );
}

/** Nothing, if the link has been revoked. */
async function opened(access: Followed, tag: string, options: CallOptions): Promise<Listed[]> {
  try {
    const { league: summary } = await competitions.getLeague(access, options);
    return summary ? [{ summary, link: access.link, tag }] : [];
  } catch (error) {
    if (Refusal.from(error).isPassing) throw error;
    return [];
  }
}

async function known(options: CallOptions): Promise<Listed[]> {
  const [own, server] = await Promise.all([organised(options), league.getServer({}, options)]);
  const sample = { leagueId: server.sampleLeague, link: server.sampleLink };
  const others = await Promise.all([
    sample.leagueId ? opened(sample, "Sample", options) : [],
    ...followed().map((each) => opened(each, "Read-only", options)),
  ]);
  const all = [...own.map((summary) => ({ summary, tag: "Organiser" })), ...others.flat()];
  const ids = all.map((each) => each.summary.leagueId);
  return all.filter((each, place) => ids.indexOf(each.summary.leagueId) === place);
}

/** Those that the visitor organises or has had a link to, and the sample. With none, nothing. */
export function LeagueList() {
  const { value: leagues, refusal } = useQuery(known, []);
  if (!leagues?.length) return <Refused refusal={refusal} />;
  return (
    <section class="card" aria-label="Your leagues">
      <h2>Your leagues</h2>
      <ul class="home-games">
        {leagues.map(({ summary, link, tag }) => (
          <li key={summary.leagueId}>
            <a href={leagueLink(summary.leagueId, link)}>
              <span class="home-summary">
                <span class="row">
                  <strong>
                    <bdi>{summary.name}</bdi>
                  </strong>
                  <span class="tag">{tag}</span>
                </span>
                <small>
                  {count(summary.members, "member")} · {count(summary.games, "game")}
                </small>
              </span>
              <span class="home-verb">Table</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
