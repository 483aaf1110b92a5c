import { useEffect } from "preact/hooks";
import type { Receipt } from "#pb/views";
import { disputeIn } from "../disputes/lines";
import { caseLink } from "../game/links";
import { useSession } from "../game/session";
import { Button } from "../ui/controls";

const SHOWN_MS = 5000;

interface RecordedProps {
  receipt: Receipt;
  onUndo?: () => void;
  onGone: () => void;
}

/** Word that an entry is in, or has gone to a vote. It gives way to the next one. */
export function Recorded({ receipt, onUndo, onGone }: RecordedProps) {
  const { id } = useSession();
  const dispute = disputeIn(receipt);
  useEffect(() => {
    const timer = dispute ? undefined : setTimeout(onGone, SHOWN_MS);
    addEventListener("input", onGone);
    return () => {
      clearTimeout(timer);
      removeEventListener("input", onGone);
    };
  }, [receipt, dispute, onGone]);
  if (dispute) {
    return (
      <div class="score-recorded notice warning">
        <p>
          <b>Put to the vote.</b> Nothing changes unless{" "}
          <a href={caseLink(id, dispute)}>dispute {dispute}</a> is upheld.
        </p>
        <Button kind="quiet" label="Dismiss" onClick={onGone}>
          ✕
        </Button>
      </div>
    );
  }
  return (
    <div class="score-recorded notice good">
      <p>
        <b>Recorded.</b> {receipt.entries[0]?.text}
      </p>
      {onUndo && (
        <Button kind="quiet" onClick={onUndo}>
          Undo
        </Button>
      )}
    </div>
  );
}
