import { useState } from "preact/hooks";
import { Role } from "#pb/access";
import { Stage } from "#pb/views";
import { type State, useSession } from "../game/session";
import { capital, isOver } from "../game/words";
import { Act, Chips } from "../ui/controls";
import { Notice } from "../ui/notices";
import { Invitation } from "./Invitation";
import { type Code, invite, isAskedFor, standingCode } from "./invitations";
import { ROLES, roleOf } from "./roles";

export function takesNewcomers({ game, board, scenario }: State): boolean {
  if (scenario.missing || isOver(game.stage)) return false;
  return !board || game.stage === Stage.MUSTERING || scenario.openSeating;
}

/** For a host. */
export function Invite({ playersOnly = false }) {
  const session = useSession();
  const { access, board } = session.state;
  const roles = ROLES.map((each) => each.role).filter(
    (each) =>
      (each !== Role.SEAT || takesNewcomers(session.state)) &&
      (each !== Role.SCOREKEEPER || !board),
  );
  const [chosen, setChosen] = useState<Role>();
  const [made, setMade] = useState(new Map<Role, Code>());
  const role = roles.find((each) => each === chosen) ?? roles[0] ?? Role.SPECTATOR;
  const latest = standingCode(session, role) ?? made.get(role);
  const open = access.invitations.find((each) => each.id === latest?.id);
  const { noun, may } = roleOf(role);
  return (
    <section class="card" aria-label="Invite">
      <h2>{playersOnly ? "Invite players" : "Invite"}</h2>
      {!playersOnly && (
        <Chips
          label="Whom?"
          options={roles.map((value) => ({ value, label: capital(roleOf(value).noun) }))}
          chosen={role}
          onToggle={setChosen}
        />
      )}
      <p class="muted">
        {!playersOnly && `${may} `}
        {open && (open.reusable ? "Any number can use this." : "This works once.")}
        {playersOnly && !open && "They join by a link, a QR code or a typed code."}
      </p>
      {open && latest ? (
        <Invitation code={latest.code} />
      ) : isAskedFor(session, latest) ? (
        <Notice>The players are asked first. The code works once they have agreed.</Notice>
      ) : (
        <Act
          key={role}
          kind={playersOnly ? "plain" : "primary"}
          act={async () => setMade(new Map(made).set(role, await invite(session, role)))}
        >
          Invite a {noun}
        </Act>
      )}
    </section>
  );
}
