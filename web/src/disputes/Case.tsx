import { useState } from "preact/hooks";
import { type Dispute, Verdict } from "#pb/disputes";
import type { DisputeView } from "#pb/views";
import { voicesOf } from "../game/rights";
import { useSession } from "../game/session";
import { Button } from "../ui/controls";
import { Withdrawal } from "./Closing";
import { Hearing } from "./Hearing";
import { Outcome } from "./Outcome";
import { Subject, useDisputed } from "./Subject";
import { speaker, Trail, verdictTold } from "./Trail";

/** One dispute, open or closed. */
export function Case({ view, dispute }: { view: DisputeView; dispute: Dispute }) {
  const session = useSession();
  const about = dispute.subject?.about ?? { case: undefined };
  const disputed = useDisputed(about);
  const [isWithdrawing, setWithdrawing] = useState(false);
  const { opener } = dispute;
  const seat = voicesOf(session).find((name) => name === opener?.seat);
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
