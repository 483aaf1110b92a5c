import "./league.css";
import { useEffect } from "preact/hooks";
import { Alerts } from "../alerts/Alert";
import { Warnings } from "../alerts/Warnings";
import { count } from "../game/words";
import { route } from "../route";
import { Masthead } from "../ui/Masthead";
import { Loading, Refused } from "../ui/notices";
import { History } from "./History";
import { LeagueTable } from "./LeagueTable";
import { LeagueContext, useLeague, useLeagueQuery } from "./league";
import { follow, linkTo } from "./links";
import { MemberPage } from "./MemberPage";
import { Nights } from "./Nights";
import { Organise } from "./tools/Organise";

const SCREENS = [
  { tab: "table", label: "Table", View: LeagueTable },
  { tab: "games", label: "Games", View: Nights },
  { tab: "history", label: "History", View: History },
  { tab: "organise", label: "Organise", View: Organise, isForOrganisers: true },
];

export function LeaguePage({ id, tab }: { id: string; tab?: string }) {
  const { query } = route.value;
  const link = query.get("link") ?? linkTo(id);
  const { value: league, refusal } = useLeagueQuery(id, link, query.get("season") ?? "");
  useEffect(() => {
    if (league) follow(id, league.about.me ? "" : league.access.link);
  }, [id, league]);
  if (league) {
    return (
      <LeagueContext.Provider value={league}>
        <Screens tab={tab} />
      </LeagueContext.Provider>
    );
  }
  return (
    <>
      <Masthead />
      <main class="page narrow">
        {refusal ? <Refused refusal={refusal} /> : <Loading />}
        {refusal && <p>An organiser of the league can give you a link to it.</p>}
      </main>
    </>
  );
}

function Screens({ tab }: { tab?: string }) {
  const league = useLeague();
  const { league: summary, me } = league.about;
  const screens = SCREENS.filter((each) => me || !each.isForOrganisers);
  const shown = screens.find((each) => each.tab === tab) ?? screens[0];
  const View = tab === "member" ? MemberPage : (shown?.View ?? LeagueTable);
  useEffect(() => {
    document.title = `${summary?.name} · Starledger`;
    return () => {
      document.title = "Starledger";
    };
  }, [summary?.name]);
  return (
    <>
      <Masthead>
        <div class="game-title">
          <h1>{summary?.name}</h1>
          <p>
            {count(summary?.members ?? 0, "member")} · {count(summary?.games ?? 0, "game")}
            {!me && " · read-only"}
          </p>
        </div>
        <nav class="tabs" aria-label="League">
          {screens.map((each) => (
            <a
              key={each.tab}
              href={league.page([each.tab])}
              aria-current={each === shown ? "page" : undefined}
            >
              {each.label}
            </a>
          ))}
        </nav>
      </Masthead>
      <main>
        <Alerts>
          <Warnings gameId={league.id} />
        </Alerts>
        <View />
      </main>
    </>
  );
}
