/** A ship's secrets in words. */

import type { Charge, Magazine, Shuttle, Stores } from "#pb/hex_pieces";
import { count } from "../game/words";
import { amount, boxTold, figure, LOADS, MISSIONS, phrases } from "./words";

export function chargeTold({ energy, load, overload, ready, turns }: Charge): string {
  if (energy) return `${energy} energy`;
  const state = ready ? "armed" : `${count(turns, "turn")} of arming`;
  return load ? `${state}, ${LOADS[load]}${overload && ` +${overload}`}` : state;
}

export function magazineTold({ drones, reloads, rounds }: Magazine, kind: string): string {
  if (kind.startsWith("plasma")) return rounds ? "decoy unused" : "decoy used";
  if (!kind.startsWith("rack")) return count(rounds, "round");
  return `${drones.join(" ") || "empty"}, ${count(reloads.length, "reload")}`;
}

function inTheBay({ name, mission, ready, turns, damage }: Shuttle): string {
  const notes = phrases(
    mission && MISSIONS[mission],
    mission && (ready ? "ready" : `${count(turns, "turn")} of arming`),
    damage && `${damage} damage`,
  );
  return notes.length ? `${name} (${notes.join(", ")})` : name;
}

/** Each with its label. */
export function storesTold(stores: Stores): [string, string][] {
  const lines = {
    Batteries: phrases(
      figure(stores.battery),
      amount(stores.reserveWarp) && `${figure(stores.reserveWarp)} of it warp`,
    ),
    "Phaser capacitor": [figure(stores.capacitor)],
    Reinforcement: phrases(
      stores.general && `${stores.general} general`,
      ...stores.specific.map((each, place) => each && `${each} on #${place + 1}`),
    ),
    Manoeuvres: phrases(
      stores.hets && count(stores.hets, "high energy turn"),
      stores.warpTacs && `${stores.warpTacs} warp tactical`,
      stores.impulseTac && "1 impulse tactical",
    ),
    "Speed changes": stores.speedChanges.map((x) => `${x.speed} from impulse ${x.impulse}`),
    "Repairs begun": Object.entries(stores.repairPoints).map(([x, n]) => `${boxTold(x)} ${n}`),
    "Energy unspent": phrases(
      stores.tractors && `tractors ${stores.tractors}`,
      amount(stores.transporters) && `transporters ${figure(stores.transporters)}`,
    ),
    "Negative tractor": phrases(stores.negativeTractor && String(stores.negativeTractor)),
    Probes: phrases(
      stores.probes && `${stores.probes} left`,
      stores.probesArming && `${stores.probesArming} arming`,
      stores.probesReady && `${stores.probesReady} ready`,
    ),
    Guards: stores.form?.guards.map(boxTold) ?? [],
    "Shuttle bay": stores.shuttles.map(inTheBay),
  };
  return Object.entries(lines).flatMap(([label, parts]) =>
    parts.length ? [[label, parts.join(", ")] as [string, string]] : [],
  );
}
