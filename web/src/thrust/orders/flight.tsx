import { Check } from "../../ui/controls";
import { range, rounded } from "../geometry";
import { Ring } from "../map/marks";
import { boundFor } from "../table";
import { distanceTold } from "../words";
import { answerIn, type Desk, type Situation, Which } from "./desk";
import { type Hop, HopFields, HopPath, hopBeside, hopTo, quarryOf } from "./hops";

const STAYS: Hop = { to: undefined, facing: 0 };

export function flight({ draft, options, table, chosen, choose }: Situation): Desk {
  const [answer, edit] = answerIn(draft, "flight");
  const names = options.groups.map((each) => each.group);
  const option = options.groups.find((each) => each.group === chosen);
  const reach = option?.reach ?? 0;
  const group = table.find(chosen);
  const fly = (hop: Hop, name = chosen) =>
    edit((order) => Object.assign(order, hop, { group: name }));
  function change(name: string) {
    fly(STAYS, "");
    choose(name);
  }
  const basics = {
    title: "Move fighters",
    lead: `Tap where this group flies, up to ${reach} MU. The ships move next, and then it can attack.`,
    send: !answer.group
      ? "Move no more fighters"
      : answer.to
        ? `Fly ${chosen}`
        : `Keep ${chosen} there`,
  };
  if (!group || !option) return { ...basics, form: null };
  return {
    ...basics,
    clear: answer.to && [answer.to],
    tap({ at, unit }) {
      if (unit && unit !== group && names.includes(unit.name)) change(unit.name);
      else if (unit && unit !== group) fly(hopBeside(group, boundFor(unit), reach));
      else fly(hopTo(group, rounded(at), reach));
      return true;
    },
    draw: (pixel) => (
      <>
        <Ring kind="reach" at={group.at} radius={reach} />
        <HopPath table={table} group={group} hop={answer} pixel={pixel} />
      </>
    ),
    form: (
      <>
        <Which label="Group" {...{ names, chosen }} choose={change} />
        <small>{group.told.identity}.</small>
        <fieldset class="ft-choices" aria-label="Targets">
          {quarryOf(group, option, table).map((enemy) => {
            const hop = hopBeside(group, boundFor(enemy), reach);
            const isChosen = !!answer.to && !!hop.to && range(answer.to, hop.to) < 0.01;
            return (
              <button
                key={enemy.name}
                type="button"
                aria-pressed={isChosen}
                onClick={() => (isChosen ? fly(STAYS, "") : fly(hop))}
              >
                <span>
                  Make for <bdi>{enemy.name}</bdi>
                </span>{" "}
                <small>{distanceTold(range(group.at, boundFor(enemy)))}</small>
              </button>
            );
          })}
        </fieldset>
        <HopFields key={chosen} table={table} group={group} hop={answer} onChange={fly} />
        {names.length > 1 && (
          <Check
            label="This group stays"
            hint="Your others can still move."
            value={!!answer.group && !answer.to}
            onChange={(isOn) => fly(STAYS, isOn ? chosen : "")}
          />
        )}
      </>
    ),
  };
}
