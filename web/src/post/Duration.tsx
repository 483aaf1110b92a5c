import "./post.css";
import { capital } from "../game/words";
import { Field, Select } from "../ui/controls";
import { UNITS } from "./time";

export interface Span {
  /** As it was typed, such as "2" or "1,5". */
  number: string;
  /** In seconds. */
  unit: number;
}

export function spanOf(seconds: number): Span {
  const unit = UNITS.find((each) => seconds % each.seconds === 0)?.seconds ?? 1;
  return { number: String(seconds / unit), unit };
}

// Three digits after a point or a comma could be thousands.
const NUMBER = /^\s*\d{0,4}([.,]\d{0,2})?\s*$/;

/** It is 0 if what was typed is no length of time. */
export function secondsIn({ number, unit }: Span): number {
  return (NUMBER.test(number) && Math.round(Number(number.replace(",", ".")) * unit)) || 0;
}

const FAULT = "A number such as 2 or 1.5, please.";

const OPTIONS = UNITS.map(({ seconds, noun }) => ({ value: seconds, label: capital(`${noun}s`) }));

export function Duration(props: { label: string; value: Span; onChange: (span: Span) => void }) {
  const { label, value, onChange } = props;
  const seconds = secondsIn(value);
  return (
    <div class="post-duration">
      {!seconds && <small role="alert">{FAULT}</small>}
      <Field label={label}>
        {(tie) => (
          <input
            {...tie}
            ref={(input) => input?.setCustomValidity(seconds ? "" : FAULT)}
            inputMode="decimal"
            autocomplete="off"
            aria-invalid={!seconds}
            value={value.number}
            onInput={(event) => onChange({ ...value, number: event.currentTarget.value })}
          />
        )}
      </Field>
      <Select
        label={`${label}: unit`}
        options={OPTIONS}
        value={value.unit}
        onChange={(unit) => onChange({ ...value, unit })}
      />
    </div>
  );
}
