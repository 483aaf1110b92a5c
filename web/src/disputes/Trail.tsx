import { useState } from "preact/hooks";
import type { Actor } from "#pb/access";
import { Verdict } from "#pb/disputes";
import type { DisputeView } from "#pb/views";
import { formerSeat, mayDispute } from "../game/rights";
import { SeatChoice } from "../game/SeatChoice";
import { useSession } from "../game/session";
import { stampTold } from "../log/times";
import { Text } from "../ui/controls";
import { Form } from "../ui/Form";

export function speaker(actor: Actor | undefined): string {
  const name = actor?.grant?.name ?? "";
  return actor?.seat && actor.seat !== name ? `${name} (for ${actor.seat})` : name;
}

export function verdictTold(verdict: Verdict): string {
  const verdicts: Partial<Record<Verdict, string>> = {
    [Verdict.UPHELD]: "Upheld",
    [Verdict.REJECTED]: "Rejected",
    [Verdict.WITHDRAWN]: "Withdrawn",
  };
  return verdicts[verdict] ?? "Open";
}

export function Trail({ view }: { view: DisputeView }) {
  const canComment = mayDispute(useSession()) && !view.verdict;
  return (
    <section class="card" aria-label="The argument">
      <h2>The argument</h2>
      <ol class="dispute-lines">
        {view.trail.map((entry) => (
          <li key={entry.number}>
            {entry.text} <small>{stampTold(entry.time)}</small>
          </li>
        ))}
      </ol>
      {canComment && <SeatChoice label="Comment as" />}
      {canComment && <Comment dispute={view.dispute?.id} />}
    </section>
  );
}

function Comment({ dispute }: { dispute?: number }) {
  const session = useSession();
  const [text, setText] = useState("");
  async function send() {
    await session.send(
      { kind: { case: "comment", value: { dispute, text } } },
      formerSeat(session),
    );
    setText((now) => (now === text ? "" : now));
  }
  return (
    <Form inline submit="Send" act={send}>
      <Text label="Comment" required value={text} onChange={setText} />
    </Form>
  );
}
