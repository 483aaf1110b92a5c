import { clone, create } from "@bufbuild/protobuf";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Order, OrderSchema } from "#pb/prompts";
import type { PromptView, Receipt } from "#pb/views";
import { type Query, useAction } from "../api/hooks";
import { usePreview } from "../game/hooks";
import { useSession } from "../game/session";
import { Button } from "../ui/controls";
import { Notice, Refused } from "../ui/notices";
import { scrollPanelToTop } from "./BattleLayout";

export interface Draft {
  asked: PromptView;
  order: Order;
  /** The function may change the copy that it is given. */
  edit(change: (order: Order) => void): void;
  /** The server's dry run of the order as it stands. */
  preview: Query<Receipt | undefined>;
}

/** The order being written. Each new prompt starts from the sealed one, `opening` or the default. */
export function useDraft(asked: PromptView | undefined, opening?: Order): Draft | undefined {
  const [written, setWritten] = useState<Record<string, Order>>({});
  const { id, seat = "" } = asked?.prompt ?? {};
  const sealed = asked?.sealed?.kind.case ? asked.sealed : undefined;
  const first = sealed ?? opening ?? asked?.defaultOrder ?? create(OrderSchema, { prompt: id });
  const current = (all: Record<string, Order>) => (all[seat]?.prompt === id && all[seat]) || first;
  const order = current(written);
  const preview = usePreview(asked && { kind: { case: "order", value: order } }, seat);
  function edit(change: (order: Order) => void) {
    setWritten((all) => {
      const copy = clone(OrderSchema, current(all));
      change(copy);
      return { ...all, [seat]: copy };
    });
  }
  const isOvertaken = preview.refusal?.reason === "STALE_PROMPT" || !preview.isCurrent;
  return (
    asked && {
      asked,
      order,
      edit,
      preview: isOvertaken ? { ...preview, refusal: undefined } : preview,
    }
  );
}

interface OrderCardProps {
  draft: Draft;
  title: string;
  /** What the button says, such as "Hold fire" for an empty order. */
  send?: string;
  /** Whether the form shows the refusal itself, beside the field that caused it. */
  showsRefusal?: boolean;
  children: ComponentChildren;
}

export function OrderCard({ draft, title, send = "Send", showsRefusal, children }: OrderCardProps) {
  const session = useSession();
  const { prompt } = draft.asked;
  const card = useRef<HTMLElement>(null);
  const answering = useRef<number>(undefined);
  // It outlasts the prompt, or the second of a double tap could answer the next one.
  const sending = useAction(() => {
    answering.current = prompt?.id;
    return session.send({ kind: { case: "order", value: draft.order } }, prompt?.seat);
  });
  // A new question is read from its heading. The button that had the focus has gone.
  useEffect(() => {
    scrollPanelToTop(card.current);
    if (document.activeElement === document.body) card.current?.focus({ preventScroll: true });
  }, [prompt?.id]);
  return (
    <section class="card" aria-label="Orders" ref={card} tabIndex={-1} style={{ outline: "none" }}>
      <h2>{title}</h2>
      {prompt?.answered && <Notice tone="good">Your order is in. You can still change it.</Notice>}
      {children}
      <div class="order-actions row">
        {!showsRefusal && <Refused refusal={draft.preview.refusal} />}
        <Button
          key={prompt?.id}
          kind="primary"
          busy={sending.busy}
          disabled={showsRefusal || !!draft.preview.refusal}
          onClick={() => sending.run()}
        >
          {send}
        </Button>
        {answering.current === prompt?.id && <Refused refusal={sending.refusal} />}
      </div>
    </section>
  );
}
