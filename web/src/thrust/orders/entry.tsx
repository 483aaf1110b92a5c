import { create } from "@bufbuild/protobuf";
import { EntryPointSchema } from "#pb/thrust_orders";
import { line } from "../geometry";
import { At } from "../map/marks";
import { isDerelict, type Unit } from "../table";
import { answerIn, type Desk, Measure, type Situation, Which } from "./desk";

export function entry({ draft, options, table, chosen, choose }: Situation): Desk {
  const [entrance, edit] = answerIn(draft, "entry");
  const names = options.entries.map((each) => each.ship);
  const reach = options.entries[0]?.reach ?? 0;
  function placed(unit: Unit): Unit {
    const x = entrance.ships.find((each) => each.ship === unit.name)?.x ?? unit.at.x;
    return { ...unit, at: { x, y: unit.at.y } };
  }
  function place(x: number) {
    edit((answer) => {
      const others = answer.ships.filter((each) => each.ship !== chosen);
      answer.ships = [...others, create(EntryPointSchema, { ship: chosen, x })];
    });
  }
  const units = table.units.map(placed);
  const ship = units.find((each) => each.name === chosen);
  const y = ship?.at.y ?? 0;
  const [west, east] = [
    { x: -reach, y },
    { x: reach, y },
  ];
  const drift = table.units.find(isDerelict)?.track.velocity;
  return {
    title: "Choose where to enter",
    lead: `Tap the map to place a ship on your edge, at velocity ${table.yard.speed}. The derelicts drift west at ${drift}, so start well to their west.`,
    send: "Enter here",
    table: { ...table, units },
    focus: [west, east, { x: 0, y: -y }],
    tap({ at, unit }) {
      if (unit && unit.name !== chosen && names.includes(unit.name)) choose(unit.name);
      else if (unit && unit.name !== chosen) return false;
      else place(Math.max(-reach, Math.min(reach, Math.round(at.x))));
      return true;
    },
    draw: (pixel) => (
      <>
        <path class="ft-order" d={line([west, east])} />
        {ship && (
          <At point={ship.at} pixel={pixel}>
            <circle class="ft-order" r="15" />
          </At>
        )}
      </>
    ),
    form: (
      <>
        <Which label="Ship" {...{ names, chosen, choose }} />
        <Measure
          key={chosen}
          label={`MU east of the middle, from −${reach} to ${reach}`}
          value={ship?.at.x ?? 0}
          onChange={place}
        />
      </>
    ),
  };
}
