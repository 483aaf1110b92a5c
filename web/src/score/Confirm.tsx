import "./confirm.css";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Entry, Receipt } from "#pb/views";
import { steadily, useAction } from "../api/hooks";
import { reachable } from "../api/insist";
import { Refusal } from "../api/refusal";
import { disputeIn } from "../disputes/lines";
import { usePreview } from "../game/hooks";
import { Player, Side } from "../game/players";
import { type CommandInit, useSession } from "../game/session";
import { signed } from "../game/words";
import { Button, Check } from "../ui/controls";
import { Notice, Refused } from "../ui/notices";

const MOST_LINES = 12;

interface ConfirmProps {
  command: CommandInit;
  /** What must be filled in before it can be tried. */
  missing?: string;
  seat?: string;
  /** A player's name in it, which the server may take for a slip. */
  newName?: string;
  /** The keys of the drafts that it is made from. */
  drafts?: readonly string[];
  /** What the button says. */
  label: string;
  onDone: (receipt: Receipt | undefined) => void;
  children?: ComponentChildren;
}

/** A form that shows what its command would do, and then sends it once. */
export function Confirm(props: ConfirmProps) {
  const { command, missing, seat, newName, drafts, label, onDone, children } = props;
  const session = useSession();
  const foot = useRef<HTMLDivElement>(null);
  const [isEdited, setEdited] = useState(false);
  // It holds for the name that was doubted, and no other.
  const [meant, setMeant] = useState<string>();
  const confirmed = newName !== undefined && meant === newName;
  const sending = useAction(async () => {
    setEdited(false);
    try {
      const answer = await steadily(session.send(command, seat, confirmed, drafts));
      if (foot.current) onDone(answer.receipt);
    } catch (error) {
      if (!Refusal.from(error).isKept) throw error;
      if (foot.current) onDone(undefined);
    }
  });
  // Once it is on its way, a dry run would tell of doing it a second time.
  const tried = usePreview(missing || sending.busy ? undefined : command, seat, confirmed);
  const shown = useRef(tried);
  if (!sending.busy) shown.current = tried;
  const { value: receipt, refusal, isCurrent } = shown.current;
  const isOffline = !reachable.value && !isCurrent;
  const problem = (isEdited ? undefined : sending.refusal) ?? (isOffline ? undefined : refusal);
  const goesToAVote = !missing && disputeIn(receipt) > 0;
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
        {!missing && (confirmed || problem?.reason === "UNCONFIRMED") && (
          <Check
            label={`${newName} is a new player`}
            value={confirmed}
            onChange={(isNew) => setMeant(isNew ? newName : undefined)}
          />
        )}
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
                : goesToAVote
                  ? "The table votes on this."
                  : receipt && <Points entries={receipt.entries} />)}
        </p>
        <Button
          type="submit"
          kind="primary"
          busy={sending.busy}
          disabled={!!missing || (!!refusal && isCurrent)}
        >
          {goesToAVote ? "Put it to the vote" : label}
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

/** Who gets what, at a glance. Where points are pooled, that is a side. */
function Points({ entries }: { entries: Entry[] }) {
  const { sides } = useSession().state.game;
  const awards = entries.flatMap(({ event }) =>
    event?.kind.case === "pointsAwarded" ? [event.kind.value] : [],
  );
  if (!awards.length) return <>No points change.</>;
  if (awards.length > 4) return <>Several awards change.</>;
  return (
    <>
      {awards.map((award) => {
        const side = sides.find((each) => each.players.includes(award.player));
        return (
          <b key={award}>
            {side ? <Side side={side} /> : <Player name={award.player} />} {signed(award.points)}
          </b>
        );
      })}
    </>
  );
}
