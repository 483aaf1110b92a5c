import { useSession } from "../../game/session";
import { distinct } from "../../lists";
import { Chips, Text } from "../../ui/controls";
import type { Question } from "./question";

interface SideFieldProps {
  hint: string;
  /** Those that there are so far. */
  sides: readonly string[];
  /** Whether there can be no others. */
  areFixed: boolean;
  value: string;
  onChange: (side: string) => void;
}

export function SideField({ hint, sides, areFixed, value, onChange }: SideFieldProps) {
  return (
    <>
      {!areFixed && <Text label="Side" {...{ hint, value, onChange }} />}
      {sides.length > 0 && (
        <Chips
          label={areFixed ? "Side" : "Sides so far"}
          options={sides.map((name) => ({ value: name, label: <bdi>{name}</bdi> }))}
          chosen={value}
          onToggle={onChange}
        />
      )}
    </>
  );
}

export const Side: Question<string> = ({ field, value, onChange, values, roster }) => {
  // Another player who has ships and no side is a side alone, and can be joined.
  const isAlone = (name: string) =>
    name !== values.player && roster.ships.some((ship) => ship.owner === name);
  const playing = useSession().state.game.players.filter(({ name, side }) => side || isAlone(name));
  const areFixed = field.choices.length > 0;
  const sides = areFixed ? field.choices : distinct(playing.map((x) => x.side || x.name)).sort();
  return <SideField hint={field.help} {...{ sides, areFixed, value, onChange }} />;
};
