import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useAction } from "../api/hooks";
import { Refused } from "../ui/notices";
import { scrollPanelToTop } from "./BattleLayout";
import type { Draft } from "./draft";
import { MainAction } from "./MainAction";

export { type Draft, useDraft } from "./draft";

interface OrderCardProps {
  draft: Draft;
  title: string;
  /** What the button says, such as "Hold fire" for an empty order. */
  send?: string;
  /** Whether the form shows the refusal itself, beside the field that caused it. */
  showsRefusal?: boolean;
  /** Whether the order that the form opens with has yet to arrive. */
  isLoading?: boolean;
  children: ComponentChildren;
}

export function OrderCard({ title, children, ...rest }: OrderCardProps) {
  const { prompt } = rest.draft.asked;
  const card = useRef<HTMLElement>(null);
  // A new question is read from its heading. The button that had the focus has gone.
  useEffect(() => {
    scrollPanelToTop(card.current);
    if (document.activeElement === document.body) card.current?.focus({ preventScroll: true });
  }, [prompt?.id]);
  return (
    <section class="card" aria-label="Orders" ref={card} tabIndex={-1} style={{ outline: "none" }}>
      <h2>{title}</h2>
      {children}
      <Sending key={`${prompt?.id} ${prompt?.seat}`} {...rest} />
    </section>
  );
}

function Sending({
  draft,
  send = "Send",
  showsRefusal,
  isLoading = false,
}: Omit<OrderCardProps, "title" | "children">) {
  const sending = useAction(draft.send);
  return (
    <MainAction
      label={send}
      delivery={draft.delivery}
      busy={sending.busy || isLoading}
      disabled={!!showsRefusal || !!draft.preview.refusal}
      onSend={sending.run}
      onDiscard={draft.discard}
    >
      {!showsRefusal && <Refused refusal={draft.preview.refusal ?? sending.refusal} />}
    </MainAction>
  );
}
