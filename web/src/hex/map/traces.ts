/** What the latest events leave on the map: trails, fire, hits and explosions. */

import type { Entry } from "#pb/views";
import { type Scene, tickOf } from "../scene";

const TRAIL_HEXES = 10;
const LINGER_IMPULSES = 2;

interface Recent {
  key: number;
  /** In impulses. */
  age: number;
}

export interface Traces {
  /** By unit, its hexes, oldest first. */
  trails: Map<string, string[]>;
  shots: (Recent & { from: string; to: string; isHit: boolean })[];
  blasts: (Recent & { hex: string; isShip: boolean })[];
  /** By ship, the damage that it has lately taken. */
  wounds: Map<string, number>;
}

export function tracesOf(recent: readonly Entry[], scene: Scene): Traces {
  const traces: Traces = { trails: new Map(), shots: [], blasts: [], wounds: new Map() };
  const { trails, shots, blasts, wounds } = traces;
  const lastSeen = new Map<string, string>();
  const hexOf = (name: string) =>
    lastSeen.get(name) ?? scene.units.get(name)?.helm.hex ?? name.match(/^\d{4}$/)?.[0];
  for (const { number: key, event } of recent) {
    for (const { name, helm } of event?.changes?.pieces ?? []) {
      if (!helm) continue;
      const trail = trails.get(name) ?? (helm.cameFrom ? [helm.cameFrom] : []);
      if (trail.at(-1) !== helm.hex) trails.set(name, [...trail.slice(-TRAIL_HEXES), helm.hex]);
      lastSeen.set(name, helm.hex);
    }
    for (const name of event?.changes?.gone ?? []) trails.delete(name);
    const age = scene.tick - tickOf(event?.at, scene.turnLength);
    if (event?.kind.case !== "hex" || age < 0 || age > LINGER_IMPULSES) continue;
    const news = event.kind.value.kind;
    if (news.case === "fired") {
      const [from, to] = [hexOf(news.value.ship), hexOf(news.value.target)];
      const isHit = news.value.shots.some((shot) => shot.damage);
      if (from && to) shots.push({ key, age, from, to, isHit });
    } else if (news.case === "exploded") {
      blasts.push({ key, age, hex: news.value.hex, isShip: true });
    } else if (news.case === "seekerStruck") {
      const hex = hexOf(news.value.target);
      if (hex) blasts.push({ key, age, hex, isShip: false });
    } else if (news.case === "shieldStruck") {
      wounds.set(news.value.ship, (wounds.get(news.value.ship) ?? 0) + news.value.damage);
    }
  }
  return traces;
}
