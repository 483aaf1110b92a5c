import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Amendment } from "#pb/corrections";
import type { Dispute, Proposal } from "#pb/disputes";
import type { DisputeView, FactView } from "#pb/views";
import { steadily } from "../api/hooks";
import { decidesDisputes, formerSeat, isByVote, mayDispute } from "../game/rights";
import { SeatChoice } from "../game/SeatChoice";
import { useSession } from "../game/session";
import { RulesFile } from "../rules/RulesFile";
import { meaningOf, rulingNamed } from "../rules/readings";
import { Act, Button } from "../ui/controls";
import { Notice } from "../ui/notices";
import { Ruling } from "./Closing";
import { Effect, useEffectOf } from "./Effect";
import { RemedyForm } from "./RemedyForm";
import { Ballot, REJECT, Voters } from "./Voting";

/** An open dispute's proposals, and whatever the visitor may do to settle it. */
export function Hearing({
  view,
  dispute,
  fact,
}: {
  view: DisputeView;
  dispute: Dispute;
  fact?: FactView;
}) {
  const session = useSession();
  const byVote = isByVote(session);
  const canRule = decidesDisputes(session);
  const [ruling, setRuling] = useState<Amendment[]>();
  const [isWriting, setWriting] = useState(false);

  async function propose(amendments?: Amendment[]) {
    const value = { dispute: dispute.id, remedy: { amendments } };
    await steadily(session.send({ kind: { case: "propose", value } }, formerSeat(session)));
    setWriting(false);
  }
  return (
    <>
      {byVote && <Voters view={view} dispute={dispute} />}
      {!byVote && !canRule && (
        <Notice>The host or a referee will decide. Play goes on meanwhile.</Notice>
      )}
      {dispute.proposals.map((proposal) => (
        <Offer key={proposal.id} view={view} proposal={proposal}>
          {byVote && <Ballot view={view} dispute={dispute} proposal={proposal.id} />}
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
          <SeatChoice label="Propose it as" />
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
      {mayDispute(session) && !isWriting && (
        <Button onClick={() => setWriting(true)}>
          {dispute.proposals.length ? "Write another remedy" : "Write a remedy"}
        </Button>
      )}
      {(byVote || canRule) && (
        <section class="card" aria-label="No change">
          <h2>{dispute.proposals.length ? "Or let" : "Let"} the record stand</h2>
          {byVote ? (
            <Ballot view={view} dispute={dispute} proposal={REJECT} />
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
  const whyStale = view.staleProposals[proposal.id];
  const effect = useEffectOf(whyStale ? undefined : amendments);
  const rulings = amendments.flatMap(({ change }) =>
    change.case === "ruling" ? [change.value] : [],
  );
  return (
    <section class="card" aria-label={`Proposal ${proposal.id}`}>
      <h2>Proposal {proposal.id}</h2>
      <p>{view.trail.find((each) => each.number === proposal.id)?.text}</p>
      {rulings.map(({ name, value }) => (
        <p key={name} class="muted">
          That is: {meaningOf(rulingNamed(state, name), value)}.
        </p>
      ))}
      {amendments.map(
        ({ change }) =>
          change.case === "rules" && change.value && <RulesFile key={change} text={change.value} />,
      )}
      {whyStale ? (
        <Notice tone="warning">This can no longer be applied. {whyStale}</Notice>
      ) : (
        <>
          <Effect effect={effect} />
          {children}
        </>
      )}
    </section>
  );
}
