import "./alerts.css";
import type { ComponentChildren } from "preact";

interface AlertProps {
  tone?: "plain" | "good" | "warning" | "bad";
  /** Whether it stays in sight as the page scrolls. */
  isUrgent?: boolean;
  text: ComponentChildren;
  /** Its buttons. */
  children?: ComponentChildren;
}

/** A strip under the masthead, for something that waits for the visitor. */
export function Alert({ tone = "plain", isUrgent, text, children }: AlertProps) {
  return (
    <div class={`alert notice ${tone}`} data-urgent={isUrgent}>
      <p>{text}</p>
      {children && <div class="row">{children}</div>}
    </div>
  );
}

export function Alerts({ children }: { children: ComponentChildren }) {
  return (
    <section class="alerts" aria-label="For your attention" aria-live="polite">
      {children}
    </section>
  );
}
