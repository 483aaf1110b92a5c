/** What a ship aims at another unit: tractors, labs, probes and transporters. */

import { Grip } from "#pb/hex_orders";
import { count } from "../../../game/words";
import { Stepper } from "../../../ui/controls";
import { boxTold, phrases } from "../../words";
import { bodyOf, type Desk } from "../desk";
import { beamOdds } from "../warfare";
import { type Deed, deed, same } from "./deed";

const GRIPS: Record<Grip, string> = {
  [Grip.UNSPECIFIED]: "Attach a tractor",
  [Grip.RELEASE]: "Release the tractor",
  [Grip.BREAK_FREE]: "Break free of its tractor",
};

export function* beams(desk: Desk): Iterable<Deed> {
  for (const item of desk.options.grabs) {
    const [is, clashes] = [same(item, "ship", "target", "grip"), same(item, "ship", "target")];
    const { ship: unit, target } = item;
    const hint = item.grip ? undefined : beamOdds(desk.options, unit, target);
    yield deed(desk, "grabs", { unit, target, label: GRIPS[item.grip], hint, item, is, clashes });
  }
  for (const item of desk.options.probings) {
    yield deed(desk, "probings", {
      unit: item.ship,
      target: item.target,
      label: item.labs ? "Identify with labs" : "Identify with a probe",
      item,
      is: (each) => same(item, "ship", "target")(each) && !each.labs === !item.labs,
      details: ({ labs }, change) =>
        labs > 0 && (
          <Stepper
            label="Labs"
            min={1}
            max={item.labs}
            value={labs}
            onChange={(labs) => change({ labs })}
          />
        ),
    });
  }
}

export function* transports(desk: Desk): Iterable<Deed> {
  for (const { transport, raids, aboard, keepAboard } of desk.options.transports) {
    if (!transport) continue;
    const { ship: unit, target, parties: most } = transport;
    const odds = beamOdds(desk.options, unit, target);
    const { transports: ordered } = bodyOf(desk.draft.order, "activity");
    const left = ordered.reduce((n, x) => (x.ship === unit ? n - (x.parties || 1) : n), aboard);
    yield deed(desk, "transports", {
      unit,
      target,
      label: "Beam boarding parties over",
      hint: phrases(
        `Up to ${count(most, "party", "parties")}. Your facing shield drops.`,
        odds,
      ).join(" "),
      item: { ...transport, parties: Math.max(1, Math.min(most, left - keepAboard)) },
      is: same(transport, "ship", "target", "raid"),
      details: ({ parties }, change) => (
        <Stepper
          label="Parties"
          hint={`That leaves ${Math.max(left, 0) || "none"} of ${aboard} aboard ${unit}.`}
          min={1}
          max={most}
          value={parties || 1}
          onChange={(parties) => change({ parties })}
        />
      ),
    });
    for (const raid of raids) {
      const item = { ...transport, parties: 0, raid };
      const is = same(item, "ship", "target", "raid");
      const label = `Raid ${boxTold(raid)}`;
      yield deed(desk, "transports", {
        unit,
        target,
        label,
        hint: odds,
        fold: "Hit-and-run raids",
        item,
        is,
      });
    }
  }
}
