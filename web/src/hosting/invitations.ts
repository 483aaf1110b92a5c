/** The server keeps no codes, so the browser that made one remembers it. */

import { signal } from "@preact/signals";
import { Role } from "#pb/access";
import type { SubmitCommandResponse } from "#pb/game_service";
import { games, randomId } from "../api/clients";
import { insist } from "../api/insist";
import { recall, remember } from "../api/storage";
import type { Session } from "../game/session";

export interface Code {
  /** The invitation's. */
  id: number;
  code: string;
}

/** So that whatever shows a code is drawn again when one is made. */
const madeNow = signal(new Map<string, string>());

export function keepCode(gameId: string, answer: SubmitCommandResponse): Code {
  const id = answer.receipt?.entries.at(-1)?.number ?? 0;
  const key = `code.${gameId}.${id}`;
  remember(key, answer.invitationCode);
  madeNow.value = new Map(madeNow.value).set(key, answer.invitationCode);
  return { id, code: answer.invitationCode };
}

export function knownCode(session: Session, id: number): Code | undefined {
  const key = `code.${session.id}.${id}`;
  const code = madeNow.value.get(key) ?? recall(key);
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
  return keepCode(
    session.id,
    await session.send({ kind: { case: "invite", value: { role, seat } } }),
  );
}

export async function join(code: string, name: string): Promise<void> {
  const asked = { requestId: randomId(), code, name, entropy: randomId() };
  await insist((options) => games.joinGame(asked, options));
}

/** For a host: a new seat under this name, or else the one that has it. */
export async function sitDown(session: Session, name: string, { reissued = false } = {}) {
  await join((await invite(session, Role.SEAT, reissued ? name : "")).code, name);
  const { events } = session.state.game;
  await session.refresh();
  // A read that was under way may have missed it.
  if (session.state.game.events === events) await session.refresh();
}
