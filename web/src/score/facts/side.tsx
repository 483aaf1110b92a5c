import { useSession } from "../../game/session";
import { Chips, Text } from "../../ui/controls";
import type { Question } from "./question";

export const side: Question<{ side: string }> = {
  Input: ({ value, set }) => {
    const { players } = useSession().state.game;
    const sides = [...new Set(players.map((each) => each.side))].filter(Boolean).sort();
    const choose = (name: string) => set({ side: name });
    return (
      <>
        <Text label="Side" hint="Such as North." value={value.side} onChange={choose} />
        {sides.length > 0 && (
          <Chips
            label="Taken so far"
            options={sides.map((name) => ({ value: name, label: <bdi>{name}</bdi> }))}
            chosen={value.side}
            onToggle={choose}
          />
        )}
      </>
    );
  },
};
