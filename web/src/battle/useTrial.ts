import { useRef } from "preact/hooks";
import type { Order, Prompt } from "#pb/prompts";
import type { Receipt } from "#pb/views";
import type { Query } from "../api/hooks";
import { usePreview } from "../game/hooks";
import { useSession } from "../game/session";
import { onTheirWay } from "./Delivery";

/**
 * The dry run of an order. Its prompt may close once an order is on its way, so none is made then,
 * nor without `isWanted`. The last one for that prompt stands.
 */
export function useTrial(
  prompt: Prompt | undefined,
  order: Order | undefined,
  isWanted: boolean,
): Query<Receipt | undefined> {
  const isClosing = onTheirWay(useSession(), prompt?.seat).some(
    (kind) => kind.case === "order" || kind.case === "passUntil",
  );
  const command = order && ({ kind: { case: "order", value: order } } as const);
  const trial = usePreview(prompt && isWanted && !isClosing ? command : undefined, prompt?.seat);
  const last = useRef<{ moment: string; value?: Receipt }>(undefined);
  const moment = `${prompt?.id} ${prompt?.seat}`;
  if (trial.isCurrent) last.current = { moment, value: trial.value };
  const value = trial.value ?? (last.current?.moment === moment ? last.current.value : undefined);
  const isOvertaken = trial.refusal?.reason === "STALE_PROMPT" || !trial.isCurrent;
  return { ...trial, value, refusal: isOvertaken ? undefined : trial.refusal };
}
