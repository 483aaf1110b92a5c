/** Where each view of the Disputes tab is. game/links.ts has the link from a line of the log. */

import { gameLink } from "../game/links";

export function overviewLink(id: string): string {
  return gameLink(id, "disputes");
}

export function caseLink(id: string, dispute: number): string {
  return gameLink(id, "disputes", { dispute });
}

export function rulingLink(id: string, ruling: string, value?: string): string {
  return gameLink(id, "disputes", { ruling, value });
}
