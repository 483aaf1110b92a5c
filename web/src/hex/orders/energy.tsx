import { create, equals } from "@bufbuild/protobuf";
import { type EnergyForm, EnergyFormSchema, ShieldLevel, ThrottleSchema } from "#pb/hex_energy";
import type { EnergyOptions, ThrottleOption } from "#pb/hex_options";
import { capital } from "../../game/words";
import { replaced } from "../../lists";
import { Button, Check, Select, Stepper } from "../../ui/controls";
import { Lines } from "../HexSheet";
import { amount, figure, phrases } from "../words";
import { type Asking, bodyOf, type Desk, write } from "./desk";
import {
  Batteries,
  Equipment,
  type Filling,
  Manoeuvres,
  Reinforcement,
  Repairs,
} from "./energyLines";
import { HeavyWeapons } from "./HeavyWeapons";
import { Amount, Fold, Pairs } from "./parts";
import { Meter, useTally } from "./Tally";
import { Doubling, Warfare } from "./warfare";

function standardFor({ draft }: Desk, ship: string): EnergyForm {
  const form = bodyOf(draft.asked.defaultOrder, "energy").forms.find((x) => x.ship === ship);
  return form ?? create(EnergyFormSchema, { ship });
}

function formFor(desk: Desk, ship: string): EnergyForm {
  const form = bodyOf(desk.draft.order, "energy").forms.find((each) => each.ship === ship);
  return form ?? standardFor(desk, ship);
}

function speedOf(desk: Desk, unit: string): number {
  const { units } = desk.scene;
  if (units.get(unit)?.kind === "ship") return formFor(desk, unit).speed;
  const given = bodyOf(desk.draft.order, "energy").throttles.find((each) => each.craft === unit);
  return given?.speed ?? units.get(unit)?.helm.speed ?? 0;
}

function Basics({ form, options, set }: Filling) {
  const levels = [
    { value: ShieldLevel.UNSPECIFIED, label: `Full (${figure(options.fullShields)})` },
    { value: ShieldLevel.MINIMUM, label: `Minimum (${figure(options.minimumShields)})` },
    { value: ShieldLevel.OFF, label: "Off" },
  ];
  const room = amount(options.capacitorRoom);
  return (
    <Pairs>
      <Stepper
        label="Speed"
        hint={`${figure(options.moveCost)} a point, up to ${options.topSpeed}`}
        value={form.speed}
        onChange={(speed) => set({ speed })}
      />
      <Amount
        label="Phasers"
        hint={room ? `Room for ${figure(room)}` : "No room for more"}
        max={room}
        value={form.phasers}
        onChange={(phasers) => set({ phasers })}
      />
      <Select
        label="Shields"
        options={levels}
        value={form.shields}
        onChange={(shields) => set({ shields })}
      />
      <Amount
        label="Recharge batteries"
        hint={`They hold ${figure(options.battery)} of ${options.batteryCapacity}`}
        value={form.recharge}
        onChange={(recharge) => set({ recharge })}
      />
      <Check
        label={`Fire control (${figure(options.fireControl)})`}
        value={!form.fireControlOff}
        onChange={(isOn) => set({ fireControlOff: !isOn })}
      />
      <Check label="Fly astern" value={form.reverse} onChange={(reverse) => set({ reverse })} />
    </Pairs>
  );
}

function Form({ desk, options }: { desk: Desk; options: EnergyOptions }) {
  const { ship } = options;
  const form = formFor(desk, ship);
  const tally = useTally(desk, form);
  const set = (change: Partial<EnergyForm>) =>
    write(desk, "energy", (energy) => {
      energy.forms = replaced(energy.forms, (each) => each.ship === ship, { ...form, ...change });
    });
  const filling: Filling = { form, options, set, unit: desk.scene.units.get(ship) };
  const standard = standardFor(desk, ship);
  const fresh = {
    "Like last turn": options.likeLastTurn,
    "Standard form": standard,
  };
  const sources = phrases(
    `${options.warp} warp`,
    `${options.impulse} impulse`,
    form.doubled.length && "doubling",
    options.reactor && `${options.reactor} reactor${options.awr ? ` (${options.awr} AWR)` : ""}`,
  );
  return (
    <>
      <Meter tally={tally} options={options} />
      <Basics {...filling} />
      <HeavyWeapons {...filling} />
      <div>
        {!options.cadetForm &&
          [Doubling, Warfare, Reinforcement, Manoeuvres, Equipment, Repairs, Batteries].map(
            (Part) => <Part key={Part} {...filling} />,
          )}
        <Fold title="Self-destruction" inUse={form.selfDestruct}>
          <Check
            label="Blow the ship up before the first impulse"
            value={form.selfDestruct}
            onChange={(selfDestruct) => set({ selfDestruct })}
          />
        </Fold>
        <Fold title="The sums">
          {options.wholeNumbers && <small>Each line is rounded up to a whole number.</small>}
          <Lines
            title={`From ${sources.join(", ")}`}
            lines={(tally?.lines ?? []).map((x) => [
              capital(x.item.replace("notes: ", "")),
              figure(x.energy),
            ])}
          />
        </Fold>
      </div>
      <div class="row">
        {Object.entries(fresh).map(
          ([name, start]) =>
            start && (
              <Button
                key={name}
                disabled={equals(EnergyFormSchema, start, form)}
                onClick={() => set(start)}
              >
                {name}
              </Button>
            ),
        )}
      </div>
    </>
  );
}

function Throttle({ desk, option }: { desk: Desk; option: ThrottleOption }) {
  const { craft, topSpeed, withoutPacks } = option;
  return (
    <Stepper
      label="Speed"
      hint={`Up to ${topSpeed}${withoutPacks < topSpeed ? `, or ${withoutPacks} without its packs` : ""}`}
      max={topSpeed}
      value={speedOf(desk, craft)}
      onChange={(speed) =>
        write(desk, "energy", (energy) => {
          const throttle = create(ThrottleSchema, { craft, speed });
          energy.throttles = replaced(energy.throttles, (each) => each.craft === craft, throttle);
        })
      }
    />
  );
}

export const energy: Asking = {
  title: "allocate energy",
  actors: ({ energy, throttles }) => [
    ...energy.map((x) => x.ship),
    ...throttles.map((x) => x.craft),
  ],
  told: (desk, unit) => `speed ${speedOf(desk, unit)}`,
  send(desk) {
    if (desk.actors.some((unit) => formFor(desk, unit).selfDestruct))
      return "Send, and self-destruct";
    if (desk.actors.length === 2) return "Send both forms";
    if (desk.actors.length > 2) return `Send all ${desk.actors.length} forms`;
    return `Send, at speed ${speedOf(desk, desk.actor)}`;
  },
  Panel({ desk }) {
    const ship = desk.options.energy.find((each) => each.ship === desk.actor);
    const craft = desk.options.throttles.find((each) => each.craft === desk.actor);
    if (ship) return <Form desk={desk} options={ship} />;
    return craft ? <Throttle desk={desk} option={craft} /> : null;
  },
};
