import { useRef, useState } from "preact/hooks";
import type { Ship } from "#pb/scorecard";
import type { Receipt } from "#pb/views";
import { useSession } from "../game/session";
import { newFact } from "./facts/happenings";
import { Report } from "./Report";

/** It is always open, and ready for the next as soon as one is in. */
export function Volley({ ships, onDone }: { ships: Ship[]; onDone: (receipt?: Receipt) => void }) {
  const seat = useSession().seat.value;
  const card = useRef<HTMLElement>(null);
  const [volleys, setVolleys] = useState(0);
  function done(receipt?: Receipt) {
    setVolleys(volleys + 1);
    card.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
    onDone(receipt);
  }
  return (
    <section class="card score-volley" aria-label="Volley" tabIndex={-1} ref={card}>
      <h2 class="unseen">Volley</h2>
      <Report key={volleys} start={newFact("hit", {}, seat)} ships={ships} onDone={done} />
    </section>
  );
}
