/** What the latest events leave on the map: trails, fire and wrecks. */

import type { Entry } from "#pb/views";
import { type Point, range } from "../geometry";
import type { Table } from "../table";

const MOVES_IN_A_TRAIL = 3;

export interface Shot {
  from: Point;
  to: Point;
  isDefence: boolean;
}

export interface Wake {
  /** By unit, its last moves, the latest first. */
  trails: Map<string, Point[][]>;
  /** Since the ships last moved, as are the next two. */
  shots: Shot[];
  /** By the ship that was fired at. */
  harm: Map<string, { at: Point; damage: number }>;
  wrecks: Map<string, Point>;
}

export function wakeOf(table: Table, recent: readonly Entry[]): Wake {
  const wake: Wake = { trails: new Map(), shots: [], harm: new Map(), wrecks: new Map() };
  const places = new Map(table.units.map((unit) => [unit.name, unit.at]));
  for (const { event } of recent) {
    const kind = event?.kind.case === "thrust" ? event.kind.value.kind : undefined;
    if (kind?.case === "flew" && kind.value.velocity !== undefined) {
      Object.assign(wake, { shots: [], harm: new Map(), wrecks: new Map() });
    }
    for (const { name, track } of event?.changes?.pieces ?? []) {
      if (!track?.at) continue;
      places.set(name, track.at);
      extend(wake, name, [...track.path, track.at]);
    }
    if (kind?.case === "shot" || kind?.case === "defended") {
      const { ship, target, amount } = kind.value;
      const [from, to] = [places.get(ship), places.get(target)];
      if (from && to) wake.shots.push({ from, to, isDefence: kind.case === "defended" });
      if (to && kind.case === "shot") {
        wake.harm.set(target, { at: to, damage: (wake.harm.get(target)?.damage ?? 0) + amount });
      }
    }
    for (const name of event?.changes?.gone ?? []) {
      const at = wake.harm.get(name)?.at;
      if (at) wake.wrecks.set(name, at);
    }
  }
  for (const { name, track, at } of table.units) extend(wake, name, [...track.path, at]);
  return wake;
}

/** A move that does not start where the last one ended begins a new trail. */
function extend({ trails }: Wake, name: string, move: Point[]): void {
  const earlier = trails.get(name) ?? [];
  const reached = earlier[0]?.at(-1);
  const isAt = (point?: Point) => point && reached && range(point, reached) < 0.01;
  if (isAt(move.at(-1))) return;
  trails.set(name, [move, ...(isAt(move[0]) ? earlier : [])].slice(0, MOVES_IN_A_TRAIL));
}
