/** A league as this visitor sees it now. */

import { toJsonString } from "@bufbuild/protobuf";
import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { GetLeagueResponse } from "#pb/competition_service";
import type { Member, Season } from "#pb/league";
import { type LeagueTable, LeagueTableSchema } from "#pb/league_views";
import { competitions } from "../api/clients";
import { type Query, useQuery } from "../api/hooks";
import { Refusal } from "../api/refusal";
import type { Parameters } from "../route";
import { changes } from "./commands";
import { leagueLink } from "./links";

export const ALL_TIME = "all";

/** A correction in any of its games can change a league, and no stream tells of that. */
const REFRESH_MS = 15_000;

export class League {
  /** It differs whenever the league or its table does. */
  readonly edition: string;

  constructor(
    readonly id: string,
    private readonly link: string,
    readonly about: GetLeagueResponse,
    readonly table: LeagueTable,
    /** Absent for all time. */
    readonly season?: Season,
  ) {
    this.edition = about.signedHead?.head?.hash + toJsonString(LeagueTableSchema, table);
  }

  /** What every read of it says. */
  get access() {
    return { leagueId: this.id, link: this.link };
  }

  /** The same, for a read that goes by season. */
  get scope() {
    return { ...this.access, season: this.table.season };
  }

  /** Those who have not been merged into others. */
  get members(): Member[] {
    return this.about.members.filter((each) => !each.mergedInto);
  }

  /** The address of one of its pages, for the same season or else for whichever is latest. */
  page(path: string[], more?: Parameters): string {
    const isLatest = this.season === this.about.seasons.at(-1);
    const season = isLatest ? undefined : (this.season?.id ?? ALL_TIME);
    return leagueLink(this.id, this.link, path, { season, ...more });
  }

  memberPage(name: string, figure?: string): string {
    const member = this.members.find((each) => each.name === name);
    return this.page(["member", String(member?.id)], { figure });
  }
}

/** `season` is an id, or `ALL_TIME`. Anything else is the latest. */
export function useLeagueQuery(leagueId: string, link = "", season = ""): Query<League> {
  return useQuery(
    async (options) => {
      const about = await competitions.getLeague({ leagueId, link }, options);
      const named = about.seasons.find((each) => String(each.id) === season);
      const shown = season === ALL_TIME ? undefined : (named ?? about.seasons.at(-1));
      const asked = { leagueId, link, season: shown?.name };
      const { table } = await competitions.getLeagueTable(asked, options);
      if (!table) throw new Refusal("The server sent no table.");
      return new League(leagueId, link, about, table, shown);
    },
    [leagueId, link, season, changes.value, useRefreshes()],
  );
}

function useRefreshes(): number {
  const [refreshes, setRefreshes] = useState(0);
  useEffect(() => {
    const refresh = () => document.hidden || setRefreshes((last) => last + 1);
    const timer = setInterval(refresh, REFRESH_MS);
    document.addEventListener("visibilitychange", refresh);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", refresh);
    };
  }, []);
  return refreshes;
}

export const LeagueContext = createContext<League | undefined>(undefined);

export function useLeague(): League {
  const league = useContext(LeagueContext);
  if (!league) throw new Error("This is only for a league's pages.");
  return league;
}
