/** What there is to say of a unit, and of a hex, as far as the reader may know it. */

import type { Piece } from "#pb/board";
import type { Helm } from "#pb/hex_pieces";
import { count, listed } from "../game/words";
import type { Scene, Unit } from "./scene";
import { boxTold, MISSIONS, phrases, TERRAINS, weaponTold } from "./words";

export function helmTold({ hex, facing, speed, pace, reverse }: Helm): string {
  const moves = pace === speed ? "" : ` (moves ${pace})`;
  return `${hex} facing ${facing} · speed ${speed}${moves}${reverse ? " astern" : ""}`;
}

export function conditionOf({ ship, damage, readiness, boarders }: Piece): string[] {
  if (!ship) return [];
  return phrases(
    damage?.internals && count(damage.internals, "internal"),
    damage?.crippled && "crippled",
    ship.owner !== ship.seat && `taken from ${ship.owner}`,
    readiness?.cloaked && "cloaked",
    readiness?.trackedBy.length && `tracked by ${listed(readiness.trackedBy)}`,
    readiness?.uncontrolled && "uncontrolled",
    readiness && !readiness.lockOn && (readiness.fireControl ? "no lock-on" : "fire control off"),
    ...Object.entries(boarders?.parties ?? {}).map(
      ([seat, parties]) => `boarded by ${count(parties, "party", "parties")} of ${seat}'s`,
    ),
    boarders?.rooms.length && `${listed(boarders.rooms.map(boxTold))} lost to boarders`,
  );
}

function flightOf({ craft, seeker, payload, intel }: Piece): string[] {
  const small = craft ?? seeker;
  if (!small) return [];
  const { drone, target } = payload ?? intel ?? {};
  return phrases(
    seeker?.enveloping && "enveloping",
    seeker?.warhead && `${weaponTold(seeker.kind)}, strength ${seeker.warhead}`,
    `from ${small.ship}`,
    small.damage && `${small.damage} damage`,
    craft?.weasel && (craft.wreckedAt ? "wrecked wild weasel" : "wild weasel"),
    craft?.packs && "booster packs",
    intel && (intel.target ? "identified" : "identified: it has a pilot"),
    drone && `type ${drone}`,
    payload?.pseudo && "decoy",
    target && payload?.mission && MISSIONS[payload.mission],
    target && `chasing ${target}`,
    payload?.guide && `guided by ${payload.guide}`,
  );
}

export function notesOf({ name, piece }: Unit, scene: Scene): string[] {
  const links = scene.links.flatMap(({ holder, held, grip }) =>
    phrases(
      holder === name && `holds ${held} (grip ${grip})`,
      held === name && `held by ${holder}`,
    ),
  );
  return [...conditionOf(piece), ...flightOf(piece), ...links];
}

/** What a ship would meet there. */
export function contentsOf(hex: string, scene: Scene): string[] {
  const units = [...scene.units.values()];
  return phrases(
    units.some((unit) => unit.kind === "shop" && unit.helm.hex === hex) && "a Chop Shop",
    scene.webs.some(({ web }) => web?.hexes.includes(hex)) && "web",
    ...[...scene.terrain].map(([terrain, hexes]) => hexes.includes(hex) && TERRAINS[terrain]),
  );
}
