/** The link that gives a visitor their seats and roles back. It is secret, so it takes a tap. */

import { useEffect, useState } from "preact/hooks";
import { Alert } from "../alerts/Alert";
import { games } from "../api/clients";
import { useQuery } from "../api/hooks";
import { recall, remember } from "../api/storage";
import { useSession } from "../game/session";
import { Button } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Loading, Notice, Refused } from "../ui/notices";
import { Invitation } from "./Invitation";

const keyOf = (gameId: string) => `recovery-saved.${gameId}`;

export function noteRecoverySaved(gameId: string): void {
  remember(keyOf(gameId), "yes");
}

/** Asking for the code is what makes it good for the grants that are held now. */
function useRecoveryCode() {
  const { id: gameId, state } = useSession();
  const held = state.access.myGrants.map((each) => each.id).join();
  return useQuery(held ? (options) => games.getRecoveryCode({ gameId }, options) : undefined, [
    held,
  ]);
}

/** It is on every tab of a game, and so also keeps the code good once the link is saved. */
export function RecoveryReminder() {
  const { id, state } = useSession();
  const hasGrant = state.access.myGrants.length > 0;
  useRecoveryCode();
  useEffect(() => {
    if (hasGrant) navigator.storage?.persist?.();
  }, [hasGrant]);
  if (!hasGrant || recall(keyOf(id))) return null;
  return (
    <Alert text="Keep your place: save your recovery link.">
      <Reveal kind="quiet" label="Get it" />
    </Alert>
  );
}

export function RecoveryCard() {
  if (!useSession().state.access.myGrants.length) return null;
  return (
    <section class="card" aria-label="Keep your place">
      <h2>Keep your place</h2>
      <p class="muted">
        Your recovery link lets you back in on another device, or if this browser forgets you.
      </p>
      <div class="row">
        <Reveal label="Show my recovery link" />
      </div>
    </section>
  );
}

function Reveal({ kind, label }: { kind?: "quiet"; label: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button kind={kind} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && <RecoveryDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function RecoveryDialog({ onClose }: { onClose: () => void }) {
  const { id } = useSession();
  const { value, refusal } = useRecoveryCode();
  function saved() {
    noteRecoverySaved(id);
    onClose();
  }
  return (
    <Dialog title="Your recovery link" onClose={onClose}>
      <Notice tone="warning">
        <b>Keep it secret.</b> Whoever opens it can act as you in this game.
      </Notice>
      <p>Save it outside this browser, such as in a note. It lets you back in on any device.</p>
      {value ? (
        <Invitation code={value.code} />
      ) : refusal ? (
        <Refused refusal={refusal} />
      ) : (
        <Loading />
      )}
      <Button kind="primary" disabled={!value} onClick={saved}>
        I have saved it
      </Button>
    </Dialog>
  );
}
