import { create } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import { type ThrustOverride as Change, ThrustOverrideSchema } from "#pb/thrust_orders";
import { OverrideCard } from "../battle/OverrideCard";
import { useSession } from "../game/session";
import { toggled } from "../lists";
import { Check, Chips, Select, Stepper } from "../ui/controls";
import { coursesOn, PointFields } from "./orders/desk";
import { spotAt } from "./orders/hops";
import { entryOf, isAutomaton, type Table, type Unit } from "./table";
import { CORE_SYSTEMS } from "./words";

/** Change one ship or group. Only what is touched is sent. */
export function ThrustOverride({ table }: { table: Table }) {
  const blank = (unit: string) => create(ThrustOverrideSchema, { unit });
  const [written, setWritten] = useState(blank(""));
  const units = table.units.filter((each) => each.kind !== "salvo");
  const unit = units.find((each) => each.name === written.unit) ?? units[0];
  if (!unit) return null;
  const change = written.unit === unit.name ? written : blank(unit.name);
  const set = (part: Partial<Change>) => setWritten({ ...change, ...part });
  return (
    <OverrideCard
      change={{ case: "thrust", value: change }}
      onSent={() => setWritten(blank(change.unit))}
    >
      <Select
        label="Ship or group"
        options={units.map(({ name }) => ({ value: name, label: name }))}
        value={unit.name}
        onChange={(name) => setWritten(blank(name))}
      />
      <PointFields
        key={unit.name}
        at={change.at ?? unit.at}
        onChange={(at) => set({ at: spotAt(at) })}
      />
      <div class="ft-pair">
        <Select
          label="Course"
          options={coursesOn(table)}
          value={change.course || unit.track.course}
          onChange={(course) => set({ course })}
        />
        {unit.track.facing > 0 && (
          <Select
            label="Facing"
            options={coursesOn(table)}
            value={change.facing || unit.track.facing}
            onChange={(facing) => set({ facing })}
          />
        )}
        {unit.kind === "ship" && (
          <Stepper
            label="Velocity"
            value={change.velocity ?? unit.track.velocity}
            onChange={(velocity) => set({ velocity })}
          />
        )}
        <Stepper
          label="Damage to do"
          value={change.damage}
          onChange={(damage) => set({ damage })}
        />
      </div>
      {unit.kind === "ship" && <ShipChanges {...{ unit, change, set }} />}
      <Check label="Destroy it" value={change.destroy} onChange={(destroy) => set({ destroy })} />
    </OverrideCard>
  );
}

function ShipChanges({
  unit,
  change,
  set,
}: {
  unit: Unit;
  change: Change;
  set(part: Partial<Change>): void;
}) {
  const seats = useSession().state.board?.seats.map((seat) => seat.name) ?? [];
  const { sheet, condition } = unit.piece;
  const lost = condition?.lost ?? [];
  const fitted = condition ? (sheet?.systems ?? []) : [];
  const names = [...CORE_SYSTEMS.keys(), ...fitted.map((each) => each.name)];
  const chips = (some: string[]) =>
    some.map((value) => ({ value, label: CORE_SYSTEMS.get(value) ?? value }));
  const aboard = { ...unit.brief?.parties, ...change.parties };
  return (
    <>
      <Chips
        label="Knock out"
        options={chips(names.filter((name) => name === "drive" || !lost.includes(name)))}
        chosen={change.lose}
        onToggle={(name) => set({ lose: toggled(change.lose, name) })}
      />
      {lost.length > 0 && (
        <Chips
          label="Restore"
          options={chips([...new Set(lost)])}
          chosen={change.restore}
          onToggle={(name) => set({ restore: toggled(change.restore, name) })}
        />
      )}
      <div class="ft-pair">
        {[...seats, ...(isAutomaton(unit) ? [unit.name] : [])].map((seat) => (
          <Stepper
            key={seat}
            label={`${seat}'s parties aboard`}
            value={entryOf(aboard, seat)}
            onChange={(number) => set({ parties: { ...change.parties, [seat]: number } })}
          />
        ))}
      </div>
    </>
  );
}
