import type { Ruling } from "#pb/league_service";
import { entry } from "../lists";
import { RulingField } from "../rules/RulingField";
import { usual } from "../rules/readings";

interface RulingChoicesProps {
  rulings: Ruling[];
  chosen: Record<string, string>;
  onChange: (chosen: Record<string, string>) => void;
}

export function RulingChoices({ rulings, chosen, onChange }: RulingChoicesProps) {
  const valueFor = (ruling: Ruling) => entry(chosen, ruling.name) ?? "";
  const choice = (ruling: Ruling) => (
    <RulingField
      key={ruling.name}
      ruling={ruling}
      value={valueFor(ruling)}
      onChange={(value) => onChange({ ...chosen, [ruling.name]: value })}
    />
  );

  function folded(title: string, shapesPlay: boolean) {
    const rare = rulings.filter((one) => !one.prominent && one.shapesPlay === shapesPlay);
    const changed = rare.filter((each) => !["", usual(each)].includes(valueFor(each))).length;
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
      {rulings.filter((each) => each.prominent).map(choice)}
      <div>
        {folded("More rulings on play", true)}
        {folded("More rulings on scoring", false)}
      </div>
    </>
  );
}
