/** Writing an order to fire. Here each shot has one weapon, so that each can be taken back alone. */

import type { ShotOption } from "#pb/hex_options";
import type { Fire, Shot } from "#pb/hex_orders";
import { grouped } from "../../lists";
import { amount, builtIn } from "../words";
import { bodyOf, type Desk, write } from "./desk";

export function shotsOf({ draft }: Desk): Shot[] {
  return singly(bodyOf(draft.order, "fire"));
}

export function singly({ shots }: Fire): Shot[] {
  return shots.flatMap((shot) => shot.weapons.map((weapon) => ({ ...shot, weapons: [weapon] })));
}

export function writeFire(desk: Desk, change: (fire: Fire) => void): void {
  write(desk, "fire", (fire) => {
    fire.shots = singly(fire);
    change(fire);
  });
}

/** Whether a shot is fired in the way that an option offers. */
export function isAs(shot: Shot, { shot: way }: ShotOption): boolean {
  return (
    shot.ship === way?.ship &&
    way.weapons.includes(shot.weapons[0] ?? "") &&
    shot.load === way.load &&
    shot.lowPower === way.lowPower &&
    shot.uim === way.uim &&
    shot.direct === way.direct
  );
}

export function aimedAt(option: ShotOption | undefined, target: string) {
  return option?.targets.find((each) => each.target === target);
}

export function expected(option: ShotOption | undefined, target: string): number {
  return aimedAt(option, target)?.expectedDamage ?? 0;
}

export function mountOf({ scene }: Desk, ship = "", weapon = "") {
  return scene.units.get(ship)?.design?.weapons.find((each) => each.name === weapon);
}

export function builtInOf(desk: Desk, shot: Shot | undefined): string {
  const { ship = "", weapons = [] } = shot ?? {};
  return builtIn(desk.scene.units.get(ship)?.design, mountOf(desk, ship, weapons[0])?.kind);
}

export function mountFor(desk: Desk, { shot }: ShotOption) {
  return mountOf(desk, shot?.ship, shot?.weapons[0]);
}

/** The actor's ways to fire at a target. */
export function waysAt({ options, actor }: Desk, target: string): ShotOption[] {
  return options.shots.filter(
    ({ shot, targets }) => shot?.ship === actor && targets.some((each) => each.target === target),
  );
}

/** As armed, and able to do harm. A bolt throws away half of a torpedo, so it is not usual. */
export function isUsual(desk: Desk, option: ShotOption, target: string): boolean {
  const { load, lowPower, direct, uim } = option.shot ?? {};
  const isBolt = builtInOf(desk, option.shot).startsWith("plasma");
  return !load && !lowPower && !direct && !uim && !isBolt && expected(option, target) > 0;
}

/** A weapon with no shot to spare gives up its earliest, or its web. */
export function addShot(fire: Fire, { shot }: ShotOption, weapon: string, target: string): void {
  if (!shot) return;
  const earlier = fire.shots.filter((x) => x.ship === shot.ship && x.weapons[0] === weapon);
  const isSpent = earlier.length >= shot.weapons.filter((each) => each === weapon).length;
  fire.shots = fire.shots.filter((each) => !isSpent || each !== earlier[0]);
  fire.shots.push({ ...shot, weapons: [weapon], target });
  fire.webs = fire.webs.filter((each) => each.ship !== shot.ship || each.weapon !== weapon);
}

export function capacitorLeft(desk: Desk, shots: readonly Shot[]): number {
  const cost = (shot: Shot) =>
    shot.load ? 0 : amount(desk.options.shots.find((each) => isAs(shot, each))?.energy);
  const held = amount(desk.scene.pieces.get(desk.actor)?.stores?.capacitor);
  return shots.reduce((left, x) => (x.ship === desk.actor ? left - cost(x) : left), held);
}

export function expectedOf({ options }: Desk, shots: readonly Shot[]): number {
  const of = (shot: Shot) =>
    expected(
      options.shots.find((each) => isAs(shot, each)),
      shot.target,
    );
  return shots.reduce((sum, shot) => sum + of(shot), 0);
}

/** What the shots' mean damage would score, read off the server's payoffs. */
export function pointsOf(desk: Desk, shots: readonly Shot[]): number {
  const byShield = grouped(desk.options.payoffs, ({ target, shield }) => `${shield} ${target}`);
  return byShield.reduce((sum, [, payoffs]) => {
    const volley = shots.filter((x) =>
      payoffs.some((y) => y.ship === x.ship && y.target === x.target),
    );
    const [damage, steps] = [expectedOf(desk, volley), payoffs[0]?.steps ?? []];
    const low = steps.findLast((step) => step.damage <= damage) ?? { damage: 0, points: 0 };
    const high = steps.find((step) => step.damage > damage);
    const slope = high ? (high.points - low.points) / (high.damage - low.damage) : 0;
    return sum + low.points + slope * (damage - low.damage);
  }, 0);
}
