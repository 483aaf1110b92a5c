import { type Arming, Load } from "#pb/hex_energy";
import type { ArmingOption } from "#pb/hex_options";
import { capital } from "../../game/words";
import { entry, grouped, replaced } from "../../lists";
import { Button, Select, Stepper } from "../../ui/controls";
import { amount, figure, LOADS, phrases } from "../words";
import type { Filling } from "./energyLines";
import { Amount, Pairs } from "./parts";

/** The kinds that take as much energy as they are given. */
const BY_AMOUNT = ["web-caster", "esg"];

function priced({ arming, energy }: ArmingOption): string {
  return `${capital(LOADS[arming?.load ?? Load.UNSPECIFIED])} (${figure(energy)})`;
}

export function HeavyWeapons({ form, options, set, unit }: Filling) {
  const weapons = grouped(options.arming, (each) => each.arming?.weapon ?? "");
  if (!weapons.length) return null;
  const kindOf = (weapon: string) => unit?.design?.weapons.find((x) => x.name === weapon)?.kind;
  const put = (weapon: string, arming?: Arming) =>
    set({ arming: replaced(form.arming, (each) => each.weapon === weapon, arming) });
  const allAs = (load: Load) =>
    weapons.flatMap(
      ([weapon, loads]) =>
        loads.find((each) => each.arming?.load === load)?.arming ??
        form.arming.filter((each) => each.weapon === weapon),
    );
  const canOverload =
    options.arming.filter((each) => each.arming?.load === Load.OVERLOAD).length > 1;
  return (
    <>
      <Pairs>
        {weapons.map(([weapon, loads]) => {
          const given = form.arming.find((each) => each.weapon === weapon);
          const chosen = given && loads.find((each) => each.arming?.load === given.load);
          const charge = entry(unit?.brief?.weapons, weapon);
          const hint = phrases(
            charge && `Now ${charge}.`,
            chosen && !chosen.ready && "Not ready this turn.",
          );
          return (
            <div key={weapon} class="stack">
              <Select
                label={weapon}
                hint={hint.join(" ")}
                options={[
                  ...loads.map((value) => ({ value, label: priced(value) })),
                  { value: undefined, label: "No energy" },
                ]}
                value={chosen}
                onChange={(option) => put(weapon, option?.arming)}
              />
              {given?.load === Load.OVERLOAD && kindOf(weapon) === "photon" && (
                <Amount
                  label={`Overload ${weapon} by`}
                  placeholder="Full"
                  step={0.5}
                  value={given.overload}
                  onChange={(overload) => put(weapon, { ...given, overload })}
                />
              )}
              {given?.load === Load.OVERLOAD && kindOf(weapon) === "ppd" && (
                <Select
                  label={`Pulses of ${weapon}`}
                  options={[
                    { value: "", label: "Six" },
                    { value: "2", label: "Five, for 2 less" },
                  ]}
                  value={given.overload === "2" ? "2" : ""}
                  onChange={(overload) => put(weapon, { ...given, overload })}
                />
              )}
              {given && BY_AMOUNT.includes(kindOf(weapon) ?? "") && amount(chosen?.energy) > 0 && (
                <Stepper
                  label={`Energy for ${weapon}`}
                  min={1}
                  max={amount(chosen?.energy)}
                  value={given.energy || amount(chosen?.energy)}
                  onChange={(energy) => put(weapon, { ...given, energy })}
                />
              )}
            </div>
          );
        })}
      </Pairs>
      {amount(options.freeOverload) > 0 && canOverload && (
        <small>This turn, {figure(options.freeOverload)} energy of photon overloads is free.</small>
      )}
      {canOverload && (
        <Pairs>
          <Button onClick={() => set({ arming: allAs(Load.UNSPECIFIED) })}>All standard</Button>
          <Button onClick={() => set({ arming: allAs(Load.OVERLOAD) })}>Overload all</Button>
        </Pairs>
      )}
    </>
  );
}
