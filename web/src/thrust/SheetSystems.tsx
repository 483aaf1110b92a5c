import type { FiringArc } from "#pb/league_service";
import type { ThrustSystem } from "#pb/thrust_design";
import type { Condition } from "#pb/thrust_pieces";
import { count } from "../game/words";
import { useScenarios } from "../home/hooks";
import { CENTRE, TURNED_ARCS, wedge } from "./geometry";
import type { SheetParts } from "./ThrustSheet";
import { entryOf } from "./table";
import { CORE_SYSTEMS, kindTold } from "./words";

export function SheetSystems({ design, layout, marks }: SheetParts) {
  const arcs = useScenarios().value?.find((each) => each.system === "thrust")?.arcs ?? [];
  const weapons = design.systems.filter((each) => entryOf(layout.ranges, each.name));
  const others = design.systems.filter((each) => !weapons.includes(each));
  return (
    <>
      {weapons.length > 0 && (
        <ul class="ft-systems" aria-label="Weapons">
          {weapons.map((weapon) => {
            const bears = weapon.arcs.length === arcs.length ? ["all round"] : weapon.arcs;
            const facts = [
              weapon.name,
              bears.join(" "),
              `${entryOf(layout.ranges, weapon.name)}\u00a0MU`,
            ];
            return (
              <li key={weapon.name} data-lost={marks.lost.includes(weapon.name)}>
                <Rose arcs={arcs} weapon={weapon} isTurned={design.turnedArcs} />
                <Caption title={kindTold(weapon)} facts={facts} state={stateOf(weapon, marks)} />
              </li>
            );
          })}
        </ul>
      )}
      <ul class="ft-systems" aria-label="Systems">
        {others.map((system) => (
          <li key={system.name} data-lost={marks.lost.includes(system.name)}>
            <i class="ft-box" data-lost={marks.lost.includes(system.name)} />
            <Caption
              title={kindTold(system)}
              facts={[system.name]}
              state={stateOf(system, marks)}
            />
          </li>
        ))}
      </ul>
      <ul class="ft-systems" aria-label="Drive and core">
        {[...CORE_SYSTEMS].map(([name, title]) => (
          <li key={name} data-lost={marks.lost.includes(name)}>
            <i
              class="ft-box"
              data-lost={marks.lost.includes(name)}
              data-half={isHalved(name, marks)}
            />
            <Caption title={title} facts={[]} state={coreState(name, marks)} />
          </li>
        ))}
      </ul>
    </>
  );
}

function Caption({ title, facts, state }: { title: string; facts: string[]; state: string }) {
  return (
    <span>
      {title}
      <small>{facts.filter(Boolean).join(" · ")}</small>
      {state && <small class="ft-state">{state}</small>}
    </span>
  );
}

function Rose(props: { arcs: FiringArc[]; weapon: ThrustSystem; isTurned: boolean }) {
  const skew = props.isTurned ? TURNED_ARCS : 0;
  return (
    <svg class="ft-rose" viewBox="-11 -11 22 22" aria-hidden="true">
      {props.arcs.map(({ name, start, end }) => (
        <path
          key={name}
          d={wedge(CENTRE, start + skew, end + skew, 10)}
          data-bears={props.weapon.arcs.includes(name)}
        />
      ))}
    </svg>
  );
}

function lossOf(name: string, marks: Condition): string {
  if (marks.wrecked.includes(name)) return "beyond repair";
  return marks.lost.includes(name) ? "knocked out" : "";
}

function stateOf({ name, kind, rating }: ThrustSystem, marks: Condition): string {
  const [spent, charge] = [entryOf(marks.spent, name), entryOf(marks.charges, name)];
  if (marks.lost.includes(name)) return lossOf(name, marks);
  if (kind === "magazine") return `${rating - spent} of ${count(rating, "salvo")}`;
  if (kind === "hangar") {
    const fired = marks.disarmed.includes(name) ? ", torpedoes fired" : "";
    return `${rating - spent} of ${count(rating, "fighter")}${fired}`;
  }
  return spent ? "fired" : charge ? `charge ${charge}` : "";
}

function isHalved(name: string, marks: Condition): boolean {
  return name === "drive" && marks.lost.filter((each) => each === name).length === 1;
}

function coreState(name: string, marks: Condition): string {
  const { bridgeTurns, lifeSupportTurns, coreDumped, lost, wrecked } = marks;
  if (isHalved(name, marks)) return `halved${wrecked.includes(name) ? " for good" : ""}`;
  if (name === "bridge" && bridgeTurns) return `out for ${count(bridgeTurns, "turn")}`;
  if (name === "life-support" && lifeSupportTurns) {
    return `fails in ${count(lifeSupportTurns, "turn")}`;
  }
  if (name === "power-core" && (coreDumped || lost.includes(name)))
    return coreDumped ? "dumped" : "damaged";
  return lossOf(name, marks);
}
