import { timestampDate } from "@bufbuild/protobuf/wkt";
import { Role } from "#pb/access";
import type { Dispute } from "#pb/disputes";
import type { DisputeView, UncountedVote } from "#pb/views";
import { Alert } from "../alerts/Alert";
import { usePreview } from "../game/hooks";
import { caseLink } from "../game/links";
import { Player } from "../game/players";
import { isOfficial, voicesOf } from "../game/rights";
import { type CommandInit, type Session, useSession } from "../game/session";
import { count, listed } from "../game/words";
import { Countdown } from "../post/Deadline";
import { Act } from "../ui/controls";
import { useDisputes } from "./hooks";

export const REJECT = 0;

/** The visitor's own and, for an official, those of the players who have no device. */
function votesOf(session: Session, dispute: Dispute): string[] {
  const { grants } = session.state.access;
  const isHeld = (name: string) =>
    grants.some((each) => each.role === Role.SEAT && each.name === name);
  return dispute.voters.filter(
    (name) => voicesOf(session).includes(name) || (isOfficial(session) && !isHeld(name)),
  );
}

function Closes({ dispute: { closes } }: { dispute: Dispute }) {
  return closes ? <Countdown lead="The vote closes" due={timestampDate(closes)} /> : null;
}

/** A vote can be over in minutes, so it is announced on the other tabs. */
export function VotesDue() {
  const session = useSession();
  return useDisputes(true).value?.map(({ dispute, yetToVote }) => {
    if (!dispute || !yetToVote.some((name) => voicesOf(session).includes(name))) return null;
    const text = (
      <>
        <b>You have yet to vote.</b> <Closes dispute={dispute} />
      </>
    );
    return (
      <Alert key={dispute.id} tone="warning" text={text}>
        <a class="button" href={caseLink(session.id, dispute.id)}>
          Vote
        </a>
      </Alert>
    );
  });
}

export function Voters({ view, dispute }: { view: DisputeView; dispute: Dispute }) {
  return (
    <section class="card" aria-label="The vote">
      <p>
        <b>
          <Closes dispute={dispute} />
        </b>
      </p>
      <p class="muted">
        {listed(dispute.voters)} can vote, and change their vote until it is decided.
      </p>
      {view.yetToVote.length > 0 && <Names lead="Yet to vote" names={view.yetToVote} />}
    </section>
  );
}

function Uncounted({ dispute, vote }: { dispute: number; vote: UncountedVote }) {
  const session = useSession();
  const { player, proposal } = vote.ballot ?? {};
  const able = vote.players.filter((name) => voicesOf(session).includes(name));
  const seat = able.find((name) => name === session.seat.value) ?? able[0];
  const command: CommandInit = {
    kind: { case: "vouch", value: { dispute, ballots: [{ player, proposal }] } },
  };
  // A player's name is not enough: the server knows whether this is the device that can.
  const isNamed = seat || (vote.officials && isOfficial(session));
  const { value: isAble } = usePreview(isNamed ? command : undefined, seat);
  return (
    <div class="notice warning stack">
      <p>{vote.text}</p>
      {isAble && (
        <div class="row">
          <Act label={`Vouch for ${player}'s vote`} act={() => session.send(command, seat)}>
            Vouch
          </Act>
          <small class="dispute-oath">
            Only if you know that <bdi>{player}</bdi> votes{" "}
            {proposal ? `for proposal ${proposal}` : "to reject"}.
          </small>
        </div>
      )}
    </div>
  );
}

/** A device that votes for several players takes a show of hands, with one tap for each. */
export function Ballot(props: { view: DisputeView; dispute: Dispute; proposal: number }) {
  const { view, dispute, proposal } = props;
  const session = useSession();
  const backers = dispute.ballots
    .filter((each) => each.proposal === proposal)
    .map((each) => each.player);
  const voters = votesOf(session, dispute);
  const isOwn = voters.length === 1 && voters.every((name) => voicesOf(session).includes(name));
  const choice = proposal === REJECT ? "to reject" : "for this";
  const value = { dispute: dispute.id, proposal };
  const buttons = voters.map((name) => (
    <Act
      key={name}
      kind={isOwn && proposal !== REJECT ? "primary" : "plain"}
      label={isOwn ? undefined : `${name} votes ${choice}`}
      disabled={backers.includes(name) && !isReplaceable(session, dispute, name)}
      act={() => session.send({ kind: { case: "vote", value } }, name)}
    >
      {isOwn ? `Vote ${choice}` : <Player name={name} />}
    </Act>
  ));
  return (
    <>
      <div class="row spread">
        <Names lead={count(backers.length, "vote")} names={backers} />
        {isOwn && buttons}
      </div>
      {!isOwn && voters.length > 0 && (
        <fieldset class="dispute-adders">
          <legend>Show of hands: tap each who votes {choice}</legend>
          {buttons}
        </fieldset>
      )}
      {view.uncounted
        .filter((each) => each.ballot?.proposal === proposal)
        .map((each) => (
          <Uncounted key={each.ballot?.player} dispute={dispute.id} vote={each} />
        ))}
    </>
  );
}

/** Whether somebody else cast the visitor's vote, which they may then cast for themselves. */
function isReplaceable(session: Session, dispute: Dispute, name: string): boolean {
  const { myGrants, myFormerSeats } = session.state.access;
  const whose = dispute.seats.find((each) => each.name === name)?.id;
  const isTheirs = [...myGrants, ...myFormerSeats].some(({ id }) => id === whose);
  return isTheirs && dispute.ballots.some((each) => each.player === name && !each.own);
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
