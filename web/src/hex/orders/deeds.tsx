/** Each activity that is on offer, as something to tick, with whatever more it can be told. */

import { create } from "@bufbuild/protobuf";
import type { ComponentChildren } from "preact";
import { Mission } from "#pb/hex_energy";
import {
  type Activity,
  DecelerationSchema,
  Grip,
  HandoverSchema,
  type Switch,
  System,
} from "#pb/hex_orders";
import { count } from "../../game/words";
import { replaced, toggled } from "../../lists";
import { Chips, Select, Stepper } from "../../ui/controls";
import { boxTold, MISSIONS, phrases, weaponTold } from "../words";
import { bodyOf, type Desk, write } from "./desk";
import { choices, Facing } from "./parts";
import { mountOf } from "./shots";
import { beamOdds, Points } from "./warfare";

export interface Deed {
  unit: string;
  /** Empty if it is aimed at nothing. */
  target: string;
  label: string;
  hint?: string;
  /** The fold that it is kept in, if it is nearly always open and seldom wanted. */
  fold?: string;
  isOn: boolean;
  set(isOn: boolean): void;
  details?: ComponentChildren;
}

type Lists = Omit<Activity, "$typeName" | "$unknown">;
type Item<List extends keyof Lists> = Lists[List][number];

interface Offer<T> extends Pick<Deed, "unit" | "label" | "hint" | "fold"> {
  target?: string;
  item: T;
  /** Whether an item of the order is this deed. */
  is(each: T): boolean;
  /** Whether it cannot stand beside this deed. */
  clashes?(each: T): boolean;
  details?(item: T, change: (parts: Partial<T>) => void): ComponentChildren;
}

function deed<List extends keyof Lists>(desk: Desk, list: List, offer: Offer<Item<List>>): Deed {
  const itemsOf = (activity: Activity) => activity[list] as Item<List>[];
  const given = itemsOf(bodyOf(desk.draft.order, "activity")).find(offer.is);
  const put = (item?: Item<List>) =>
    write(desk, "activity", (activity) => {
      const gives = (each: Item<List>) => offer.is(each) || !!offer.clashes?.(each);
      Object.assign(activity, { [list]: replaced(itemsOf(activity), gives, item) });
    });
  return {
    ...offer,
    target: offer.target ?? "",
    isOn: given !== undefined,
    set: (isOn) => put(isOn ? offer.item : undefined),
    details: given && offer.details?.(given, (parts) => put(Object.assign({}, given, parts))),
  };
}

function same<T>(item: T, ...keys: (keyof T)[]) {
  return (other: T) => keys.every((key) => item[key] === other[key]);
}

function* launches(desk: Desk): Iterable<Deed> {
  for (const { launch, targets, torpedoes } of desk.options.launches) {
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
        hint: drone ? undefined : kind,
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

function* spheres(desk: Desk): Iterable<Deed> {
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

const GRIPS: Record<Grip, string> = {
  [Grip.UNSPECIFIED]: "Attach a tractor",
  [Grip.RELEASE]: "Release the tractor",
  [Grip.BREAK_FREE]: "Break free of its tractor",
};

function* beams(desk: Desk): Iterable<Deed> {
  for (const item of desk.options.grabs) {
    const [is, clashes] = [same(item, "ship", "target", "grip"), same(item, "ship", "target")];
    const { ship: unit, target } = item;
    const hint = item.grip ? undefined : beamOdds(desk.options, unit, target);
    yield deed(desk, "grabs", { unit, target, label: GRIPS[item.grip], hint, item, is, clashes });
  }
  for (const item of desk.options.probings) {
    yield deed(desk, "probings", {
      unit: item.ship,
      target: item.target,
      label: item.labs ? "Identify with labs" : "Identify with a probe",
      item,
      is: (each) => same(item, "ship", "target")(each) && !each.labs === !item.labs,
      details: ({ labs }, change) =>
        labs > 0 && (
          <Stepper
            label="Labs"
            min={1}
            max={item.labs}
            value={labs}
            onChange={(labs) => change({ labs })}
          />
        ),
    });
  }
}

function* transports(desk: Desk): Iterable<Deed> {
  for (const { transport, raids, aboard, keepAboard } of desk.options.transports) {
    if (!transport) continue;
    const { ship: unit, target, parties: most } = transport;
    const odds = beamOdds(desk.options, unit, target);
    const { transports: ordered } = bodyOf(desk.draft.order, "activity");
    const left = ordered.reduce((n, x) => (x.ship === unit ? n - (x.parties || 1) : n), aboard);
    yield deed(desk, "transports", {
      unit,
      target,
      label: "Beam boarding parties over",
      hint: phrases(
        `Up to ${count(most, "party", "parties")}. Your facing shield drops.`,
        odds,
      ).join(" "),
      item: { ...transport, parties: Math.max(1, Math.min(most, left - keepAboard)) },
      is: same(transport, "ship", "target", "raid"),
      details: ({ parties }, change) => (
        <Stepper
          label="Parties"
          hint={`That leaves ${Math.max(left, 0) || "none"} of ${aboard} aboard ${unit}.`}
          min={1}
          max={most}
          value={parties || 1}
          onChange={(parties) => change({ parties })}
        />
      ),
    });
    for (const raid of raids) {
      const item = { ...transport, parties: 0, raid };
      const is = same(item, "ship", "target", "raid");
      const label = `Raid ${boxTold(raid)}`;
      yield deed(desk, "transports", {
        unit,
        target,
        label,
        hint: odds,
        fold: "Hit-and-run raids",
        item,
        is,
      });
    }
  }
}

function* bays(desk: Desk): Iterable<Deed> {
  for (const { launch, mission, topSpeed, targets } of desk.options.craftLaunches) {
    for (const target of targets.length ? targets : [""]) {
      if (!launch) continue;
      const item = { ...launch, target };
      yield deed(desk, "craftLaunches", {
        unit: item.ship,
        target,
        label: `Launch ${item.shuttle}`,
        hint: mission ? `As a ${MISSIONS[mission]}` : undefined,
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

function switchTold({ system, on, shield }: Switch): string {
  if (system === System.SHIELD) return `${on ? "Raise" : "Drop"} shield #${shield}`;
  if (system === System.CLOAK) return on ? "Cloak" : "Uncloak";
  return system === System.BOOSTER_PACKS
    ? "Drop booster packs"
    : `Fire control ${on ? "on" : "off"}`;
}

function* systems(desk: Desk): Iterable<Deed> {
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
    yield deed(desk, "retunings", {
      unit: item.ship,
      label: "Change ECM and ECCM",
      hint: `Batteries can add ${option.reserve}, up to ${option.limit} in all`,
      fold: "Shields and systems",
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

function* emergencies(desk: Desk): Iterable<Deed> {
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

export function deedsOf(desk: Desk): Deed[] {
  return [launches, spheres, beams, transports, bays, systems, emergencies].flatMap((kind) => [
    ...kind(desk),
  ]);
}

export function deedTold({ unit, label, target }: Deed): string {
  return phrases(`${unit}: ${label}`, target).join(" → ");
}
