import { useEffect, useState } from "preact/hooks";
import type { Amendment } from "#pb/corrections";
import { steadily, useQuery } from "../api/hooks";
import { caseLink, disputeLink, disputesLink, remedyLink } from "../game/links";
import { decidesDisputes, formerSeat, mayDispute } from "../game/rights";
import { SeatChoice } from "../game/SeatChoice";
import { useSession } from "../game/session";
import { go } from "../route";
import { Act, Text } from "../ui/controls";
import { Loading, Notice, Refused } from "../ui/notices";
import type { Change } from "./changes";
import { FactList } from "./FactList";
import { type About, disputeIn, disputeOf, entryAt, justPast, subjectOf } from "./lines";
import { RemedyForm } from "./RemedyForm";
import { Subject, useDisputed } from "./Subject";

/** From any line of the log, to what can be disputed. */
export function FromLine({ line }: { line: number }) {
  const session = useSession();
  const { value, refusal } = useQuery(async (options) => {
    const { events } = session.state.game;
    const entry = line > 0 && line <= events ? await entryAt(session.id, line, options) : undefined;
    const about = entry && subjectOf(entry);
    const from = entry && !about ? await justPast(session.id, line, events, options) : events;
    return { entry, about, from };
  }, []);
  const dispute = value?.entry && disputeOf(value.entry);
  useEffect(() => {
    if (dispute) go(caseLink(session.id, dispute), { replace: true });
  }, [dispute, session]);
  if (!value || dispute) return refusal ? <Refused refusal={refusal} /> : <Loading />;
  if (value.entry?.event?.kind.case === "rulesChanged") {
    return <Raise about={{ case: "other", value: true }} start={{ case: "rules" }} />;
  }
  if (value.about) return <Raise about={value.about} />;
  return (
    <section class="card">
      <h2>Which fact is wrong?</h2>
      {value.entry && (
        <>
          <blockquote class="dispute-subject">{value.entry.text}</blockquote>
          <p>That line scores nothing by itself. These are the facts around it.</p>
        </>
      )}
      <FactList from={value.from} onPick={(fact) => go(disputeLink(session.id, fact))} />
      <p class="muted">
        You can also dispute <a href={remedyLink(session.id)}>a missing fact or a player's name</a>,
        or <a href={disputesLink(session.id)}>the rules</a>.
      </p>
    </section>
  );
}

const USUAL_REASONS: Partial<Record<Change["case"], string>> = {
  rules: "We meant to play by other rules.",
  rename: "The name is wrong.",
  merge: "These two are the same person.",
  remove: "They never played.",
};

export function Raise({ about, start }: { about: About; start?: Change }) {
  const session = useSession();
  const disputed = useDisputed(about);
  const [reason, setReason] = useState((start && USUAL_REASONS[start.case]) ?? "");
  const canRaise = mayDispute(session);
  const needsRemedy = about.case === "other";
  if (!disputed.value && !disputed.refusal) return <Loading />;

  async function raise(amendments: Amendment[] = [], { uphold = false } = {}) {
    const remedy = { amendments };
    const value = { subject: { about }, reason, remedy };
    const opening = session.send({ kind: { case: "openDispute", value } }, formerSeat(session));
    const dispute = disputeIn((await steadily(opening)).receipt);
    try {
      if (uphold) await session.send({ kind: { case: "decide", value: { dispute, remedy } } });
    } finally {
      go(caseLink(session.id, dispute), { replace: true });
    }
  }
  return (
    <>
      <section class="card">
        <h2>{canRaise && start?.case !== "rules" ? "Raise a dispute" : "What if?"}</h2>
        {canRaise && start?.case === "rules" && (
          <p class="muted">Try any rules below. Nothing changes unless a dispute is upheld.</p>
        )}
        {!needsRemedy && <Subject about={about} disputed={disputed} />}
        {canRaise && <SeatChoice label="Raise it as" />}
        {canRaise ? (
          <Text label="What is wrong?" value={reason} onChange={setReason} />
        ) : (
          <Notice>
            Only players and officials raise disputes. You can still try a change here.
          </Notice>
        )}
      </section>
      <section class="card" aria-label="Remedy">
        <h2>Remedy</h2>
        <RemedyForm fact={disputed.value?.fact} start={start && [start]}>
          {(amendments) =>
            canRaise && (
              <div class="dispute-actions row">
                <Act
                  kind="primary"
                  disabled={!amendments || !reason.trim() || (needsRemedy && !amendments.length)}
                  act={() => raise(amendments)}
                >
                  Open the dispute
                </Act>
                {decidesDisputes(session) && (
                  <Act
                    disabled={!amendments?.length || !reason.trim()}
                    act={() => raise(amendments, { uphold: true })}
                  >
                    Open and uphold
                  </Act>
                )}
                <small>
                  {!reason.trim()
                    ? "Say what is wrong first."
                    : amendments?.length === 0
                      ? needsRemedy
                        ? "Say what should change."
                        : "A remedy can follow later."
                      : "Play goes on meanwhile."}
                </small>
              </div>
            )
          }
        </RemedyForm>
      </section>
    </>
  );
}
