/** Last turn's energy form, trimmed to what is on offer now. */

import { type Arming, type EnergyForm, Load } from "#pb/hex_energy";
import type { EnergyOptions } from "#pb/hex_options";
import type { Order } from "#pb/prompts";
import type { PromptView } from "#pb/views";
import { type Scene, shieldsOf } from "../scene";
import { amount, spelled } from "../words";
import { bodyOf } from "./desk";

/**
 * The standard form knows what is half armed, held or run down, so the weapons' upkeep and the
 * phasers come from it. One-off lines, such as repairs and speed changes, are not repeated.
 */
export function repeated(standard: EnergyForm, options: EnergyOptions, scene: Scene) {
  const unit = scene.units.get(standard.ship);
  const last = unit?.piece.stores?.form;
  if (!unit?.design || !last?.ship) return undefined;
  const shields = shieldsOf(unit.design, unit.piece);
  const isOffered = ({ weapon, load }: Arming) =>
    load !== Load.DELAYED &&
    options.arming.some(({ arming }) => arming?.weapon === weapon && arming.load === load);
  const again = (arming: Arming) =>
    last.arming.find((each) => each.weapon === arming.weapon && isOffered(each)) ?? arming;
  const upTo = (wanted: string, most: number) =>
    Math.min(amount(wanted), most) > 0 ? spelled(Math.min(amount(wanted), most)) : "";
  const speed = Math.min(last.speedChanges.at(-1)?.speed ?? last.speed, options.topSpeed);
  return {
    ...standard,
    speed,
    shields: last.shields,
    fireControlOff: last.fireControlOff,
    arming: standard.arming.map(again),
    hets: last.hets,
    warpTacs: speed ? 0 : last.warpTacs,
    impulseTac: !speed && last.impulseTac,
    generalReinforcement: last.generalReinforcement,
    specificReinforcement: last.specificReinforcement.map((energy, place) =>
      shields[place]?.marked === shields[place]?.boxes ? 0 : energy,
    ),
    recharge: upTo(last.recharge, amount(standard.recharge)),
    tractors: options.tractors ? Math.max(last.tractors, standard.tractors) : 0,
    transporters: upTo(last.transporters, amount(options.transporters)),
  };
}

/** For an energy prompt. */
export function likeLastTurn(
  { defaultOrder, options }: PromptView,
  scene: Scene,
): Order | undefined {
  if (defaultOrder?.kind.case !== "energy" || options.case !== "hex") return undefined;
  const standard = bodyOf(defaultOrder, "energy");
  const forms = standard.forms.map((form) => {
    const offered = options.value.energy.find((each) => each.ship === form.ship);
    return (offered && repeated(form, offered, scene)) ?? form;
  });
  return { ...defaultOrder, kind: { case: "energy", value: { ...standard, forms } } };
}
