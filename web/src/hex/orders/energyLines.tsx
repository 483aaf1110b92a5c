/** The lines that only the full form has. */

import { create } from "@bufbuild/protobuf";
import { Fragment } from "preact";
import {
  type EnergyForm,
  Mission,
  type RepairJob,
  type SpeedChange,
  SpeedChangeSchema,
} from "#pb/hex_energy";
import type { EnergyOptions } from "#pb/hex_options";
import { useSession } from "../../game/session";
import { capital } from "../../game/words";
import { grouped, replaced, toggled } from "../../lists";
import { Button, Check, Chips, Select, Stepper } from "../../ui/controls";
import type { Unit } from "../scene";
import { amount, boxTold, figure, MISSIONS } from "../words";
import { Amount, ByShield, choices, Fold, Pairs } from "./parts";

export interface Filling {
  form: EnergyForm;
  options: EnergyOptions;
  unit?: Unit;
  set(change: Partial<EnergyForm>): void;
}

export function Reinforcement({ form, set }: Filling) {
  const { generalReinforcement: general, specificReinforcement: specific } = form;
  return (
    <Fold title="Shield reinforcement" inUse={general || specific.some(Boolean)}>
      <Pairs>
        <ByShield
          label="Reinforce"
          values={specific}
          onChange={(specificReinforcement) => set({ specificReinforcement })}
        />
        <Stepper
          label="General"
          hint="2 stop a point from any side"
          value={general}
          onChange={(generalReinforcement) => set({ generalReinforcement })}
        />
      </Pairs>
    </Fold>
  );
}

export function Manoeuvres({ form, options, set, unit }: Filling) {
  const { turnLength } = useSession().state.game;
  const { hets, warpTacs, impulseTac, speedChanges: changes, brakingShortfall } = form;
  const change = (old: SpeedChange, parts: Partial<SpeedChange>) =>
    set({ speedChanges: changes.map((each) => (each === old ? { ...old, ...parts } : each)) });
  function addChange() {
    const { impulse = 0, speed = form.speed } = changes.at(-1) ?? {};
    const next = create(SpeedChangeSchema, { impulse: impulse + turnLength / 4, speed: speed + 1 });
    set({ speedChanges: [...changes, next] });
  }
  return (
    <Fold
      title="Manoeuvres and speed changes"
      inUse={hets || warpTacs || impulseTac || changes.length || brakingShortfall}
    >
      <Pairs>
        <Stepper
          label="High energy turns"
          hint={`${figure(options.hetCost)} warp each`}
          value={hets}
          onChange={(hets) => set({ hets })}
        />
        <Stepper
          label="Warp tacticals"
          hint={`${figure(options.moveCost)} each, at speed 0`}
          value={warpTacs}
          onChange={(warpTacs) => set({ warpTacs })}
        />
        <Check
          label="Impulse tactical"
          value={impulseTac}
          onChange={(impulseTac) => set({ impulseTac })}
        />
        {(form.reverse !== unit?.helm.reverse || brakingShortfall > 0) && (
          <Stepper
            label="Braking left unpaid"
            hint={`In full it costs ${figure(options.braking)}`}
            value={brakingShortfall}
            onChange={(brakingShortfall) => set({ brakingShortfall })}
          />
        )}
      </Pairs>
      {changes.map((each, place) => (
        <Pairs key={place}>
          <Stepper
            label="From impulse"
            max={turnLength}
            value={each.impulse}
            onChange={(impulse) => change(each, { impulse })}
          />
          <Stepper
            label="New speed"
            value={each.speed}
            onChange={(speed) => change(each, { speed })}
          />
        </Pairs>
      ))}
      <div class="row">
        <Button onClick={addChange}>Add a speed change</Button>
        {changes.length > 0 && (
          <Button onClick={() => set({ speedChanges: changes.slice(0, -1) })}>
            Remove the last
          </Button>
        )}
      </div>
    </Fold>
  );
}

function Shuttles({ form, options, set }: Filling) {
  return grouped(options.shuttles, (each) => each.arming?.shuttle ?? "").map(([name, missions]) => {
    const given = form.shuttles.find((each) => each.shuttle === name);
    const chosen = given && missions.find((each) => each.arming?.mission === given.mission);
    const put = (arming?: typeof given) =>
      set({ shuttles: replaced(form.shuttles, (each) => each.shuttle === name, arming) });
    const labelled = missions.map((value) => ({
      value,
      label: `${capital(MISSIONS[value.arming?.mission ?? Mission.UNSPECIFIED])} (${value.energy})`,
    }));
    return (
      <Fragment key={name}>
        <Select
          label={name}
          hint={chosen && !chosen.ready && "Not ready this turn"}
          options={[{ value: undefined, label: "Ordinary" }, ...labelled]}
          value={chosen}
          onChange={(option) => put(option?.arming)}
        />
        {given?.mission === Mission.SUICIDE && chosen && chosen.energy > 1 && (
          <Stepper
            label={`Energy for ${name}`}
            min={1}
            max={chosen.energy}
            value={given.energy || chosen.energy}
            onChange={(energy) => put({ ...given, energy })}
          />
        )}
      </Fragment>
    );
  });
}

