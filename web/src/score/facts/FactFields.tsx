import "./facts.css";
import { create } from "@bufbuild/protobuf";
import type { ComponentChildren } from "preact";
import { GameTimeSchema } from "#pb/clock";
import type { Fact } from "#pb/facts";
import { useSession } from "../../game/session";
import { clockTold } from "../../game/words";
import { Stepper, Text } from "../../ui/controls";
import { changed, formOf, valuesOf } from "./happenings";
import type { Roster } from "./question";
import { QUESTIONS } from "./questions";

interface FactFieldsProps {
  fact: Fact;
  onChange: (fact: Fact) => void;
  roster: Roster;
  /** More to fold away with the time. */
  children?: ComponentChildren;
}

/** The form for any fact. One without a time has the table's clock. */
export function FactFields({ fact, onChange, roster, children }: FactFieldsProps) {
  const { game, scenario } = useSession().state;
  const form = formOf(fact, scenario);
  if (!form.name) return <p class="muted">This server has no form for that.</p>;
  const at = fact.at ?? game.clock ?? create(GameTimeSchema);
  const values = valuesOf(fact, form);
  const { fields, needsReason } = form;
  const asked = (rare: boolean) =>
    fields
      .filter((field) => field.rare === rare)
      .map((field) => {
        const Question = QUESTIONS[field.type];
        const { name } = field;
        return (
          <Question
            key={`${form.name}.${name}`}
            {...{ field, values, roster }}
            value={values[name]}
            onChange={(to, others) => onChange(changed(fact, form, { ...others, [name]: to }))}
          />
        );
      });
  const note = (label: string) => (
    <Text label={label} value={fact.note} onChange={(to) => onChange({ ...fact, note: to })} />
  );
  return (
    <div class="fact-fields">
      {asked(false)}
      {needsReason && note("Why")}
      <details>
        <summary>
          {fact.at ? `${clockTold(fact.at)}; note and more` : "Earlier time, note and more"}
        </summary>
        <div class="fact-fields">
          <div class="fact-count">
            <Stepper
              label="Turn"
              min={1}
              value={at.turn}
              onChange={(turn) => onChange({ ...fact, at: { ...at, turn } })}
            />
          </div>
          {game.turnLength > 0 && (
            <div class="fact-count">
              <Stepper
                label="Impulse"
                min={1}
                max={game.turnLength}
                value={at.impulse}
                onChange={(impulse) => onChange({ ...fact, at: { ...at, impulse } })}
              />
            </div>
          )}
          {children}
          {asked(true)}
          {!needsReason && note("Note")}
        </div>
      </details>
    </div>
  );
}
