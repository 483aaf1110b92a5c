import { Chips, Select } from "../../ui/controls";
import { useCards } from "../ships";
import type { Question } from "./question";

const SUITS: Record<string, string> = { S: "Spades", H: "Hearts", C: "Clubs", D: "Diamonds" };

/** "Clubs Q" for "QC". */
export function cardTold(code: string): string {
  return `${SUITS[code.slice(-1)] ?? ""} ${code.slice(0, -1)}`;
}

export const card: Question<{ card: string; label: string }> = {
  missing: (value) => !value.card && "Choose the card.",
  Input: ({ value, set }) => {
    const cards = useCards();
    const ships = cards.find((each) => each.card === value.card)?.designs ?? [];
    const options = cards.map((each) => ({
      value: each.card,
      label: `${cardTold(each.card)}: ${each.designs.join(" or ")}`,
    }));
    return (
      <>
        <Select
          label="Card"
          options={[{ value: "", label: "Choose…" }, ...options]}
          value={value.card}
          onChange={(code) => set({ card: code, label: "" })}
        />
        {ships.length > 1 && (
          <Chips
            label="Which ship"
            options={ships.map((name) => ({ value: name, label: name }))}
            chosen={value.label || ships[0]}
            onToggle={(label) => set({ label })}
          />
        )}
      </>
    );
  },
};
