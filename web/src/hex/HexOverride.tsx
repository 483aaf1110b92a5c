import { create } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import { type HexOverride as Change, HexOverrideSchema, Removal } from "#pb/hex_orders";
import { OverrideCard } from "../battle/OverrideCard";
import { useSession } from "../game/session";
import { Select, Stepper, Text } from "../ui/controls";
import { choices, Facing, Pairs } from "./orders/parts";
import type { Scene, Unit } from "./scene";
import { boxTold } from "./words";

const SHIELDS = [1, 2, 3, 4, 5, 6];

const REMOVALS = [
  { value: Removal.UNSPECIFIED, label: "No" },
  { value: Removal.DESTROYED, label: "Destroyed" },
  { value: Removal.DISENGAGED, label: "Disengaged" },
];

interface PartProps {
  unit: Unit;
  change: Change;
  set(parts: Partial<Change>): void;
}

function Harm({ unit, change, set }: PartProps) {
  const seats = useSession().state.board?.seats.map((each) => each.name) ?? [];
  const players = choices(["", ...seats], (each) => each || "Nobody");
  const { weapons = [], boxes = {}, inert = {} } = unit.design ?? {};
  const markable = [
    ...SHIELDS.map((each) => `shield-${each}`),
    ...weapons.map((each) => each.name),
    ...Object.keys(boxes).sort(),
    ...["sensor", "scanner", "damage-control", ...(Object.keys(inert).length ? ["inert"] : [])],
  ];
  const mark = (box: string, marks: number) => set({ boxes: { ...change.boxes, [box]: marks } });
  return (
    <>
      <Stepper
        label="New speed"
        value={change.speed ?? unit.helm.speed}
        onChange={(speed) => set({ speed })}
      />
      <Stepper label="Deal damage" value={change.damage} onChange={(damage) => set({ damage })} />
      {change.damage > 0 && (
        <Select
          label="On shield"
          options={[0, ...SHIELDS].map((value) => ({
            value,
            label: value ? `#${value}` : "All internal",
          }))}
          value={change.shield}
          onChange={(shield) => set({ shield })}
        />
      )}
      {change.damage > 0 && (
        <Select
          label="Credited to"
          options={players}
          value={change.by}
          onChange={(by) => set({ by })}
        />
      )}
      <Select
        label="Captured by"
        options={players}
        value={change.captor}
        onChange={(captor) => set({ captor })}
      />
      <Select
        label="Mark or restore"
        options={choices(["", ...markable], (box) => (box ? boxTold(box) : "Add a box…"))}
        value=""
        onChange={(box) => box && mark(box, 1)}
      />
      {Object.entries(change.boxes).map(([box, marks]) => (
        <Stepper
          key={box}
          label={`Mark ${boxTold(box)}`}
          hint="Below 0 restores"
          min={-200}
          value={marks}
          onChange={(given) => mark(box, given)}
        />
      ))}
    </>
  );
}

export function HexOverride({ scene }: { scene: Scene }) {
  const [change, setChange] = useState(() => create(HexOverrideSchema));
  const unit = scene.units.get(change.unit);
  const set = (parts: Partial<Change>) => setChange({ ...change, ...parts });
  const startOn = (name: string) => setChange(create(HexOverrideSchema, { unit: name }));
  const boxes = Object.fromEntries(Object.entries(change.boxes).filter(([, marks]) => marks));
  const value = { ...change, boxes, ...(change.damage ? {} : { shield: 0, by: "" }) };
  return (
    <OverrideCard change={unit && { case: "hex", value }} onSent={() => startOn("")}>
      <Select
        label="Unit"
        options={choices(["", ...scene.units.keys()], (each) => each || "Choose…")}
        value={unit?.name ?? ""}
        onChange={startOn}
      />
      {unit && (
        <Pairs>
          <Text
            label="Put in hex"
            placeholder={unit.helm.hex}
            inputMode="numeric"
            value={change.hex}
            onChange={(hex) => set({ hex })}
          />
          <Facing
            label="Turn to"
            otherwise="As it is"
            value={change.facing}
            onChange={(facing) => set({ facing })}
          />
          {unit.kind === "ship" && <Harm unit={unit} change={change} set={set} />}
          <Select
            label="Take off the map"
            options={REMOVALS}
            value={change.remove}
            onChange={(remove) => set({ remove })}
          />
        </Pairs>
      )}
    </OverrideCard>
  );
}
