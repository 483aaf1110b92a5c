import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Amendment } from "#pb/corrections";
import { Arbiter, type Dispute, type Proposal, Verdict } from "#pb/disputes";
import type { DisputeView, FactView } from "#pb/views";
import { useSession } from "../game/session";
import { isJudge, takesPart } from "../score/role";
import { steadily } from "../score/steady";
import { Act, Button } from "../ui/controls";
import { Notice } from "../ui/notices";
import { Ruling, Withdrawal } from "./Closing";
import { Effect, useEffectOf } from "./Effect";
import { Outcome } from "./Outcome";
import { RemedyForm } from "./RemedyForm";
import { meaningOf, rulingNamed } from "./readings";
import { Subject, useDisputed } from "./Subject";
import { speaker, Trail, verdictTold } from "./Trail";
import { Ballot, REJECT, Voters, votesOf } from "./Voting";

/** One dispute, open or closed. */
export function Case({ view, dispute }: { view: DisputeView; dispute: Dispute }) {
  const session = useSession();
  const about = dispute.subject?.about ?? { case: undefined };
  const disputed = useDisputed(about);
  const [isWithdrawing, setWithdrawing] = useState(false);
  const { opener } = dispute;
  const seat = session.seats.value.find((name) => name === opener?.seat);
  const isMine = seat || session.state.access.myGrants.some(({ id }) => id === opener?.grant?.id);
  return (
    <>
      <section class="card">
        <header class="row spread">
          <h2>Dispute {dispute.id}</h2>
          <span class="tag" data-verdict={verdictTold(view.verdict)}>
            {verdictTold(view.verdict)}
          </span>
        </header>
        <p>
          <b>
            <bdi>{speaker(opener)}</bdi>:
          </b>{" "}
          <bdi>{dispute.reason}</bdi>
        </p>
        <Subject about={about} disputed={disputed} />
      </section>
      {view.verdict === Verdict.UNSPECIFIED ? (
        <Hearing {...{ view, dispute }} fact={disputed.value?.fact} />
      ) : (
        <Outcome view={view} />
      )}
      <Trail view={view} />
      {isMine && !view.verdict && (
        <div class="row">
          <Button onClick={() => setWithdrawing(true)}>Withdraw my dispute</Button>
          {isWithdrawing && (
            <Withdrawal dispute={dispute} seat={seat} onClose={() => setWithdrawing(false)} />
          )}
        </div>
      )}
    </>
  );
}

function Hearing({
  view,
  dispute,
  fact,
}: {
  view: DisputeView;
  dispute: Dispute;
  fact?: FactView;
}) {
  const session = useSession();
  const byVote = session.state.game.setup?.arbiter === Arbiter.VOTE;
  const canRule = !byVote && isJudge(session);
  const [ruling, setRuling] = useState<Amendment[]>();
  const [isWriting, setWriting] = useState(false);
  const [chosen, choose] = useState<string>();
  const voter = votesOf(session, dispute).find(
    (name) => name === (chosen ?? session.seats.value.at(-1)),
  );

  async function propose(amendments?: Amendment[]) {
    const value = { dispute: dispute.id, remedy: { amendments } };
    await steadily(session.send({ kind: { case: "propose", value } }));
    setWriting(false);
  }
  return (
    <>
      {byVote && <Voters dispute={dispute} voter={voter} onChange={choose} />}
      {!byVote && !canRule && (
        <Notice>The host or a referee will decide. Play goes on meanwhile.</Notice>
      )}
      {dispute.proposals.map((proposal) => (
        <Offer key={proposal.id} view={view} proposal={proposal}>
          {byVote && (
            <Ballot dispute={dispute} proposal={proposal.id} voter={voter}>
              Vote for this
            </Ballot>
          )}
          {canRule && (
            <Button kind="primary" onClick={() => setRuling(proposal.remedy?.amendments)}>
              Uphold with this
            </Button>
          )}
        </Offer>
      ))}
      {isWriting && (
        <section class="card" aria-label="Remedy">
          <h2>Your remedy</h2>
          <RemedyForm fact={fact}>
            {(amendments) => (
              <div class="dispute-actions row">
                <Act kind="primary" disabled={!amendments?.length} act={() => propose(amendments)}>
                  Propose
                </Act>
                {canRule && (
                  <Button disabled={!amendments?.length} onClick={() => setRuling(amendments)}>
                    Uphold with this
                  </Button>
                )}
                <Button kind="quiet" onClick={() => setWriting(false)}>
                  Cancel
                </Button>
              </div>
            )}
          </RemedyForm>
        </section>
      )}
      {takesPart(session) && !isWriting && (
        <Button onClick={() => setWriting(true)}>
          {dispute.proposals.length ? "Write another remedy" : "Write a remedy"}
        </Button>
      )}
      {(byVote || canRule) && (
        <section class="card" aria-label="No change">
          <h2>{dispute.proposals.length ? "Or let" : "Let"} the record stand</h2>
          {byVote ? (
            <Ballot dispute={dispute} proposal={REJECT} voter={voter}>
              Vote to reject
            </Ballot>
          ) : (
            <Button onClick={() => setRuling([])}>Reject the dispute</Button>
          )}
        </section>
      )}
      {ruling && (
        <Ruling dispute={dispute} amendments={ruling} onClose={() => setRuling(undefined)} />
      )}
    </>
  );
}

function Offer({
  view,
  proposal,
  children,
}: {
  view: DisputeView;
  proposal: Proposal;
  children: ComponentChildren;
}) {
  const { state } = useSession();
  const amendments = proposal.remedy?.amendments ?? [];
  const effect = useEffectOf(amendments);
  const rulings = amendments.flatMap(({ change }) =>
    change.case === "ruling" ? [change.value] : [],
  );
  return (
    <section class="card" aria-label={`Proposal ${proposal.id}`}>
      <h2>Proposal {proposal.id}</h2>
      <p>{view.trail.find((each) => each.number === proposal.id)?.text}</p>
      {rulings.map(({ name, value }) => (
        <p key={name} class="muted">
          {rulingNamed(state, name)?.question} {meaningOf(rulingNamed(state, name), value)}
        </p>
      ))}
      <Effect effect={effect} />
      {children}
    </section>
  );
}
