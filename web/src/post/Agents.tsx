import { type Grant, type Invitation, Role } from "#pb/access";
import { useSession } from "../game/session";
import { isOver, listed } from "../game/words";
import { knownCode } from "../hosting/invitations";
import { grouped } from "../lists";
import { Copyable } from "../ui/Copyable";
import { Act } from "../ui/controls";
import { Notice } from "../ui/notices";

/** The programs that act for players, and the visitor's way to let one in. */
export function Agents() {
  const session = useSession();
  const { access, game } = session.state;
  const held = access.grants.filter((each) => each.agent && each.role === Role.SEAT);
  const own = access.myGrants.filter((each) => each.role === Role.SEAT && !each.lentBy);
  const lendable = isOver(game.stage) ? [] : own;
  const opposed = game.sharedSeats.filter((each) => each.agent && each.opposed);
  if (!held.length && !lendable.length) return null;
  return (
    <section class="card" aria-label="Agents">
      <h2>Agents</h2>
      <p class="muted">
        An agent is a program, such as a chat bot, that can play a seat and see its secrets.
      </p>
      {held.length > 0 && (
        <ul class="hosting-list">
          {grouped(held, (each) => String(each.holder || each.id)).map(([token, grants]) => (
            <Agent key={token} grants={grants} />
          ))}
        </ul>
      )}
      {opposed.map(({ agent, seats }) => (
        <Notice key={seats.join()} tone="warning">
          <bdi>{agent}</bdi> sees the secrets of {listed(seats)}, who are opponents.
        </Notice>
      ))}
      {lendable.map((grant) => (
        <Loan
          key={grant.id}
          seat={grant.name}
          whose={own.length > 1 ? `${grant.name}'s` : "my"}
          offer={access.invitations.find((each) => each.lentBy === grant.id)}
        />
      ))}
    </section>
  );
}

function useRevoke() {
  const session = useSession();
  return (id: number, seat: string) =>
    session.send({ kind: { case: "revoke", value: { id } } }, seat);
}

/** One token's seats. Those that it holds outright are managed like any player's. */
function Agent({ grants }: { grants: Grant[] }) {
  const session = useSession();
  const revoke = useRevoke();
  const { myGrants } = session.state.access;
  const isMine = (loan: Grant) => myGrants.some(({ id }) => id === loan.lentBy || id === loan.id);
  const loans = grants.filter((each) => each.lentBy && (isMine(each) || session.holds(Role.HOST)));
  const seats = grants.map((each) => (each.lentBy ? `${each.name} (shared)` : each.name));
  return (
    <li>
      <span>
        <bdi>{grants[0]?.agent}</bdi>
        <small class="hosting-line">Plays for {listed(seats)}</small>
      </span>
      {loans.map((loan) => (
        <Act
          key={loan.id}
          kind="quiet"
          label={`Take back ${loan.name}'s seat from ${loan.agent}`}
          act={() => revoke(loan.id, isMine(loan) ? loan.name : "")}
        >
          Take back{grants.length > 1 && ` ${loan.name}`}
        </Act>
      ))}
    </li>
  );
}

function Loan({ seat, whose, offer }: { seat: string; whose: string; offer?: Invitation }) {
  const session = useSession();
  const revoke = useRevoke();
  const lend = () => session.send({ kind: { case: "invite", value: { agent: true } } }, seat);
  const code = offer && knownCode(session, offer.id)?.code;
  return (
    <>
      {code && <Copyable key={code} label={`The agent's code for ${whose} seat`} text={code} />}
      {offer && <small>The code works once. You keep the seat, and can take it back.</small>}
      <Act act={offer ? () => revoke(offer.id, seat) : lend}>
        {offer ? `Withdraw the code for ${whose} seat` : `Let an agent into ${whose} seat`}
      </Act>
    </>
  );
}
