import { link, type Parameters } from "../route";

export type Tab = "score" | "battle" | "standings" | "statistics" | "replay" | "disputes" | "table";

/** With no tab, the one that suits the game and the visitor. */
export function gameLink(id: string, tab?: Tab, parameters?: Parameters): string {
  return link(["game", id, ...(tab ? [tab] : [])], parameters);
}

export function eventLink(id: string, event: number): string {
  return gameLink(id, "replay", { at: event });
}

/** To raise a dispute about a line of the log. */
export function disputeLink(id: string, event: number): string {
  return gameLink(id, "disputes", { about: event });
}

export function disputesLink(id: string): string {
  return gameLink(id, "disputes");
}

export function caseLink(id: string, dispute: number): string {
  return gameLink(id, "disputes", { dispute });
}

export function rulingLink(id: string, ruling: string, value?: string): string {
  return gameLink(id, "disputes", { ruling, value });
}

/** To raise a dispute that has no subject, perhaps beginning with some kind of change. */
export function remedyLink(id: string, remedy = "", player?: string): string {
  return gameLink(id, "disputes", { remedy, player });
}
