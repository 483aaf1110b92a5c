/** What a ship does to itself: fields, switches, drone control and emergencies. */

import { create } from "@bufbuild/protobuf";
import { DecelerationSchema, HandoverSchema, type Switch, System } from "#pb/hex_orders";
import { toggled } from "../../../lists";
import { Chips, Select } from "../../../ui/controls";
import { phrases } from "../../words";
import type { Desk } from "../desk";
import { choices } from "../parts";
import { jammerTold, Points } from "../warfare";
import { type Deed, deed, same } from "./deed";

export function* spheres(desk: Desk): Iterable<Deed> {
  for (const { sphere: item, strengths } of desk.options.spheres) {
    if (!item) continue;
    yield deed(desk, "spheres", {
      unit: item.ship,
      label: item.drop ? `Drop ${item.weapon}'s field` : `Announce ${item.weapon}`,
      hint: item.drop ? undefined : "An ESG field, which harms friends too",
      fold: item.drop ? "Shields and systems" : undefined,
      item,
      is: same(item, "ship", "weapon"),
      details: ({ radius }, change) =>
        !item.drop && (
          <Select
            label={`Radius of ${item.weapon}`}
            options={strengths.map((each, value) => ({
              value,
              label: `${value}: strength ${each}`,
            }))}
            value={radius}
            onChange={(radius) => change({ radius })}
          />
        ),
    });
  }
}

function switchTold({ system, on, shield }: Switch): string {
  if (system === System.SHIELD) return `${on ? "Raise" : "Drop"} shield #${shield}`;
  if (system === System.CLOAK) return on ? "Cloak" : "Uncloak";
  return system === System.BOOSTER_PACKS
    ? "Drop booster packs"
    : `Fire control ${on ? "on" : "off"}`;
}

export function* systems(desk: Desk): Iterable<Deed> {
  for (const item of desk.options.switches) {
    yield deed(desk, "switches", {
      unit: item.ship,
      label: switchTold(item),
      fold: item.on || item.system === System.CLOAK ? undefined : "Shields and systems",
      item,
      is: same(item, "ship", "system", "shield"),
    });
  }
  for (const option of desk.options.retunings) {
    const item = option.retuning;
    if (!item) continue;
    const { jammer, mostEccm, reserve, limit } = option;
    const canAnswer = Math.min(jammer?.ecm ?? 0, mostEccm) > (item.eccm ?? 0);
    yield deed(desk, "retunings", {
      unit: item.ship,
      label: "Change ECM and ECCM",
      hint: phrases(
        jammerTold(jammer),
        `Batteries can add ${reserve}, up to ${limit} in all.`,
      ).join(" "),
      fold: canAnswer ? undefined : "Shields and systems",
      item,
      is: same(item, "ship"),
      details: (retuning, change) => <Points {...{ option, retuning, change }} />,
    });
  }
  for (const { seeker, ships } of desk.options.handovers) {
    yield deed(desk, "handovers", {
      unit: desk.scene.pieces.get(seeker)?.payload?.guide || seeker,
      label: `Stop guiding ${seeker}`,
      fold: "Drone control",
      item: create(HandoverSchema, { seeker }),
      is: (each) => each.seeker === seeker,
      details: ({ ship }, change) => (
        <Select
          label="Hand it to"
          options={choices(["", ...ships], (each) => each || "Nobody")}
          value={ship}
          onChange={(ship) => change({ ship })}
        />
      ),
    });
  }
}

export function* emergencies(desk: Desk): Iterable<Deed> {
  const fold = "Emergencies";
  for (const unit of desk.options.decelerations) {
    yield deed(desk, "decelerations", {
      unit,
      fold,
      label: "Emergency deceleration",
      item: create(DecelerationSchema, { ship: unit }),
      is: (each) => each.ship === unit,
      details: ({ shields }, change) => (
        <Chips
          label="Shields to reinforce. With none, all round"
          options={[6, 1, 2, 3, 4, 5].map((value) => ({ value, label: `#${value}` }))}
          chosen={shields}
          onToggle={(shield) => change({ shields: toggled(shields, shield) })}
        />
      ),
    });
  }
  for (const unit of desk.options.selfDestructs) {
    const is = (each: string) => each === unit;
    yield deed(desk, "selfDestructs", { unit, fold, label: "Self-destruct", item: unit, is });
  }
}
