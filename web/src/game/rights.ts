/** What a visitor is offered. The server decides what they may do. */

import { Role } from "#pb/access";
import { Arbiter } from "#pb/disputes";
import type { Session } from "./session";
import { isOver } from "./words";

export function isJudge(session: Session): boolean {
  return session.holds(Role.HOST, Role.REFEREE);
}

export function isOfficial(session: Session): boolean {
  return isJudge(session) || session.holds(Role.SCOREKEEPER);
}

export function takesPart(session: Session): boolean {
  return isOfficial(session) || session.holds(Role.SEAT);
}

/** Whether the server has the game's rules. Without them it can only show the record. */
export function isPlayable(session: Session): boolean {
  return !session.state.scenario.missing;
}

export function isByVote(session: Session): boolean {
  return session.state.game.setup?.arbiter === Arbiter.VOTE;
}

export function decidesDisputes(session: Session): boolean {
  return isJudge(session) && !isByVote(session);
}

/** The seats that the visitor has in a dispute. Where the table votes, a revoked one is among them. */
export function voicesOf(session: Session): string[] {
  return [...session.state.access.myFormerSeats.map((each) => each.name), ...session.seats.value];
}

export function mayDispute(session: Session): boolean {
  return isPlayable(session) && (takesPart(session) || voicesOf(session).length > 0);
}

/** The revoked seat that a visitor disputes as, if they have no other part in the game. */
export function formerSeat(session: Session): string | undefined {
  return takesPart(session) ? undefined : voicesOf(session).at(-1);
}

/** The player for whom a visitor reports, if they may not report for everybody. */
export function onlySeat(session: Session): string | undefined {
  return isOfficial(session) ? undefined : session.seat.value;
}

/** Who the visitor is at the table: their seat or, for an official with none, the player of their name. */
export function ownPlayer(session: Session): string | undefined {
  const { access, game } = session.state;
  const isOwn = (name: string) => access.myGrants.some((grant) => grant.name === name);
  const namesake = game.players.find(({ name, left }) => !left && isOwn(name));
  return session.seat.value ?? namesake?.name;
}

/** Whether nothing in the game is a secret from the visitor, as it must not be for a fork. */
export function seesAll(session: Session): boolean {
  const { game, board } = session.state;
  if (!board || isOver(game.stage) || session.holds(Role.REFEREE)) return true;
  return board.seats.every((seat) => session.seats.value.includes(seat.name));
}
