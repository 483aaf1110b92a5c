import "./map.css";
import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { BoardView, Entry } from "#pb/views";
import { isCramped } from "../../battle/BattleLayout";
import { around, type Box, Chart } from "../../battle/Chart";
import { useLiveries } from "../../game/players";
import { least } from "../../lists";
import { flipped, line, type Point, range } from "../geometry";
import { boundFor, isDerelict, type Table, type Unit } from "../table";
import { Counter, colourOf, Vector } from "./Counter";
import { Ground } from "./Ground";
import { Labels } from "./Labels";
import { At } from "./marks";
import { type Wake, wakeOf } from "./wake";

const SCALES: [number, number] = [1.5, 70];
const FINGER_PIXELS = 22;
/** Anything further than this from the derelicts is left out of the picture. */
const STRAY = 60;

export interface Tap {
  at: Point;
  /** The one that was meant, if any. */
  unit?: Unit;
  /** How far off a finger may be, in MU. */
  slack: number;
}

/** What an order in the making adds to the map. */
export interface Overlay {
  /** Keep these in sight, in place of the whole table. */
  focus?: Point[];
  /** Keep labels off these. */
  clear?: Point[];
  draw?: (pixel: number) => ComponentChildren;
}

interface TableMapProps extends Overlay {
  view: BoardView;
  table: Table;
  recent: readonly Entry[];
  onTap: (tap: Tap) => void;
}

/** From edge to edge, and as wide as the derelicts and whatever is near them. */
function wholeTable({ units, geometry }: Table): Box {
  const derelicts = units.filter(isDerelict);
  const isNear = ({ at }: Unit) => derelicts.some((each) => range(each.at, at) < STRAY);
  const points = (derelicts.length ? units.filter(isNear) : units).flatMap((each) => [
    each.at,
    boundFor(each),
  ]);
  return { ...around(points, 5), y: -geometry.halfDepth - 5, height: 2 * geometry.halfDepth + 10 };
}

/** A small screen gets a closer look. */
function closeUp(points: readonly Point[]): Box {
  const box = around(points.map(flipped), 4);
  const height = Math.max(box.height, isCramped() ? 20 : 36);
  return { ...box, y: box.y - (height - box.height) / 2, height };
}

export function TableMap({ view, table, recent, focus, clear = [], draw, onTap }: TableMapProps) {
  const livery = useLiveries();
  const slack = useRef(1);
  const events = view.game?.events ?? 0;
  const wake = useMemo(
    () =>
      wakeOf(
        table,
        recent.filter((entry) => entry.number <= events),
      ),
    [table, recent, events],
  );
  const sideLivery = (side: string) =>
    livery(view.seats.find((seat) => seat.side === side)?.name ?? "");
  function tap(spot: Point) {
    const at = flipped(spot);
    const near = table.units.filter((unit) => range(unit.at, at) <= slack.current);
    onTap({ at, unit: least(near, (unit) => range(unit.at, at)), slack: slack.current });
  }
  return (
    <Chart
      label="The table"
      focus={focus ? closeUp(focus) : wholeTable(table)}
      scales={SCALES}
      onTap={tap}
    >
      {(inSight, pixel) => {
        slack.current = FINGER_PIXELS * pixel;
        const counters = table.units.map((unit) => ({ unit, pixel, livery: livery(unit.player) }));
        return (
          <g class="ft-map">
            <Ground table={table} liveryOf={sideLivery} inSight={inSight} pixel={pixel} />
            {counters.map((each) => (
              <g key={each.unit.name} style={{ color: colourOf(each.unit, each.livery) }}>
                {wake.trails.get(each.unit.name)?.map((move, age) => (
                  <path
                    key={line(move)}
                    class="ft-trail"
                    opacity={(each.unit.side ? 0.5 : 0.15) / (age + 1)}
                    d={line(move)}
                  />
                ))}
                <Vector {...each} />
              </g>
            ))}
            <Lines table={table} />
            <Fire wake={wake} pixel={pixel} />
            {draw?.(pixel)}
            {counters.toReversed().map((each) => (
              <Counter key={each.unit.name} {...each} />
            ))}
            <Labels
              {...{ table, wake, livery, clear, inSight, pixel }}
              onTap={(unit) => onTap({ at: unit.at, unit, slack: 0 })}
            />
          </g>
        );
      }}
    </Chart>
  );
}

/** Tow lines, and what each salvo and group attacks. */
function Lines({ table }: { table: Table }) {
  return (
    <g>
      {table.units.map(({ name, at, piece }) => {
        const other = table.find(
          piece.tow?.tug || piece.group?.target || piece.salvo?.target || "",
        );
        const kind = piece.tow ? "ft-tow" : "ft-threat";
        return other && <path key={name} class={kind} d={line([at, other.at])} />;
      })}
    </g>
  );
}

function Fire({ wake, pixel }: { wake: Wake; pixel: number }) {
  const lines = (isDefence: boolean) =>
    wake.shots
      .filter((each) => each.isDefence === isDefence)
      .map((each) => line([each.from, each.to]))
      .join("");
  return (
    <g>
      <path class="ft-fire" d={lines(false)} />
      <path class="ft-flak" d={lines(true)} />
      {[...wake.harm].map(([name, { at, damage }]) => (
        <At key={name} point={at} pixel={pixel}>
          {damage > 0 && <circle class="ft-blast" r="17" />}
          {wake.wrecks.has(name) && <path class="ft-fire" d="M-7-7L7 7M7-7L-7 7" />}
        </At>
      ))}
    </g>
  );
}
