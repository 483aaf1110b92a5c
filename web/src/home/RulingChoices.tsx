import type { Ruling } from "#pb/league_service";
import { capital } from "../game/words";
import { Chips, Select } from "../ui/controls";

/** Those that a table is likely to talk about. The rest are folded away. */
const IN_SIGHT = ["impulses", "damage-points", "points-limit", "sheets", "insurance"];
const MOST_CHIPS = 3;

interface RulingChoicesProps {
  rulings: Ruling[];
  chosen: Record<string, string>;
  onChange: (chosen: Record<string, string>) => void;
}

export function RulingChoices({ rulings, chosen, onChange }: RulingChoicesProps) {
  const valueFor = (ruling: Ruling) => chosen[ruling.name] ?? ruling.options[0]?.value ?? "";

  function choice(ruling: Ruling) {
    const options = ruling.options.map(({ value, meaning }) => ({
      value,
      label: capital(meaning),
    }));
    const shared = { label: ruling.question, options };
    const set = (value: string) => onChange({ ...chosen, [ruling.name]: value });
    return options.length > MOST_CHIPS ? (
      <Select key={ruling.name} {...shared} value={valueFor(ruling)} onChange={set} />
    ) : (
      <Chips key={ruling.name} {...shared} chosen={valueFor(ruling)} onToggle={set} />
    );
  }

  function folded(title: string, shapesPlay: boolean) {
    const rare = rulings.filter(
      (one) => !IN_SIGHT.includes(one.name) && one.shapesPlay === shapesPlay,
    );
    const changed = rare.filter((each) => valueFor(each) !== each.options[0]?.value).length;
    return (
      rare.length > 0 && (
        <details>
          <summary>
            {title} ({rare.length}) {changed > 0 && <span class="tag">{changed} changed</span>}
          </summary>
          <div class="stack home-rulings">{rare.map(choice)}</div>
        </details>
      )
    );
  }

  return (
    <>
      {rulings.filter((each) => IN_SIGHT.includes(each.name)).map(choice)}
      <div>
        {folded("More rulings on play", true)}
        {folded("More rulings on scoring", false)}
      </div>
    </>
  );
}
