/** The server keeps no codes, so the browser that made one remembers it. */

import { Role } from "#pb/access";
import type { JoinGameResponse, SubmitCommandResponse } from "#pb/game_service";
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

function codeIn({ receipt, invitationCode }: SubmitCommandResponse): Code {
  return { id: receipt?.entries.at(-1)?.number ?? 0, code: invitationCode };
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

/** With a seat, whoever holds it loses it. */
export async function invite(session: Session, role: Role, seat = ""): Promise<Code> {
  const standing = seat ? undefined : standingCode(session, role);
  if (standing) return standing;
  return codeIn(await session.send({ kind: { case: "invite", value: { role, seat } } }));
}

export function join(code: string, name: string): Promise<JoinGameResponse> {
  const asked = { requestId: randomId(), code, name, entropy: randomId() };
  return insist((options) => games.joinGame(asked, options));
}

/** For a host: a new seat under this name, or else the one that has it. */
export async function sitDown(session: Session, name: string, { reissued = false } = {}) {
  const { code } = await invite(session, Role.SEAT, reissued ? name : "");
  await session.reach((await join(code, name)).receipt);
}
