/** The addresses of a league's pages, and the read-only links that this browser has opened. */

import { recall, remember, rememberedKeys } from "../api/storage";
import { link, type Parameters } from "../route";

const FOLLOWED = "league.";

/** The command line prints these two forms as well. */
export function leagueLink(id: string, code = "", path: string[] = [], more?: Parameters): string {
  return link(["league", id, ...path], { ...more, link: code || undefined });
}

export function invitationLink(code: string): string {
  return link(["leagues", "join", code]);
}

export interface Followed {
  leagueId: string;
  link: string;
}

export function linkTo(leagueId: string): string {
  return recall(FOLLOWED + leagueId);
}

/** With no code, the league is forgotten. */
export function follow(leagueId: string, code: string): void {
  remember(FOLLOWED + leagueId, code);
}

export function followed(): Followed[] {
  return rememberedKeys(FOLLOWED).map((key) => ({
    leagueId: key.slice(FOLLOWED.length),
    link: recall(key),
  }));
}
