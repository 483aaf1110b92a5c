import type { ComponentChildren } from "preact";
import { Role } from "#pb/access";
import type { Dispute } from "#pb/disputes";
import { Player } from "../game/players";
import { isOfficial } from "../game/rights";
import { type Session, useSession } from "../game/session";
import { count } from "../game/words";
import { Act, Chips } from "../ui/controls";

export const REJECT = 0;

/** The visitor's own seats and then, for an official, the players who hold none. */
export function votesOf(session: Session, dispute: Dispute): string[] {
  const { grants } = session.state.access;
  const isGone = (id: number) => !grants.some((grant) => grant.id === id);
  const able = dispute.voters.filter(
    (name) => !dispute.seats.some((seat) => seat.name === name && isGone(seat.id)),
  );
  const unheld = able.filter(
    (name) => !grants.some((each) => each.role === Role.SEAT && each.name === name),
  );
  const own = able.filter((name) => session.seats.value.includes(name));
  return isOfficial(session) ? [...own, ...unheld] : own;
}

interface VotersProps {
  dispute: Dispute;
  voter?: string;
  onChange: (voter: string) => void;
}

export function Voters({ dispute, voter, onChange }: VotersProps) {
  const session = useSession();
  const mine = votesOf(session, dispute);
  const silent = dispute.voters.filter(
    (name) => !dispute.ballots.some((each) => each.player === name),
  );
  return (
    <section class="card" aria-label="The vote">
      <p>
        The table decides, by more than half of {count(dispute.voters.length, "voter")}. A vote can
        be changed until then.
      </p>
      <Names lead="Yet to vote" names={silent} />
      {mine.some((name) => name !== session.seat.value) && (
        <Chips
          label="Vote as"
          options={mine.map((name) => ({ value: name, label: <Player name={name} /> }))}
          chosen={voter}
          onToggle={onChange}
        />
      )}
    </section>
  );
}

interface BallotProps {
  dispute: Dispute;
  proposal: number;
  voter?: string;
  children: ComponentChildren;
}

export function Ballot({ dispute, proposal, voter, children }: BallotProps) {
  const session = useSession();
  const backers = dispute.ballots
    .filter((each) => each.proposal === proposal)
    .map((each) => each.player);
  const vote = { dispute: dispute.id, proposal };
  return (
    <div class="row spread">
      <Names lead={count(backers.length, "vote")} names={backers} />
      {voter && (
        <Act
          kind={proposal === REJECT ? "plain" : "primary"}
          disabled={backers.includes(voter)}
          act={() => session.send({ kind: { case: "vote", value: vote } }, voter)}
        >
          {children}
        </Act>
      )}
    </div>
  );
}

function Names({ lead, names }: { lead: string; names: string[] }) {
  return (
    <p class="row">
      <span class="muted">
        {lead}
        {names.length > 0 && ":"}
      </span>
      {names.map((name) => (
        <Player key={name} name={name} />
      ))}
    </p>
  );
}