export function Equipment(filling: Filling) {
  const { form, options, set, unit } = filling;
  const { tractors, transporters, cloak, probes, shuttles, guards } = form;
  const { weapons = [], boxes = {} } = unit?.design ?? {};
  const posts = [...Object.keys(boxes).sort(), ...weapons.map((each) => each.name)];
  if (!options.tractors) return null;
  return (
    <>
      <Fold
        title={options.cloak ? "Cloak, tractors and equipment" : "Tractors and equipment"}
        inUse={tractors || amount(transporters) || cloak || probes}
      >
        <Pairs>
          <Stepper
            label="Tractors"
            hint="To hold, or to resist"
            value={tractors}
            onChange={(tractors) => set({ tractors })}
          />
          {amount(options.transporters) > 0 && (
            <Amount
              label="Transporters"
              hint={`${figure(options.transporters)} runs them all`}
              step={options.wholeNumbers ? 1 : 0.2}
              max={amount(options.transporters)}
              value={transporters}
              onChange={(transporters) => set({ transporters })}
            />
          )}
          {options.probes > 0 && (
            <Stepper
              label="Probes to arm"
              max={options.probes}
              value={probes}
              onChange={(probes) => set({ probes })}
            />
          )}
          {options.cloak > 0 && (
            <Check
              label={`Cloak (${options.cloak})`}
              value={cloak}
              onChange={(cloak) => set({ cloak })}
            />
          )}
        </Pairs>
      </Fold>
      {options.shuttles.length > 0 && (
        <Fold title="Special shuttles" inUse={shuttles.length}>
          <Pairs>
            <Shuttles {...filling} />
          </Pairs>
        </Fold>
      )}
      {options.guards > 0 && (
        <Fold title="Guards" inUse={guards.length}>
          <Chips
            label={`Against raids, up to ${options.guards}`}
            options={choices(posts, boxTold)}
            chosen={guards}
            onToggle={(post) => set({ guards: toggled(guards, post) })}
          />
        </Fold>
      )}
    </>
  );
}

export function Repairs({ form, options, set, unit }: Filling) {
  const marked = unit?.piece.damage?.shields ?? [];
  if (!options.damageControl || !(marked.some(Boolean) || options.repairs.length)) return null;
  return (
    <Fold title="Repairs" inUse={form.repairs.length || form.shieldRepairs.some(Boolean)}>
      <small>
        Shields can take up to {options.damageControl} energy, at 2 a box. Other boxes share{" "}
        {options.damageControl} free points.
      </small>
      <Pairs>
        <ByShield
          label="Repair"
          values={form.shieldRepairs}
          most={marked}
          onChange={(shieldRepairs) => set({ shieldRepairs })}
        />
        {options.repairs.map((job) => {
          const isIt = ({ box }: typeof job) => box === job.box;
          const others = replaced(form.repairs, isIt);
          return (
            <Stepper
              key={job.box}
              label={`Repair ${boxTold(job.box)}`}
              hint={`A box needs ${job.points}`}
              value={form.repairs.reduce((sum, each) => (isIt(each) ? sum + each.points : sum), 0)}
              max={options.damageControl}
              onChange={(points) => set({ repairs: [...others, ...boxByBox(job, points)] })}
            />
          );
        })}
      </Pairs>
    </Fold>
  );
}

/** Points beyond what one box needs go to the next of its kind. */
function boxByBox(job: RepairJob, points: number): RepairJob[] {
  return Array.from({ length: Math.ceil(points / job.points) }, (_, done) => ({
    ...job,
    points: Math.min(job.points, points - done * job.points),
  }));
}

export function Batteries({ form, options, set }: Filling) {
  if (!options.batteryCapacity) return null;
  return (
    <Fold title="Reserve warp" inUse={amount(form.reserveWarp) || amount(form.battery)}>
      <Pairs>
        <Amount
          label="Warp to store"
          hint="In the batteries"
          value={form.reserveWarp}
          onChange={(reserveWarp) => set({ reserveWarp })}
        />
        <Amount
          label="Charge to draw"
          hint="To make room for it"
          max={amount(options.battery)}
          value={form.battery}
          onChange={(battery) => set({ battery })}
        />
      </Pairs>
    </Fold>
  );
}
