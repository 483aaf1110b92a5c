import { Chips, Select } from "../../ui/controls";
import { useCards } from "../ships";
import type { Question } from "./question";

const SUITS: Record<string, string> = { S: "Spades", H: "Hearts", C: "Clubs", D: "Diamonds" };

/** "Clubs Q" for "QC". */
export function cardTold(code: string): string {
  return `${SUITS[code.slice(-1)] ?? ""} ${code.slice(0, -1)}`;
}

export const Card: Question<string> = ({ field, value, onChange }) => {
  const options = useCards().map((each) => ({
    value: each.card,
    label: `${cardTold(each.card)}: ${each.designs.join(" or ")}`,
  }));
  return (
    <Select
      label={field.label}
      options={[{ value: "", label: "Choose…" }, ...options]}
      value={value}
      onChange={(code) => onChange(code, { label: "" })}
    />
  );
};

/** It is asked only if the card offers two. */
export const CardDesign: Question<string> = ({ field, value, onChange, values }) => {
  const ships = useCards().find((each) => each.card === values.card)?.designs ?? [];
  return (
    ships.length > 1 && (
      <Chips
        label={field.label}
        options={ships.map((name) => ({ value: name, label: name }))}
        chosen={value || ships[0]}
        onToggle={onChange}
      />
    )
  );
};
