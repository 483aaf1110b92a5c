import { useRef, useState } from "preact/hooks";
import type { HappeningForm } from "#pb/forms";
import type { Ship } from "#pb/scorecard";
import type { Receipt } from "#pb/views";
import { ownPlayer } from "../game/rights";
import { useSession } from "../game/session";
import { newFact } from "./facts/happenings";
import { Report } from "./Report";

interface VolleyProps {
  form: HappeningForm;
  ships: Ship[];
  onDone: (receipt?: Receipt) => void;
}

/** It is always open, and ready for the next as soon as one is in. */
export function Volley({ form, ships, onDone }: VolleyProps) {
  const seat = ownPlayer(useSession());
  const card = useRef<HTMLElement>(null);
  const [volleys, setVolleys] = useState(0);
  function done(receipt?: Receipt) {
    setVolleys(volleys + 1);
    card.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
    onDone(receipt);
  }
  return (
    <section class="card score-volley" aria-label={form.title} tabIndex={-1} ref={card}>
      <h2 class="unseen">{form.title}</h2>
      <Report key={volleys} start={newFact(form, {}, seat)} ships={ships} onDone={done} />
    </section>
  );
}
