import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Role } from "#pb/access";
import type { Override } from "#pb/prompts";
import { useSession } from "../game/session";
import { Act, Text } from "../ui/controls";

interface Props {
  /** Absent until there is something to change. */
  change: Override["change"] | undefined;
  onSent: () => void;
  children: ComponentChildren;
}

/** A referee makes an override. In a game with none, a player asks the others for it. */
export function OverrideCard({ change, onSent, children }: Props) {
  const session = useSession();
  const [reason, setReason] = useState("");
  const isReferee = session.holds(Role.REFEREE);
  const hasReferee = session.state.access.grants.some((each) => each.role === Role.REFEREE);
  if (!isReferee && (hasReferee || !session.holds(Role.SEAT))) return null;
  async function send() {
    await session.send({ kind: { case: "override", value: { reason, change } } });
    onSent();
    setReason("");
  }
  return (
    <details class="card battle-override">
      <summary>{isReferee ? "Referee's override" : "Agree an override"}</summary>
      <div class="stack">
        <p class="muted">
          For a rule that Starledger lacks. {!isReferee && "Every other player must agree. "}
          All see it, and orders that are in are asked for again.
        </p>
        {children}
        {change && (
          <>
            <Text label="Reason" required value={reason} onChange={setReason} />
            <Act kind="danger" disabled={!reason.trim()} act={send}>
              {isReferee ? "Override" : "Ask the others"}
            </Act>
          </>
        )}
      </div>
    </details>
  );
}
