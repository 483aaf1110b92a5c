import "./post.css";
import { capital } from "../game/words";
import { Select, Stepper } from "../ui/controls";
import { UNITS } from "./time";

export interface Span {
  number: number;
  /** In seconds. */
  unit: number;
}

export function spanOf(seconds: number): Span {
  const unit = UNITS.find((each) => seconds % each.seconds === 0)?.seconds ?? 1;
  return { number: seconds / unit, unit };
}

export const secondsIn = ({ number, unit }: Span) => number * unit;

const OPTIONS = UNITS.map(({ seconds, noun }) => ({ value: seconds, label: capital(`${noun}s`) }));

export function Duration(props: { label: string; value: Span; onChange: (span: Span) => void }) {
  const { label, value, onChange } = props;
  return (
    <div class="post-duration">
      <Stepper
        label={label}
        min={1}
        max={9999}
        value={value.number}
        onChange={(number) => onChange({ ...value, number })}
      />
      <Select
        label={`${label}: unit`}
        options={OPTIONS}
        value={value.unit}
        onChange={(unit) => onChange({ ...value, unit })}
      />
    </div>
  );
}
