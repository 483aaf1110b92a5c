/** What the controls offer for each kind of step. */

import type { Unit } from "../hex/scene";
import { builtIn, weaponTold } from "../hex/words";
import { distinct, entry } from "../lists";
import type { Option } from "../ui/controls";
import { quoted, type Verb } from "./notation";

interface Offer {
  label: string;
  /** Where the stepper starts. */
  range: number;
  /** What the choice of `ways` is called. A verb that has no way for a unit is not offered. */
  question?: string;
  ways?(unit: Unit): Option<string>[];
}

const options = (...pairs: [string, string][]) => pairs.map(([value, label]) => ({ value, label }));
const kindsOf = (unit: Unit) =>
  distinct(unit.design?.weapons.map((each) => builtIn(unit.design, each.kind)) ?? []);
const has = (unit: Unit, family: string) => kindsOf(unit).some((kind) => kind.startsWith(family));

function guns(unit: Unit): Option<string>[] {
  const heavy = kindsOf(unit).filter((kind) => /^(photon|disruptor|fusion|hellbore)/.test(kind));
  const { ownWeapons = [], weapons = [], boxes = {} } = unit.design ?? {};
  const own = ownWeapons.filter(({ name }) => weapons.some((each) => each.kind === name));
  const isGuided = has(unit, "disruptor") && !!entry(boxes, "uim");
  return [
    ...(kindsOf(unit).length ? options(["all", "Everything"]) : []),
    ...(has(unit, "phaser") ? options(["phasers", "Phasers"]) : []),
    ...heavy.map((kind) => ({ value: `${kind}s`, label: `${weaponTold(kind)}s` })),
    ...own.map(({ name }) => ({ value: quoted(name), label: name })),
    ...(isGuided ? options(["disruptors with uim", "Disruptors, with the UIM"]) : []),
    ...(heavy.length || own.some((each) => each.overload)
      ? options(["overloads", "Overloads"])
      : []),
    ...(has(unit, "plasma") ? options(["bolts", "Plasma bolts"]) : []),
  ];
}

function launchers(unit: Unit): Option<string>[] {
  return [
    ...(has(unit, "rack") ? options(["drones", "Drones"], ["a drone", "One drone"]) : []),
    ...(has(unit, "plasma") ? options(["plasma", "Plasma"]) : []),
  ];
}

const STEERS = options(
  ["left", "Turn left"],
  ["right", "Turn right"],
  ["slip left", "Slip left"],
  ["slip right", "Slip right"],
  ["straight", "Straight on"],
  ...[..."ABCDEF"].map((each): [string, string] => [`het ${each}`, `High energy turn to ${each}`]),
);

const DEFENCES = options(
  ["", "Anti-drones and phasers"],
  ["tractors phasers", "Tractors and phasers"],
  ["weasel", "A wild weasel"],
);

function defences(unit: Unit): Option<string>[] {
  const racks = options(["plasma-d anti-drones phasers", "Plasma-D, anti-drones and phasers"]);
  return has(unit, "plasma-d") ? [...DEFENCES, ...racks] : DEFENCES;
}

const BREAKS = options(
  ["within #", "An enemy ship comes near"],
  ["on seekers within #", "A seeker comes near"],
  ["on launch", "An enemy launches"],
  ["on damage #", "A ship of mine is hit"],
  ["at #", "An impulse begins"],
  ["on drop", "A step is dropped"],
);

export const OFFERS: Record<Verb, Offer> = {
  pursue: { label: "Pursue", range: 0 },
  flee: { label: "Flee", range: 0 },
  head: { label: "Head for", range: 0 },
  turn: { label: "Turn", range: 0, question: "Move", ways: () => STEERS },
  fire: { label: "Fire", range: 8, question: "Weapons", ways: guns },
  launch: { label: "Launch", range: 12, question: "Weapons", ways: launchers },
  defend: { label: "Defend", range: 1, question: "With", ways: defences },
  break: { label: "Break", range: 8, question: "Stop for me when", ways: () => BREAKS },
};
