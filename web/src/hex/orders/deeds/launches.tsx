/** What leaves a ship, or lands on it: seeking weapons and craft. */

import { Mission } from "#pb/hex_energy";
import { Select, Stepper } from "../../../ui/controls";
import { MISSIONS, phrases, weaponTold } from "../../words";
import type { Desk } from "../desk";
import { Facing } from "../parts";
import { mountOf } from "../shots";
import { strengthTold } from "../warfare";
import { type Deed, deed, same } from "./deed";

export function* launches(desk: Desk): Iterable<Deed> {
  for (const { launch, targets, torpedoes, strengths } of desk.options.launches) {
    for (const target of targets) {
      if (!launch) continue;
      const { ship, weapon, drone, pseudo } = launch;
      const item = { ...launch, target };
      const load = drone ? `a type ${drone} drone from ` : pseudo ? "a decoy from " : "";
      const kind = torpedoes
        ? `A shotgun: tick it for up to ${torpedoes} targets. The rest is lost`
        : weaponTold(mountOf(desk, ship, weapon)?.kind ?? "");
      yield deed(desk, "launches", {
        unit: ship,
        target,
        label: `Launch ${load}${weapon}`,
        hint: phrases(!drone && kind, strengthTold(strengths, target)).join(". "),
        fold: pseudo ? "Decoys" : undefined,
        item,
        is: same(item, "ship", "weapon", "target", "drone", "pseudo"),
        clashes: (other) =>
          same(item, "ship", "weapon")(other) &&
          (!torpedoes || other.pseudo || other.target === target),
        details: ({ facing }, change) => (
          <Facing
            label="Facing"
            otherwise="At the target"
            value={facing}
            onChange={(facing) => change({ facing })}
          />
        ),
      });
    }
  }
}

export function* bays(desk: Desk): Iterable<Deed> {
  for (const { launch, mission, topSpeed, targets, strengths } of desk.options.craftLaunches) {
    for (const target of targets.length ? targets : [""]) {
      if (!launch) continue;
      const item = { ...launch, target };
      yield deed(desk, "craftLaunches", {
        unit: item.ship,
        target,
        label: `Launch ${item.shuttle}`,
        hint: phrases(mission && `As a ${MISSIONS[mission]}`, strengthTold(strengths, target)).join(
          ". ",
        ),
        fold: mission ? undefined : "Shuttle bay",
        item,
        is: same(item, "ship", "shuttle", "target"),
        clashes: same(item, "ship"),
        details: ({ speed, facing, trigger }, change) => (
          <>
            <Select
              label="Speed"
              options={[undefined, ...Array(topSpeed + 1).keys()].map((value) => ({
                value,
                label: value === undefined ? "Fastest" : String(value),
              }))}
              value={speed}
              onChange={(speed) => change({ speed })}
            />
            <Facing
              label="Facing"
              otherwise={target ? "At the target" : "As the ship"}
              value={facing}
              onChange={(facing) => change({ facing })}
            />
            {mission === Mission.SCATTER_PACK && (
              <Stepper
                label="Opens at range"
                min={1}
                value={trigger || 8}
                onChange={(trigger) => change({ trigger })}
              />
            )}
          </>
        ),
      });
    }
  }
  for (const item of desk.options.landings) {
    const [is, clashes] = [same(item, "craft", "ship"), same(item, "craft")];
    yield deed(desk, "landings", {
      unit: item.ship,
      label: `Land ${item.craft}`,
      item,
      is,
      clashes,
    });
  }
}
