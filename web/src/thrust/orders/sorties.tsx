import { create } from "@bufbuild/protobuf";
import { type Sortie, SortieSchema } from "#pb/thrust_orders";
import { count } from "../../game/words";
import { Button } from "../../ui/controls";
import { range, rounded } from "../geometry";
import { Crosshair, Ring } from "../map/marks";
import type { Unit } from "../table";
import { distanceTold } from "../words";
import { answerIn, type Desk, type Situation, Which } from "./desk";
import { HopFields, HopPath, hopBeside, hopTo, quarryOf } from "./hops";

export function sorties({ draft, options, table, chosen, choose }: Situation): Desk {
  const [{ groups: orders }, edit] = answerIn(draft, "sorties");
  const names = options.groups.map((each) => each.group);
  const option = options.groups.find((each) => each.group === chosen);
  const group = table.find(chosen);
  const basics = {
    title: "Attack with fighters",
    lead: "Choose a target for each group, or a carrier to land on. It first flies closer if it must.",
    send: orders.length ? `Send ${count(orders.length, "group")}` : "Do not attack",
  };
  if (!group || !option) return { ...basics, form: null };
  const { reach, strikes, targets, carriers } = option;
  const orderFor = (name: string) => orders.find((each) => each.group === name);
  const order = orderFor(chosen) ?? create(SortieSchema, { group: chosen });
  /** With no change, the group's order is dropped. */
  const write = (change?: Partial<Sortie>) =>
    edit((answer) => {
      answer.groups = answer.groups.filter((each) => each.group !== chosen);
      if (change) answer.groups.push({ ...order, ...change });
    });
  const enemies = quarryOf(group, option, table);
  const quarry = table.units
    .filter(
      (each) =>
        targets.includes(each.name) ||
        (enemies.includes(each) && range(group.at, each.at) <= reach + strikes),
    )
    .sort((one, other) => +!one.side - +!other.side);
  const tasks = [...quarry, ...carriers.flatMap((name) => table.find(name) ?? [])];
  const isTask = ({ name }: Unit) => order.target === name || order.land === name;
  function toggle(unit: Unit) {
    if (isTask(unit)) return write();
    const { name, at } = unit;
    const isThere = targets.includes(name) || !reach;
    const hop = group && !isThere ? hopBeside(group, at, reach) : { to: undefined, facing: 0 };
    write(
      carriers.includes(name)
        ? { ...hop, target: "", land: name }
        : { ...hop, target: name, land: "" },
    );
  }
  function noteOn(name: string) {
    const { target, land, to } = orderFor(name) ?? {};
    return target ? "attacks" : land ? "lands" : to && "moves";
  }
  return {
    ...basics,
    focus: [group, ...tasks, ...enemies.slice(0, 1)].map((each) => each.at),
    tap({ at, unit }) {
      if (unit && tasks.includes(unit)) toggle(unit);
      else if (unit && names.includes(unit.name)) choose(unit.name);
      else if (reach && !unit) write(hopTo(group, rounded(at), reach));
      else return false;
      return true;
    },
    draw: (pixel) => (
      <>
        <Ring kind="reach" at={group.at} radius={reach} />
        <Ring kind="aim" at={order.to ?? group.at} radius={strikes} />
        {orders.map((each) => {
          const [own, other] = [table.find(each.group), table.find(each.target || each.land)];
          return (
            <g key={each.group}>
              {own && <HopPath table={table} group={own} hop={each} pixel={pixel} />}
              {other && <Crosshair at={other.at} pixel={pixel} />}
            </g>
          );
        })}
      </>
    ),
    form: (
      <>
        <Which label="Group" {...{ names, chosen, choose }} note={noteOn} />
        <small>
          {group.told.identity}. {reach > 0 && `Tap the map to fly up to ${reach} MU more.`}{" "}
          {option.dogfightsOnly && "It can attack only other fighters. "}
          {!quarry.length && "No enemy is in its reach."}
        </small>
        <fieldset class="ft-choices" aria-label="Targets">
          {tasks.map((unit) => (
            <button
              key={unit.name}
              type="button"
              aria-pressed={isTask(unit)}
              onClick={() => toggle(unit)}
            >
              <span>
                {carriers.includes(unit.name) ? "Land on" : "Attack"} <bdi>{unit.name}</bdi>
              </span>{" "}
              <small>{distanceTold(range(group.at, unit.at))}</small>
            </button>
          ))}
        </fieldset>
        {reach > 0 && (
          <HopFields key={chosen} table={table} group={group} hop={order} onChange={write} />
        )}
        {orderFor(chosen) && (
          <Button kind="quiet" onClick={() => write()}>
            Clear this group's order
          </Button>
        )}
      </>
    ),
  };
}
