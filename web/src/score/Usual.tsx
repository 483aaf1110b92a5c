import { useRef, useState } from "preact/hooks";
import { FieldType, type HappeningForm } from "#pb/forms";
import type { ScenarioInfo } from "#pb/league_service";
import type { Ship } from "#pb/scorecard";
import type { Receipt } from "#pb/views";
import { ownPlayer } from "../game/rights";
import { useSession } from "../game/session";
import { Chips } from "../ui/controls";
import { formAsking, newFact } from "./facts/happenings";
import { Report } from "./Report";

const MOST_FORMS = 6;

/** What a table reports most: volleys, and the happenings that its own rules bring. */
export function usualForms(scenario: ScenarioInfo): HappeningForm[] {
  const own = scenario.forms.filter((form) => form.custom && !form.forOfficials);
  const volley = formAsking(FieldType.ATTACKERS, scenario);
  return (volley ? [volley, ...own] : own).slice(0, MOST_FORMS);
}

interface UsualProps {
  forms: HappeningForm[];
  ships: Ship[];
  onDone: (receipt?: Receipt) => void;
}

/** One of these is always open, and ready for the next as soon as one is in. */
export function Usual({ forms, ships, onDone }: UsualProps) {
  const seat = ownPlayer(useSession());
  const card = useRef<HTMLElement>(null);
  const [reports, setReports] = useState(0);
  const [chosen, choose] = useState<string>();
  const form = forms.find((each) => each.name === chosen) ?? forms[0];
  if (!form) return null;
  function done(receipt?: Receipt) {
    setReports(reports + 1);
    card.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
    onDone(receipt);
  }
  return (
    <section class="card score-usual" aria-label={form.title} tabIndex={-1} ref={card}>
      <h2 class={forms.length === 1 && form.custom ? undefined : "unseen"}>{form.title}</h2>
      {forms.length > 1 && (
        <Chips
          label="What happened"
          options={forms.map((each) => ({ value: each.name, label: each.title }))}
          chosen={form.name}
          onToggle={choose}
        />
      )}
      <Report
        key={`${form.name} ${reports}`}
        start={newFact(form, {}, seat)}
        ships={ships}
        onDone={done}
      />
    </section>
  );
}
