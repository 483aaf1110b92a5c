import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Chips, Field, Select } from "../../ui/controls";

const MOST_CHIPS = 14;

interface PickProps {
  label: string;
  names: readonly string[];
  value: string;
  onChange: (name: string) => void;
  shown: (name: string) => ComponentChildren;
  /** What to say if there are no names. */
  none: string;
  isOptional?: boolean;
}

/** One of some names: all in sight if they are few, and otherwise in a list. */
export function Pick({ label, value, onChange, shown, none, ...props }: PickProps) {
  const names = [...new Set([...props.names, value])].filter(Boolean);
  if (!names.length) return <p class="muted">{none}</p>;
  if (names.length > MOST_CHIPS) {
    const options = ["", ...names].map((name) => ({ value: name, label: name || "Choose…" }));
    return <Select {...{ label, value, onChange, options }} />;
  }
  const options = names.map((name) => ({ value: name, label: shown(name) }));
  if (props.isOptional) options.push({ value: "", label: "None" });
  return <Chips label={label} options={options} chosen={value} onToggle={onChange} />;
}

interface FigureProps {
  label: string;
  hint?: string;
  value: number | undefined;
  onChange: (value: number | undefined) => void;
}

/** A whole number that is typed, and may be left blank. */
export function Figure({ label, hint, value, onChange }: FigureProps) {
  const [typed, setTyped] = useState(String(value ?? ""));
  const isWhole = (text: string) => /^\s*\d{1,9}\s*$/.test(text);
  const isBad = !!typed.trim() && !isWhole(typed);
  return (
    <Field label={label} hint={hint} fault={isBad && "A whole number, please."}>
      {(tie) => (
        <input
          {...tie}
          inputMode="numeric"
          autocomplete="off"
          pattern="\s*\d{0,9}\s*"
          value={typed}
          onInput={({ currentTarget: { value: text } }) => {
            setTyped(text);
            onChange(isWhole(text) ? Number(text) : undefined);
          }}
        />
      )}
    </Field>
  );
}
