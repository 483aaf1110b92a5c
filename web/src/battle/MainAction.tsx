import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { DOUBLE_TAP_MS } from "../api/hooks";
import { Button } from "../ui/controls";
import { type Delivery, DeliveryNote } from "./Delivery";

interface MainActionProps {
  /** What the button will do. */
  label: string;
  delivery: Delivery;
  busy: boolean;
  disabled: boolean;
  onSend(): void;
  /** Throws a draft away. */
  onDiscard(): void;
  /** If Enter has another meaning for now. */
  ignoresEnter?: boolean;
  /** If another card has the foot of the panel, this one keeps its button to itself. */
  isSecondary?: boolean;
  /** Any refusals. */
  children: ComponentChildren;
}

/**
 * The button that sends a card, at the foot of the battle's panel whatever the card, under a line
 * that says what counts. Give it a new key for each prompt: it is busy for a moment when it
 * appears, so a tap that was meant for the last one cannot answer this one.
 */
export function MainAction(props: MainActionProps) {
  const { delivery, disabled, isSecondary } = props;
  const bar = useRef<HTMLDivElement>(null);
  const [isNew, setNew] = useState(true);
  const busy = props.busy || isNew || delivery.stage === "sending";
  const send = () => busy || disabled || props.onSend();
  useEffect(() => {
    const timer = setTimeout(() => setNew(false), DOUBLE_TAP_MS);
    return () => clearTimeout(timer);
  }, []);
  useLayoutEffect(() => (isSecondary ? undefined : makeRoomFor(bar.current)), [isSecondary]);
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (isSecondary || props.ignoresEnter || !isSendingKey(event, bar.current)) return;
      event.preventDefault();
      if (!event.repeat) send();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  return (
    <div class={isSecondary ? "send-bar" : "send-bar main-action"} ref={bar}>
      {props.children}
      <div class="delivery-row">
        <DeliveryNote {...delivery} />
        {delivery.stage === "draft" && (
          <Button kind="quiet" onClick={props.onDiscard}>
            Discard
          </Button>
        )}
      </div>
      <Button
        kind={isSecondary || delivery.stage === "in" ? "plain" : "primary"}
        {...{ busy, disabled }}
        onClick={send}
      >
        {props.label}
      </Button>
    </div>
  );
}

/** It keeps the main button's place while the seat has nothing to send. */
export function NoAction() {
  const bar = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => makeRoomFor(bar.current), []);
  return (
    <div class="send-bar main-action" ref={bar}>
      <Button disabled>Waiting for the others</Button>
    </div>
  );
}

/** The panel ends where the bar begins, so the bar covers nothing however tall it grows. */
function makeRoomFor(bar: HTMLElement | null) {
  const battle = bar?.closest<HTMLElement>(".battle");
  if (!bar || !battle) return undefined;
  const measure = () => {
    const field = fieldInUse();
    battle.style.setProperty("--main-action", `${bar.offsetHeight}px`);
    field?.scrollIntoView({ block: "nearest" });
  };
  const observer = new ResizeObserver(measure);
  measure();
  observer.observe(bar);
  return () => observer.disconnect();
}

/** The field that has the focus, unless the player has scrolled away from it. */
function fieldInUse(): Element | undefined {
  const field = document.activeElement?.closest(".battle-panel .field");
  const panel = field?.closest(".battle-panel")?.getBoundingClientRect();
  if (!field || !panel) return undefined;
  const { top, bottom } = field.getBoundingClientRect();
  return top < panel.bottom && bottom > panel.top ? field : undefined;
}

/** Enter, unless the focus is on something that has a use for it. In a text area, Ctrl+Enter. */
function isSendingKey(event: KeyboardEvent, bar: HTMLElement | null): boolean {
  const { target } = event;
  if (event.key !== "Enter" || event.isComposing || event.defaultPrevented) return false;
  if (!(target instanceof Element) || document.querySelector("dialog[open]")) return false;
  if (target.matches("body, [role=application], .main-action > button")) return true;
  if (!bar?.closest(".card")?.contains(target)) return false;
  return event.ctrlKey || event.metaKey || target.matches("input, [tabindex='-1']");
}
