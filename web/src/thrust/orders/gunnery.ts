/** Sharing one ship's weapons among targets. */

import { create } from "@bufbuild/protobuf";
import type { Bearing, BroadsideOptions } from "#pb/thrust_options";
import { type Volley, VolleySchema } from "#pb/thrust_orders";

export const WAVE_GUN = "wave-gun";
const ONE_SHOT = "submunition";
export const SCATTERGUN = "scattergun";
export const CLOSE = 12;

/** Submunitions are kept for close range and scatterguns for defence, unless the player says. */
export function isWorthKeeping({ kind, range }: Bearing): boolean {
  return kind === SCATTERGUN || (kind === ONE_SHOT && range > CLOSE);
}

export interface Shot {
  bearing: Bearing;
  /** What a needle aims at. */
  system: string;
}

export function shotWith(bearing: Bearing): Shot {
  return { bearing, system: bearing.systems[0] ?? "" };
}

export function shotsIn(volleys: readonly Volley[], { bearings }: BroadsideOptions): Shot[] {
  return volleys.flatMap(({ weapons, target, system }) =>
    bearings
      .filter(
        (each) => each.target === target && weapons.includes(each.weapon) && each.kind !== WAVE_GUN,
      )
      .map((bearing) => ({ bearing, system: bearing.systems.length ? system : "" })),
  );
}

export function volleysOf(shots: readonly Shot[]): Volley[] {
  const volleys: Volley[] = [];
  for (const { bearing, system } of shots) {
    const { weapon, target } = bearing;
    const same = volleys.find((each) => each.target === target && each.system === system);
    if (same) same.weapons.push(weapon);
    else volleys.push(create(VolleySchema, { weapons: [weapon], target, system }));
  }
  return volleys;
}

export function expected(bearings: readonly Bearing[]): number {
  return bearings.reduce((sum, each) => sum + each.expected, 0);
}

/** All that can fire at a target, if the ship fires at nothing else. */
export function everythingAt(target: string, option: BroadsideOptions): Shot[] {
  return shotsIn(
    option.everything.filter((each) => each.target === target),
    option,
  );
}
