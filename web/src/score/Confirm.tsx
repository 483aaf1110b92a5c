import "./confirm.css";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Entry, Receipt } from "#pb/views";
import { steadily, useAction } from "../api/hooks";
import { reachable } from "../api/insist";
import { Refusal } from "../api/refusal";
import { usePreview } from "../game/hooks";
import { Player } from "../game/players";
import { type CommandInit, useSession } from "../game/session";
import { signed } from "../game/words";
import { Button } from "../ui/controls";
import { Notice, Refused } from "../ui/notices";

const MOST_LINES = 12;

interface ConfirmProps {
  command: CommandInit;
  /** What must be filled in before it can be tried. */
  missing?: string;
  seat?: string;
  /** What the button says. */
  label: string;
  onDone: (receipt: Receipt | undefined) => void;
  children?: ComponentChildren;
}

/** A form that shows what its command would do, and then sends it once. */
export function Confirm({ command, missing, seat, label, onDone, children }: ConfirmProps) {
  const session = useSession();
  const foot = useRef<HTMLDivElement>(null);
  const [isEdited, setEdited] = useState(false);
  const sending = useAction(async () => {
    setEdited(false);
    try {
      const answer = await steadily(session.send(command, seat));
      if (foot.current) onDone(answer.receipt);
    } catch (error) {
      if (foot.current) throw error;
      const { lateRefusals } = session.outbox;
      lateRefusals.value = [...lateRefusals.value, Refusal.from(error)];
    }
  });
  // Once it is on its way, a dry run would tell of doing it a second time.
  const tried = usePreview(missing || sending.busy ? undefined : command, seat);
  const shown = useRef(tried);
  if (!sending.busy) shown.current = tried;
  const { value: receipt, refusal, isCurrent } = shown.current;
  const isOffline = !reachable.value && !isCurrent;
  const problem = (isEdited ? undefined : sending.refusal) ?? (isOffline ? undefined : refusal);
  const isKept = sending.busy && !reachable.value;
  return (
    <form
      class="confirm"
      data-stale={!isCurrent}
      onSubmit={(event) => {
        event.preventDefault();
        sending.run();
      }}
      onInput={() => setEdited(true)}
      onKeyDown={(event) => {
        // A phone's Go key puts the keyboard away, and records nothing unseen.
        if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
        event.preventDefault();
        event.target.blur();
        foot.current?.querySelector("button")?.focus();
      }}
    >
      {children && <fieldset disabled={sending.busy}>{children}</fieldset>}
      {receipt && !missing && !isOffline && <Lines entries={receipt.entries} />}
      <div class="confirm-foot" ref={foot}>
        <Refused refusal={missing ? undefined : problem} />
        {!missing &&
          receipt?.warnings.map((warning) => (
            <Notice key={warning} tone="warning">
              {warning}
            </Notice>
          ))}
        <p class="confirm-gist" aria-live="polite">
          {missing ??
            (isKept
              ? "Kept, until the connection is back."
              : isOffline
                ? "No connection, so no points to show."
                : receipt && <Points entries={receipt.entries} />)}
        </p>
        <Button
          type="submit"
          kind="primary"
          busy={sending.busy}
          disabled={!!missing || (!!refusal && isCurrent)}
        >
          {label}
        </Button>
      </div>
    </form>
  );
}

function Lines({ entries }: { entries: Entry[] }) {
  const told = entries.filter(
    (each) => !["rescored", "duplicateSuspected"].includes(each.event?.kind.case ?? ""),
  );
  return (
    <ul class="confirm-lines" aria-label="What it will do">
      {told.slice(0, MOST_LINES).map((each) => (
        <li key={each.number}>{each.text}</li>
      ))}
      {told.length > MOST_LINES && <li>And more.</li>}
    </ul>
  );
}

/** Who gets what, at a glance. */
function Points({ entries }: { entries: Entry[] }) {
  const awards = entries.flatMap(({ event }) =>
    event?.kind.case === "pointsAwarded" ? [event.kind.value] : [],
  );
  if (!awards.length) return <>No points change.</>;
  if (awards.length > 4) return <>Several awards change.</>;
  return (
    <>
      {awards.map((award) => (
        <b key={award}>
          <Player name={award.player} /> {signed(award.points)}
        </b>
      ))}
    </>
  );
}
