import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { useAction } from "../api/hooks";
import { Refused } from "./notices";

interface ButtonProps {
  kind?: "plain" | "primary" | "quiet" | "danger";
  type?: "button" | "submit";
  disabled?: boolean;
  /** It keeps the focus meanwhile, which a disabled one would lose. */
  busy?: boolean;
  /** For one that shows only a symbol. */
  label?: string;
  onClick?: () => void;
  children: ComponentChildren;
}

export function Button({ kind = "plain", type = "button", label, busy, ...rest }: ButtonProps) {
  return <button type={type} class={kind} aria-label={label} aria-disabled={busy} {...rest} />;
}

type ActProps = Omit<ButtonProps, "onClick" | "busy" | "type"> & { act: () => Promise<unknown> };

/** A button that sends something, once, and shows any refusal beside itself. */
export function Act({ act, ...rest }: ActProps) {
  const { run, busy, refusal } = useAction(act);
  return (
    <>
      <Button {...rest} busy={busy} onClick={() => run()} />
      <Refused refusal={refusal} />
    </>
  );
}

interface Labelled<T> {
  label: string;
  hint?: ComponentChildren;
  /** What is wrong with it. It takes the hint's place. */
  fault?: ComponentChildren;
  value: T;
  onChange: (value: T) => void;
}

interface Tie {
  id: string;
  "aria-describedby"?: string;
  "aria-invalid"?: boolean;
}

interface FieldProps extends Pick<Labelled<never>, "label" | "hint" | "fault"> {
  children: (tie: Tie) => ComponentChildren;
}

export function Field({ label, hint, fault, children }: FieldProps) {
  const id = useId();
  const note = fault || hint;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({
        id,
        "aria-describedby": note ? `${id}-hint` : undefined,
        "aria-invalid": fault ? true : undefined,
      })}
      {note && (
        <small id={`${id}-hint`} class={fault ? "fault" : undefined}>
          {note}
        </small>
      )}
    </div>
  );
}

interface TextProps extends Labelled<string> {
  placeholder?: string;
  required?: boolean;
  inputMode?: "text" | "decimal" | "numeric";
}

export function Text({ label, hint, fault, onChange, ...rest }: TextProps) {
  return (
    <Field {...{ label, hint, fault }}>
      {(tie) => (
        <input
          {...tie}
          {...rest}
          autocomplete="off"
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

/** A day, as "2027-01-04". */
export function Day({ label, value, onChange }: Labelled<string>) {
  return (
    <Field label={label}>
      {(tie) => (
        <input
          {...tie}
          type="date"
          required
          value={value}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

export interface Option<T> {
  value: T;
  label: string;
}

export function Select<T>(props: Labelled<T> & { options: readonly Option<T>[] }) {
  const { label, hint, fault, options } = props;
  return (
    <Field {...{ label, hint, fault }}>
      {(tie) => (
        <select
          {...tie}
          value={options.findIndex((each) => each.value === props.value)}
          onChange={(event) => {
            const chosen = options[event.currentTarget.selectedIndex];
            if (chosen) props.onChange(chosen.value);
          }}
        >
          {options.map((each, place) => (
            <option key={each.label} value={place}>
              {each.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Check({ label, hint, value, onChange }: Labelled<boolean>) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

/** A whole number, typed or tapped. */
export function Stepper(props: Labelled<number> & { min?: number; max?: number }) {
  const { label, value, min = 0, max = 1_000_000 } = props;
  const set = (asked: number) => props.onChange(Math.max(min, Math.min(max, Math.trunc(asked))));
  return (
    <Field label={label} hint={props.hint}>
      {(tie) => (
        <div class="stepper">
          <button type="button" tabIndex={-1} aria-hidden="true" onClick={() => set(value - 1)}>
            −
          </button>
          <input
            {...tie}
            type="number"
            inputMode={min < 0 ? undefined : "numeric"}
            {...{ min, max, value }}
            onFocus={(event) => event.currentTarget.select()}
            onInput={({ currentTarget: { valueAsNumber: typed } }) => {
              if (typed >= min) set(typed);
            }}
            onChange={(event) => {
              set(event.currentTarget.valueAsNumber || 0);
              if (!event.currentTarget.value) event.currentTarget.valueAsNumber = Math.max(min, 0);
            }}
          />
          <button type="button" tabIndex={-1} aria-hidden="true" onClick={() => set(value + 1)}>
            +
          </button>
        </div>
      )}
    </Field>
  );
}

interface ChipsProps<T> {
  label: string;
  options: readonly { value: T; label: ComponentChildren }[];
  /** A list lets several be chosen. */
  chosen: T | undefined | readonly T[];
  onToggle: (value: T) => void;
}

/** Choices that are all in sight, each one tap away. */
export function Chips<T extends string | number>(props: ChipsProps<T>) {
  const name = useId();
  const several = Array.isArray(props.chosen);
  return (
    <fieldset class="chips">
      <legend>{props.label}</legend>
      {props.options.map(({ value, label }) => (
        <label key={value}>
          <input
            type={several ? "checkbox" : "radio"}
            name={name}
            checked={[props.chosen].flat().some((each) => each === value)}
            onChange={() => props.onToggle(value)}
          />
          <span>{label}</span>
        </label>
      ))}
    </fieldset>
  );
}
