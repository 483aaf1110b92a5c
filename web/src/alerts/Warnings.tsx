import type { Head } from "#pb/record";
import { recall, remember, rememberedKeys } from "../api/storage";
import { Button } from "../ui/controls";
import { Alert } from "./Alert";

/** They are shown in their game or league, where the sender may not be by then. */
export function keepWarnings(receipt: { head?: Head; warnings: string[] } | undefined): void {
  const { gameId, events } = receipt?.head ?? {};
  for (const [place, text] of receipt?.warnings.entries() ?? []) {
    remember(`warning.${gameId}.${events}.${place}`, text);
  }
}

export function Warnings({ gameId }: { gameId: string }) {
  return rememberedKeys(`warning.${gameId}.`).map((key) => (
    <Alert key={key} tone="warning" isUrgent text={recall(key)}>
      <Button kind="quiet" onClick={() => remember(key, "")}>
        Dismiss
      </Button>
    </Alert>
  ));
}
