/** Where a salvo is worth aiming. */

import type { FiringArc } from "#pb/league_service";
import type { LauncherOptions } from "#pb/thrust_options";
import { isBetween, range } from "../geometry";
import { boundFor, enemiesOf, spanOf, type Table, type Unit } from "../table";

/** The enemy ships that are heading for a point which the launcher covers, the nearest first. */
export function marksFor(
  launcher: LauncherOptions,
  table: Table,
  arcs: readonly FiringArc[],
): Unit[] {
  const ship = table.find(launcher.ship);
  if (!ship) return [];
  const spans = arcs
    .filter(({ name }) => launcher.arcs.includes(name))
    .map((arc) => spanOf(arc, ship));
  return enemiesOf(ship, table).filter((enemy) => {
    const end = boundFor(enemy);
    const isInReach = enemy.kind === "ship" && range(ship.at, end) <= launcher.range;
    return isInReach && spans.some((span) => isBetween(ship.at, end, span));
  });
}
