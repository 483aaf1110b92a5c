import { useState } from "preact/hooks";
import { type Fact, FactSchema } from "#pb/facts";
import type { HappeningForm } from "#pb/forms";
import { useKept } from "../api/kept";
import { ownPlayer } from "../game/rights";
import { useSession } from "../game/session";
import { isOnItsWay } from "../outbox/outbox";
import { formOf, handedOver, valuesOf } from "./facts/happenings";

interface Draft {
  fact: Fact;
  /** Who was reporting when it was last changed. */
  seat: string;
}

/** There is a draft for each kind of happening, and for each ship or card that a form opens with. */
function keyOf(gameId: string, start: Fact, form: HappeningForm): string {
  const { ship = "", card = "" } = valuesOf(start, form);
  return `${gameId}.report.${form.name}.${ship || card}`;
}

/** A report as far as it has been filled in. To set it to `undefined` is to start again. */
export function useReportDraft(start: Fact) {
  const session = useSession();
  const seat = ownPlayer(session) ?? "";
  const form = formOf(start, session.state.scenario);
  const key = keyOf(session.id, start, form);
  const [kept, keep] = useKept<Draft | undefined>(key, undefined, FactSchema);
  const [blank] = useState({ fact: start, seat });
  // The form goes on showing what it sent until it closes, but one that opens meanwhile is blank.
  const [draft, setDraft] = useState(isOnItsWay(key) ? undefined : kept);
  function setFact(fact: Fact | undefined) {
    setDraft(fact && { fact, seat });
    keep(fact && { fact, seat });
  }
  const shown = draft ?? blank;
  const fact = shown.seat === seat ? shown.fact : handedOver(shown.fact, form, shown.seat, seat);
  return { key, fact, setFact, isBegun: !!draft };
}
