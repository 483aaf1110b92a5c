/** The server keeps no codes, so the browser that made one remembers it. */

import { Role } from "#pb/access";
import type { SubmitCommandResponse } from "#pb/game_service";
import { keepWarnings } from "../alerts/Warnings";
import { games, randomId } from "../api/clients";
import { insist } from "../api/insist";
import { recall, remember } from "../api/storage";
import type { Session } from "../game/session";

export interface Code {
  /** The invitation's. */
  id: number;
  code: string;
}

const keyOf = (gameId: string, id: number) => `code.${gameId}.${id}`;

/** An invitation that needs consent will have the id of the request for it. */
function codeIn({ receipt, invitationCode }: SubmitCommandResponse): Code {
  const offer = receipt?.entries.find(({ kind }) =>
    ["invitation-issued", "consent-asked"].includes(kind),
  );
  return { id: offer?.number ?? 0, code: invitationCode };
}

/** Whether its code waits for players' consent. */
export function isAskedFor(session: Session, code: Code | undefined): boolean {
  return session.state.game.requests.some((each) => each.id === code?.id);
}

export function keepCode({ gameId }: { gameId: string }, answer: SubmitCommandResponse): void {
  const { id, code } = codeIn(answer);
  if (code) remember(keyOf(gameId, id), code);
}

export function knownCode(session: Session, id: number): Code | undefined {
  const code = recall(keyOf(session.id, id));
  return code ? { id, code } : undefined;
}

/** One that many people can use, which is still open. */
export function standingCode(session: Session, role: Role): Code | undefined {
  return session.state.access.invitations
    .filter((each) => each.role === role && each.reusable)
    .map((each) => knownCode(session, each.id))
    .findLast(Boolean);
}

/** With a seat, whoever holds it loses it. It may only ask for consent. */
export async function invite(session: Session, role: Role, seat = ""): Promise<Code> {
  const standing = seat ? undefined : standingCode(session, role);
  if (standing) return standing;
  return codeIn(await session.send({ kind: { case: "invite", value: { role, seat } } }));
}

export async function join(code: string, name: string, confirmed = false, side = "") {
  const asked = { requestId: randomId(), code, name, side, confirmed, entropy: randomId() };
  const { receipt } = await insist((options) => games.joinGame(asked, options));
  keepWarnings(receipt);
  return receipt;
}

/** For a host: a new seat under this name, or else the one that has it. */
export async function sitDown(session: Session, name: string, confirmed: boolean): Promise<void> {
  const { code } = await invite(session, Role.SEAT);
  await session.reach(await join(code, name, confirmed));
}

/** For a host: an empty seat. If its side must consent, this asks, and works once they have. */
export async function takeOver(session: Session, seat: string): Promise<void> {
  const reserved = session.state.access.invitations.find((each) => each.seat === seat);
  const known = reserved && knownCode(session, reserved.id);
  const code = known ?? (await invite(session, Role.SEAT, seat));
  if (!isAskedFor(session, code)) await session.reach(await join(code.code, seat));
}
