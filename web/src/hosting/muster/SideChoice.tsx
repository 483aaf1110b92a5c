import { useState } from "preact/hooks";
import { useSession } from "../../game/session";
import { Select, Text } from "../../ui/controls";
import { sideWorths } from "./fleets";

interface SideChoiceProps {
  player: string;
  /** Empty: a side of their own. */
  side: string;
  onChange: (side: string) => void;
}

export function SideChoice({ player, side, onChange }: SideChoiceProps) {
  const sides = [...sideWorths(useSession().state, player).keys()];
  const [isNaming, setNaming] = useState(side !== "" && !sides.includes(side));
  const options = [
    { value: "", label: "Alone" },
    ...sides.map((each) => ({ value: each, label: `With ${each}` })),
    { value: undefined, label: "A new team…" },
  ];
  return (
    <div class="columns hosting-pair">
      <Select
        label="Side"
        hint={side && "Team-mates share their secrets."}
        options={options}
        value={isNaming ? undefined : side}
        onChange={(chosen) => {
          setNaming(chosen === undefined);
          onChange(chosen ?? "");
        }}
      />
      {isNaming && <Text label="The team's name" value={side} onChange={onChange} />}
    </div>
  );
}
