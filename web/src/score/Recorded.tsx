import { useEffect } from "preact/hooks";
import type { Receipt } from "#pb/views";
import { Button } from "../ui/controls";

const SHOWN_MS = 5000;

interface RecordedProps {
  receipt: Receipt;
  onUndo?: () => void;
  onGone: () => void;
}

/** Word that an entry is in. It gives way to the next one, and a warning stays until then. */
export function Recorded({ receipt, onUndo, onGone }: RecordedProps) {
  const [warning] = receipt.warnings;
  useEffect(() => {
    const timer = warning ? undefined : setTimeout(onGone, SHOWN_MS);
    addEventListener("input", onGone);
    return () => {
      clearTimeout(timer);
      removeEventListener("input", onGone);
    };
  }, [receipt, warning, onGone]);
  return (
    <div class={`score-recorded notice ${warning ? "warning" : "good"}`}>
      <p>
        <b>Recorded.</b> {warning ?? receipt.entries[0]?.text}
      </p>
      {onUndo && (
        <Button kind="quiet" onClick={onUndo}>
          Undo
        </Button>
      )}
      {warning && (
        <Button kind="quiet" label="Dismiss" onClick={onGone}>
          ✕
        </Button>
      )}
    </div>
  );
}
