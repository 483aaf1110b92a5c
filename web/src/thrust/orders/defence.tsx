import { create } from "@bufbuild/protobuf";
import type { GuardOptions, GuardWeapon } from "#pb/thrust_options";
import { GuardSchema } from "#pb/thrust_orders";
import { count } from "../../game/words";
import { Select } from "../../ui/controls";
import { line } from "../geometry";
import { systemTold } from "../words";
import { answerIn, type Desk, type Situation } from "./desk";

function costTold({ once, givesUpShot }: Pick<GuardWeapon, "once" | "givesUpShot">) {
  if (once) return "It fires once in a game.";
  return givesUpShot && "If it defends, it cannot fire at a ship in this turn.";
}

export function defence({ draft, options, table }: Situation): Desk {
  const [{ guards }, edit] = answerIn(draft, "defence");
  const threatsTo = (option: GuardOptions) => [
    ...new Set(option.weapons.flatMap((each) => each.targets)),
  ];
  const places = (...names: string[]) => names.flatMap((name) => table.find(name)?.at ?? []);
  const firing = guards.flatMap((each) => each.weapons).length;

  /** With no target, they hold. */
  function assign(ship: string, weapons: string[], target: string) {
    edit((answer) => {
      const own = answer.guards.filter((each) => each.ship === ship);
      for (const guard of own)
        guard.weapons = guard.weapons.filter((each) => !weapons.includes(each));
      const same = own.find((each) => each.target === target);
      if (same) same.weapons.push(...weapons);
      else if (target) answer.guards.push(create(GuardSchema, { ship, weapons, target }));
      answer.guards = answer.guards.filter((each) => each.weapons.length);
    });
  }
  function threatTold(name: string, ship: string): string {
    const { group, salvo } = table.find(name)?.piece ?? {};
    if (salvo?.bolt) return `${name} (class ${salvo.bolt})`;
    const target = group?.target ?? salvo?.target;
    const size = group ? ` (${count(group.craft, [...group.types, "fighter"].join(" "))})` : "";
    return name + size + (target === ship ? "" : `, which attacks ${target}`);
  }
  return {
    title: "Point defence",
    lead: "Missiles, bolts or fighters are about to strike. Change any weapon's target, or tap an attacker to turn all point defence on it.",
    send: firing ? `Defend with ${count(firing, "weapon")}` : "Do not defend",
    focus: options.guards.length
      ? options.guards.flatMap((each) => places(each.ship, ...threatsTo(each)))
      : undefined,
    tap({ unit }) {
      const able = options.guards.filter((each) => unit && threatsTo(each).includes(unit.name));
      const target = unit?.name ?? "";
      for (const { ship, pds, weapons } of able) {
        const aimed = guards.filter((each) => each.ship === ship).flatMap((each) => each.weapons);
        const turning = weapons.filter(
          ({ name, targets }) =>
            targets.includes(target) && (pds.includes(name) || aimed.includes(name)),
        );
        assign(
          ship,
          turning.map((each) => each.name),
          target,
        );
      }
      return able.length > 0;
    },
    draw: () => (
      <path
        class="ft-order"
        d={guards.map((each) => line(places(each.ship, each.target))).join("")}
      />
    ),
    form: options.guards.map((option) => {
      const { ship, weapons } = option;
      return (
        <fieldset key={ship} class="stack" aria-label={ship}>
          <h3 class="ft-name">
            <bdi>{ship}</bdi>
          </h3>
          {weapons.map(({ name: weapon, targets, ...cost }) => (
            <Select
              key={weapon}
              label={systemTold(table.find(ship), weapon)}
              hint={costTold(cost)}
              options={[
                { value: "", label: "Hold" },
                ...targets.map((value) => ({
                  value,
                  label: threatTold(value, ship),
                })),
              ]}
              value={
                guards.find((each) => each.ship === ship && each.weapons.includes(weapon))
                  ?.target ?? ""
              }
              onChange={(target) => assign(ship, [weapon], target)}
            />
          ))}
        </fieldset>
      );
    }),
  };
}
