import { useState } from "preact/hooks";
import { type Grant, Role } from "#pb/access";
import { Stage } from "#pb/views";
import { CHANGES, PLAYER_CHANGES } from "../disputes/changes";
import { remedyLink } from "../game/links";
import { Player } from "../game/players";
import { isJudge } from "../game/rights";
import { type Session, useSession } from "../game/session";
import { capital, isOver } from "../game/words";
import { Act, Button } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Empty } from "../ui/notices";
import { Balancing } from "./Balancing";
import { Invitation } from "./Invitation";
import { takesNewcomers } from "./Invite";
import { Irrevocable } from "./Irrevocable";
import { type Code, invite, isAskedFor, knownCode, takeOver } from "./invitations";
import { roleOf } from "./roles";
import { freeBotName, holderOf, seatsTaken } from "./seats";

export function revoke(session: Session, id: number) {
  return session.send({ kind: { case: "revoke", value: { id } } });
}

export function People() {
  const session = useSession();
  const { game, board, access } = session.state;
  const [managed, setManaged] = useState<string>();
  const isHost = session.holds(Role.HOST);
  const isMustering = game.stage === Stage.MUSTERING;
  const seats = isMustering ? seatsTaken(session.state) : (board?.seats ?? game.players);
  const players = seats.map((each) => each.name).sort((a, b) => a.localeCompare(b));
  const others = access.grants.filter((grant) => grant.role !== Role.SEAT);
  const mayManage = isJudge(session);
  const seatBot = () =>
    session.send({ kind: { case: "seatBot", value: { seat: freeBotName(players) } } });
  return (
    <section class="card" aria-label="People">
      <h2>People</h2>
      <ul class="hosting-list">
        {players.map((name) => (
          <li key={name}>
            <span class="row">
              <Player name={name} /> <SeatTags name={name} />
            </span>
            {mayManage && (
              <Button kind="quiet" label={`Manage ${name}'s seat`} onClick={() => setManaged(name)}>
                Manage
              </Button>
            )}
          </li>
        ))}
        {others.map((grant) => (
          <Official key={grant.id} grant={grant} />
        ))}
      </ul>
      {!players.length && <Empty>No players yet. They appear here as they join.</Empty>}
      {isHost && board && !isMustering && takesNewcomers(session.state) && (
        <Act act={seatBot}>Add a bot</Act>
      )}
      {managed !== undefined && <SeatDialog name={managed} onClose={() => setManaged(undefined)} />}
    </section>
  );
}

export function SeatTags({ name }: { name: string }) {
  const session = useSession();
  const { game, board } = session.state;
  const holder = holderOf(session.state, name);
  const seat = board?.seats.find((each) => each.name === name);
  const inPlay = game.stage === Stage.PLAYING;
  const tags = [
    session.seats.value.includes(name) && "You",
    holder?.bot && "Bot",
    !holder && !isOver(game.stage) && (board ? "Empty seat" : "No device"),
    holder?.agent && "Agent",
    inPlay && seat?.away && "Away",
    inPlay && seat?.hadEnough && "Agrees to end",
    inPlay && seat?.leaving && "Leaving",
    (seat ?? game.players.find((each) => each.name === name))?.left && "Left",
  ];
  return tags.filter(Boolean).map((tag) => (
    <span key={tag} class="tag">
      {tag}
    </span>
  ));
}

function Official({ grant }: { grant: Grant }) {
  const session = useSession();
  const { grants, myGrants } = session.state.access;
  const { noun } = roleOf(grant.role);
  const isOnlyHost =
    grant.role === Role.HOST && grants.filter((each) => each.role === Role.HOST).length === 1;
  return (
    <li>
      <span class="row">
        <bdi>{grant.name}</bdi>
        <span class="tag">{capital(noun)}</span>
        {myGrants.some((each) => each.id === grant.id) && <span class="tag">You</span>}
      </span>
      {session.holds(Role.HOST) && !isOnlyHost && (
        <Irrevocable
          deed="Remove"
          question={`Remove ${grant.name}?`}
          act={() => revoke(session, grant.id)}
        >
          They stop being a {noun} at once, and need an invitation to come back.
        </Irrevocable>
      )}
    </li>
  );
}

