import { useState } from "preact/hooks";
import type { Amendment } from "#pb/corrections";
import type { Dispute } from "#pb/disputes";
import { Confirm } from "../score/Confirm";
import { Text } from "../ui/controls";
import { Dialog } from "../ui/Dialog";

interface ClosingProps {
  dispute: Dispute;
  onClose: () => void;
}

/** With no amendments, it rejects the dispute. */
export function Ruling({
  dispute,
  amendments,
  onClose,
}: ClosingProps & { amendments: Amendment[] }) {
  const [reason, setReason] = useState("");
  const verb = amendments.length ? "Uphold" : "Reject";
  const value = { dispute: dispute.id, remedy: { amendments }, reason };
  return (
    <Dialog title={`${verb} the dispute`} onClose={onClose}>
      <Confirm command={{ kind: { case: "decide", value } }} label={verb} onDone={onClose}>
        <Text label="Why, if you care to say" value={reason} onChange={setReason} />
      </Confirm>
    </Dialog>
  );
}

export function Withdrawal({ dispute, seat, onClose }: ClosingProps & { seat?: string }) {
  return (
    <Dialog title="Withdraw the dispute" onClose={onClose}>
      <Confirm
        command={{ kind: { case: "withdraw", value: { dispute: dispute.id } } }}
        seat={seat}
        label="Withdraw"
        onDone={onClose}
      />
    </Dialog>
  );
}
