import { useEffect } from "preact/hooks";
import { Alert } from "../alerts/Alert";
import { useKept } from "../api/kept";
import { downloadGame } from "../disputes/exporting";
import { Act, Button } from "../ui/controls";
import { useSession } from "./session";

/**
 * Tells a device that a seat or role of its was taken, until that is dismissed. That it sees
 * only the game's past is never dismissed.
 */
export function LostAccess() {
  const session = useSession();
  const text = session.state.access.myLostAccess;
  const [dismissed, dismiss] = useKept(`lost-access.${session.id}`, "");
  // A place that was given back may be lost again.
  useEffect(() => {
    if (!text && dismissed) dismiss("");
  }, [text]);
  const { asItWas, events } = session.state.game;
  if (asItWas) {
    const view = `You see the game as it was when you were shut out, at event ${events}.`;
    return (
      <Alert tone="warning" text={`${text} ${view}`}>
        <Act act={() => downloadGame(session.id)}>Download your copy</Act>
      </Alert>
    );
  }
  if (!text || text === dismissed) return null;
  return (
    <Alert tone="warning" isUrgent text={text}>
      <Button kind="quiet" onClick={() => dismiss(text)}>
        Dismiss
      </Button>
    </Alert>
  );
}