export function SeatDialog({ name, onClose }: { name: string; onClose: () => void }) {
  const session = useSession();
  const { game, board, scenario } = session.state;
  const [code, setCode] = useState<Code>();
  const holder = holderOf(session.state, name);
  const isOpen = session.state.access.invitations.some((each) => each.id === code?.id);
  const goesOn = !isOver(game.stage);
  const isHost = session.holds(Role.HOST);
  const mayChange = (isHost || !!board) && (goesOn || !holder?.bot);
  async function reissue() {
    const made = await invite(session, Role.SEAT, name);
    if (isAskedFor(session, made)) onClose();
    else setCode(made);
  }
  if (code && isOpen) {
    return (
      <Dialog title={`${name}'s seat`} onClose={onClose}>
        <p class="muted">Whoever uses this takes the seat. It works once.</p>
        <Invitation code={code.code} />
      </Dialog>
    );
  }
  return (
    <Dialog title={`${name}'s seat`} onClose={onClose}>
      <p>
        {holder?.bot ? "A bot holds it." : holder ? "Somebody holds it." : "Nobody holds it."}
        {holder && mayChange && " Each of these takes it from them."}
        {board && goesOn && " Any player whose seat or secrets are at stake is asked first."}
      </p>
      {mayChange && (
        <div class="hosting-choices">
          <Act act={reissue}>
            {holder ? "Reissue it, for a new device or player" : "Invite somebody to take it"}
          </Act>
          {isHost && !holder && goesOn && (
            <Act act={() => takeOver(session, name).then(onClose)}>Take it myself</Act>
          )}
          {board && goesOn && !holder?.bot && (
            <Act
              act={() =>
                session.send({ kind: { case: "seatBot", value: { seat: name } } }).then(onClose)
              }
            >
              Hand it to a bot
            </Act>
          )}
          {isHost && holder && (
            <Act kind="danger" act={() => revoke(session, holder.id).then(onClose)}>
              Empty the seat
            </Act>
          )}
        </div>
      )}
      {!board && !scenario.missing && (
        <>
          <h3>A mistyped name, or a stray player?</h3>
          <div class="hosting-choices">
            {PLAYER_CHANGES.map((kind) => (
              <a key={kind} class="button" href={remedyLink(session.id, kind, name)}>
                {CHANGES[kind]}
              </a>
            ))}
          </div>
        </>
      )}
      {board && goesOn && !scenario.musters && (
        <details>
          <summary>Limit the ships that they draw</summary>
          <Balancing player={name} onDone={onClose} />
        </details>
      )}
    </Dialog>
  );
}

export function OpenInvitations() {
  const session = useSession();
  const { invitations } = session.state.access;
  const [shown, setShown] = useState<Code>();
  if (!invitations.length) return null;
  return (
    <section class="card" aria-label="Open invitations">
      <h2>Open invitations</h2>
      <ul class="hosting-list">
        {invitations.map(({ id, role, seat, reusable, lentBy }) => {
          const place = lentBy ? `An agent for ${seat}` : `${seat}'s seat`;
          const what = seat ? place : `${reusable ? "Any" : "One"} ${roleOf(role).noun}`;
          const code = knownCode(session, id);
          return (
            <li key={id}>
              <bdi>{what}</bdi>
              {code && (
                <Button kind="quiet" label={`Show: ${what}`} onClick={() => setShown(code)}>
                  Show
                </Button>
              )}
              <Act kind="quiet" label={`Revoke: ${what}`} act={() => revoke(session, id)}>
                Revoke
              </Act>
            </li>
          );
        })}
      </ul>
      <small>To keep somebody out, revoke the invitation that they came by too.</small>
      {shown && (
        <Dialog title="Invitation" onClose={() => setShown(undefined)}>
          <Invitation code={shown.code} />
        </Dialog>
      )}
    </section>
  );
}
