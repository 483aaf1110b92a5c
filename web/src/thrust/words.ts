import type { Ship } from "#pb/scorecard";
import type { ThrustSystem } from "#pb/thrust_design";
import type { Track } from "#pb/thrust_pieces";
import { count } from "../game/words";
import { bearingTo, CENTRE, tenths } from "./geometry";
import { isPrivateer, isUnseen, type Unit } from "./table";

const KINDS = new Map<string, (system: ThrustSystem) => string>([
  ["beam", ({ rating }) => `Class ${rating} beam`],
  ["torpedo", () => "Pulse torpedo"],
  ["needle", () => "Needle beam"],
  ["submunition", () => "Submunition pack"],
  ["k-gun", ({ rating }) => `Class ${rating} K-gun`],
  ["mkp", () => "MKP pack"],
  ["scattergun", () => "Scattergun"],
  ["pulser", ({ setting }) => `Pulser, ${setting}`],
  ["plasma-bolt", ({ rating }) => `Class ${rating} plasma bolt`],
  ["shroud", () => "Vapour shroud"],
  ["launcher", () => "Salvo launcher"],
  ["magazine", ({ improved }) => (improved ? "Extended-range magazine" : "Magazine")],
  ["rack", () => "Salvo rack"],
  ["wave-gun", () => "Wave gun"],
  ["pds", () => "Point defence"],
  ["adfc", () => "Area defence control"],
  ["firecon", () => "Fire control"],
  ["screen", () => "Screen"],
  ["hangar", hangarTold],
  ["cloak", () => "Cloak"],
  ["sensors", ({ improved }) => (improved ? "Superior sensors" : "Enhanced sensors")],
  ["ecm", ({ improved }) => (improved ? "Area ECM" : "ECM")],
  ["ftl", ({ rating }) => (rating ? "Tug's FTL drive" : "FTL drive")],
  ["hold", ({ rating, label }) => `${label || "Hold"}, mass ${rating}`],
]);

export const CORE_SYSTEMS = new Map([
  ["drive", "Drive"],
  ["bridge", "Bridge"],
  ["life-support", "Life support"],
  ["power-core", "Power core"],
]);

function hangarTold({ improved, fighterTypes }: ThrustSystem): string {
  const types = [...(improved ? ["fast"] : []), ...fighterTypes];
  return types.length ? `Hangar, ${types.join(" ")} fighters` : "Hangar";
}

export function kindTold(system: ThrustSystem): string {
  return KINDS.get(system.kind)?.(system) ?? (system.label || "Inert");
}

/** With its name on the sheet, which the log uses too. */
export function systemTold(ship: Unit | undefined, name: string): string {
  const system = ship?.piece.sheet?.systems.find((each) => each.name === name);
  return system ? `${kindTold(system)} (${name})` : (CORE_SYSTEMS.get(name) ?? name);
}

export function moveTold(move: string): string {
  return ["", "-"].includes(move.trim()) ? "straight on" : move;
}

export function distanceTold(distance: number): string {
  return `${tenths(distance)} MU`;
}

/** What destroying a ship does to the score. Damage short of that scores nothing. */
export function stakesTold(ship: Unit, scored: readonly Ship[]): string {
  const { sheet, condition } = ship.piece;
  const launched = scored.find((each) => each.name === ship.name);
  const [worth, hull] = [sheet?.points ?? launched?.bpv, sheet?.hull ?? launched?.boxes];
  const points = worth === undefined ? undefined : count(worth, "point");
  const deed = `Destroying it${hull ? ` (${hull - (condition?.hull ?? 0)} hull left)` : ""}`;
  if (isPrivateer(ship)) return `${deed} costs ${ship.side} ${points ?? "its points"}`;
  const loss = ship.player ? `denies ${ship.side}` : "wastes";
  return `${deed} scores 0, and ${loss} a prize of ${points ?? "unknown points"}`;
}

/** Its course, velocity and any facing. A vector course is to a tenth of a clock point. */
export function wayTold({ course, direction, velocity, facing }: Track, joint = ", "): string {
  if (!direction) return `${course}${joint}velocity ${velocity}`;
  const exact = ((Math.round(bearingTo(CENTRE, direction) / 3) + 110) % 120) + 10;
  return `${exact / 10}${joint}velocity ${velocity}, facing ${facing}`;
}

export function courseTold(unit: Unit): string {
  const { course } = unit.track;
  if (unit.kind !== "ship") return unit.kind === "group" ? `Facing ${course}` : "";
  return `${isUnseen(unit) ? "Last seen on course" : "Course"} ${wayTold(unit.track)}`;
}
