/** What has lately been done to a seat's ships, or launched near them. */

import type { Entry } from "#pb/views";
import { count, listed } from "../game/words";
import { distinct } from "../lists";
import type { Scene } from "./scene";

export const ALARMING = [
  ...["shield-struck", "internals-scored", "tractor-tried", "transported"],
  ...["seeker-launched", "craft-launched", "sphere-announced"],
];
const NEAR = 15;

/** One phrase for each ship that was harmed, and one for all the launches. */
export function alarmsIn(entries: readonly Entry[], scene: Scene, seat: string): string[] {
  const events = entries.flatMap(({ event }) =>
    event?.kind.case === "hex" ? event.kind.value.kind : [],
  );
  const mine = scene.ships.filter((each) => each.seat === seat);
  const isFoe = (name: string) => scene.areFoes(seat, scene.units.get(name)?.seat);
  const harms = mine.flatMap(({ name }) => {
    let [damage, internals] = [0, 0];
    const others: string[] = [];
    for (const { case: kind, value } of events) {
      if (kind === "shieldStruck" && value.ship === name) damage += value.damage;
      if (kind === "internalsScored" && value.ship === name) internals += value.boxes.length;
      if (kind === "tractorTried" && value.target === name) others.push("is a tractor's target");
      if (kind === "transported" && value.target === name && isFoe(value.ship))
        others.push("is boarded");
    }
    const told = [
      ...(damage ? [`is hit for ${damage}`] : []),
      ...(internals ? [`takes ${count(internals, "internal")}`] : []),
      ...distinct(others),
    ];
    return told.length ? `${name} ${listed(told)}.` : [];
  });
  const announcers = events.flatMap(({ case: kind, value }) =>
    kind === "sphereAnnounced" && isFoe(value.ship) ? value.ship : [],
  );
  harms.push(...distinct(announcers).map((name) => `${name} announces an ESG field.`));
  const launches = events.flatMap(({ case: kind, value }) => {
    if (kind === "seekerLaunched") return { by: value.ship, name: value.seeker, isCraft: false };
    return kind === "craftLaunched" ? { by: value.ship, name: value.target, isCraft: true } : [];
  });
  const inFlight = launches.filter(({ name }) => {
    const hex = scene.units.get(name)?.helm.hex;
    return hex && isFoe(name) && mine.some((ship) => scene.grid.range(ship.helm.hex, hex) <= NEAR);
  });
  if (!inFlight.length) return harms;
  const [first, ...others] = distinct(inFlight.map((each) => each.by));
  const craft = inFlight.filter((each) => each.isCraft).length;
  const kinds = [
    ...(inFlight.length > craft ? [count(inFlight.length - craft, "seeker")] : []),
    ...(craft ? [`${craft} craft`] : []),
  ];
  const what = inFlight.length === 1 ? inFlight[0]?.name : listed(kinds);
  return [...harms, `${others.length ? "Enemies launch" : `${first} launches`} ${what}.`];
}
