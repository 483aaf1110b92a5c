import { create, equals } from "@bufbuild/protobuf";
import type { Prospect } from "#pb/thrust_briefs";
import { type ShipOrder, ShipOrderSchema } from "#pb/thrust_orders";
import { listed } from "../../game/words";
import { least } from "../../lists";
import { line, type Point, range } from "../geometry";
import { At, HULL } from "../map/marks";
import { boundFor, type Table, waysOf } from "../table";
import { moveTold } from "../words";
import { answerIn, type Desk, type Situation, Which } from "./desk";
import { follows, Helm, STRAIGHT_ON } from "./Helm";
import { Switches } from "./Switches";

const PRIZES_IN_SIGHT = 2;

export function plot(situation: Situation): Desk {
  const { draft, options, table, chosen, choose, insight, suggested } = situation;
  const [{ ships: orders }, edit] = answerIn(draft, "plot");
  const { survey, ordered, others } = insight;
  const names = options.plots.map((each) => each.ship);
  const option = options.plots.find((each) => each.ship === chosen);
  const ship = table.find(chosen);
  const orderFor = (name: string) =>
    orders.find((each) => each.ship === name) ?? create(ShipOrderSchema, { ship: name });
  const order = orderFor(chosen);
  function write(change: Partial<ShipOrder>) {
    edit((answer) => {
      const written = answer.ships.find((each) => each.ship === chosen);
      if (written) Object.assign(written, change);
      else answer.ships.push({ ...order, ...change });
    });
  }
  const moves = survey?.moves ?? [];
  const ends = option?.courses.flatMap((each) => each.at ?? []) ?? [];
  const prizes = table.units.filter((each) => each.brief?.prize && !each.side).map(boundFor);
  const here = ship?.at ?? { x: 0, y: 0 };
  const isHomebound = ship?.brief?.prize || option?.release;
  const near = prizes
    .sort((a, b) => range(here, a) - range(here, b))
    .slice(0, isHomebound ? 0 : PRIZES_IN_SIGHT);
  const leaving = [...others, ...(ordered ? [ordered] : [])].filter(
    (each) => each.edge && !each.home,
  );
  const { refusal } = insight;
  const advice = [...suggested, ...(survey?.advice ?? [])];
  const purposeOf = (name: string) =>
    advice.find((each) => each.ship === name && follows(orderFor(name), each))?.text;
  const isIdle = orders.every((each) => follows(each, STRAIGHT_ON));
  const purpose = (names.length === 1 && purposeOf(chosen)) || (isIdle && "Fly straight on");
  return {
    title: "Write your orders",
    lead: `${purposeOf(chosen) ? "Keep the suggested move, or pick another" : "Pick a move"} here or on the map, where ◆ matches a ship or gets home.`,
    send: leaving.length
      ? `Send, and take ${listed(leaving.map((each) => each.ship))} off the table`
      : (orders.every(isJustAMove) && purpose) || "Send orders",
    showsRefusal: !!refusal,
    focus: [here, ...ends, ...near.filter((each) => range(here, each) < 40)],
    clear: ends,
    tap({ at, unit, slack }) {
      const offBy = (move: Prospect) => range(endOf(move), at);
      const reachable = moves.filter((each) => offBy(each) <= slack);
      // Where several end together, a slight preference goes to one that is marked.
      const move = least(
        reachable,
        (each) => offBy(each) - (leadsTo(each) === "match" ? slack / 8 : 0),
      );
      if (move && !(unit && range(unit.at, at) < offBy(move) - slack / 4))
        write({ move: move.move });
      else if (unit && unit.name !== chosen && names.includes(unit.name)) choose(unit.name);
      else return false;
      return true;
    },
    draw: (pixel) => (
      <>
        {others.map((each) => (
          <g key={each.ship} opacity="0.5">
            <Path prospect={each} table={table} pixel={pixel} />
          </g>
        ))}
        {moves
          .toSorted((a, b) => +(leadsTo(a) === "match") - +(leadsTo(b) === "match"))
          .map((each) => (
            <At key={each.move} point={endOf(each)} pixel={pixel}>
              <path
                class="ft-move"
                data-move={each.move}
                data-leads={leadsTo(each)}
                d={DOTS[leadsTo(each)]}
              />
            </At>
          ))}
        {ordered && !refusal && <Path prospect={ordered} table={table} pixel={pixel} />}
      </>
    ),
    form: (
      <>
        <Which
          label="Ship"
          {...{ names, chosen, choose }}
          note={(name) =>
            table.find(name)?.piece.tow?.tug
              ? "in tow"
              : (purposeOf(name) ?? moveTold(orderFor(name).move))
          }
        />
        {ship && option && (
          <>
            <Helm
              {...{ ship, option, order, write, insight }}
              advice={advice.filter((each) => each.ship === chosen)}
            />
            <Switches key={chosen} {...{ ship, option, order, write }} />
          </>
        )}
      </>
    ),
  };
}

function isJustAMove(order: ShipOrder): boolean {
  const { ship, move, tow } = order;
  return equals(ShipOrderSchema, order, create(ShipOrderSchema, { ship, move, tow }));
}

const DOTS = {
  nowhere: "M-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  match: "M0-5.5L5.5 0L0 5.5L-5.5 0Z",
  off: "M-2.5-2.5L2.5 2.5M2.5-2.5L-2.5 2.5",
};

function leadsTo({ edge, home, boards, tows }: Prospect): keyof typeof DOTS {
  if (home || boards.length || tows.length) return "match";
  return edge ? "off" : "nowhere";
}

function endOf({ track }: Prospect): Point {
  return track?.at ?? { x: 0, y: 0 };
}

/** The move, the ship at the end of it, and whatever it has then matched. */
function Path({ prospect, table, pixel }: { prospect: Prospect; table: Table; pixel: number }) {
  const { track } = prospect;
  if (!track) return null;
  const end = endOf(prospect);
  const { heading, course } = waysOf(track, table.headingOf);
  const matched = prospect.boards.flatMap((name) => table.find(name) ?? []);
  return (
    <>
      {matched.map((other) => (
        <g key={other.name}>
          <path class="ft-quarry" d={line([end, boundFor(other)])} />
          <At point={boundFor(other)} pixel={pixel}>
            <circle class="ft-quarry" r="9" />
          </At>
        </g>
      ))}
      <path class="ft-order" d={line([...track.path, end])} />
      {track.direction && (
        <path class="ft-aim" d={line([end, boundFor({ at: end, course, track })])} />
      )}
      <At point={end} pixel={pixel} heading={heading}>
        <path class="ft-order" d={HULL} />
      </At>
    </>
  );
}
