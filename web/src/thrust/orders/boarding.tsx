import { create } from "@bufbuild/protobuf";
import { type Crossing, CrossingSchema } from "#pb/thrust_orders";
import { count } from "../../game/words";
import { Check, Stepper } from "../../ui/controls";
import { Notice } from "../../ui/notices";
import { line } from "../geometry";
import { Crosshair } from "../map/marks";
import { entryOf, isFaceDown, type Unit } from "../table";
import { answerIn, type Desk, type Situation } from "./desk";

export function boarding({ draft, options, table }: Situation): Desk {
  const [{ crossings }, edit] = answerIn(draft, "boarding");
  const seat = draft.asked.prompt?.seat ?? "";
  const isSame = (one: Crossing, other: Crossing) =>
    one.ship === other.ship && one.target === other.target;
  const total = (some: Crossing[]) => some.reduce((sum, each) => sum + each.parties, 0);
  const isOurs = (unit: Unit) => unit.side === table.sideOf(seat);
  const leftOn = (unit: Unit) =>
    entryOf(unit.brief?.parties, seat) - total(crossings.filter((each) => each.ship === unit.name));
  const ways = options.crossings
    .flatMap((option) => {
      const [from, to] = [table.find(option.ship), table.find(option.target)];
      const sent = crossings.find((each) => isSame(each, option));
      return from && to ? [{ option, from, to, sent }] : [];
    })
    .sort((a, b) => +a.option.abandon - +b.option.abandon || +isOurs(a.to) - +isOurs(b.to));
  type Way = (typeof ways)[number];

  /** The last of a prize crew is said to abandon it, and the form warns of that. */
  function send({ option, from }: Way, parties: number) {
    edit((answer) => {
      const made = parties ? [create(CrossingSchema, { ...option, parties })] : [];
      answer.crossings = [...answer.crossings.filter((each) => !isSame(each, option)), ...made];
      const leaving = answer.crossings.filter((each) => each.ship === from.name);
      const isLast = total(leaving) >= entryOf(from.brief?.parties, seat);
      for (const each of leaving)
        each.abandon = isLast && !!from.brief?.prize && from.player === seat;
    });
  }
  function toggle(way: Way) {
    const spare = leftOn(way.from) - entryOf(options.keepAboard, way.from.name);
    const isDefended = way.to.side && !isOurs(way.to);
    send(way, way.sent ? 0 : isDefended ? Math.max(spare, 1) : 1);
  }
  const verb = ({ to }: Way) =>
    !isOurs(to) ? "Board" : to.brief?.prize ? "Reinforce" : "Return to";
  const others = ways.map((way) => way.to).filter((unit) => !isOurs(unit));
  return {
    title: "Send boarders",
    lead: others.some((unit) => !unit.side)
      ? "Choose a ship to board. One party takes an empty ship, which you can fly home once it has woken."
      : others.length
        ? "You can board the enemy. Your parties must beat all who are aboard to take the ship."
        : "You can move parties between your ships, or leave them where they are.",
    send: crossings.length
      ? `Send ${count(total(crossings), "party", "parties")}`
      : "Send no boarders",
    focus: ways.flatMap((way) => [way.from.at, way.to.at]),
    tap({ unit }) {
      const leading = ways.filter((each) => each.to.name === unit?.name && !each.option.abandon);
      const way = leading.find((each) => each.sent) ?? leading[0];
      if (way) toggle(way);
      return !!way;
    },
    draw: (pixel) =>
      ways.map(({ from, to, sent }) => (
        <g key={`${from.name}\n${to.name}`}>
          <path class={sent ? "ft-order" : "ft-quarry"} d={line([from.at, to.at])} />
          {sent && <Crosshair at={to.at} pixel={pixel} />}
        </g>
      )),
    form: ways.map((way) => {
      const { from, to, sent, option } = way;
      const crew = to.told.crews || (to.side && !isFaceDown(to) ? "unknown" : "nobody");
      return (
        <div key={`${from.name}\n${to.name}`} class="stack ft-tight">
          <Check
            label={`${verb(way)} ${to.name} from ${from.name}`}
            hint={
              option.abandon ? "That gives up the prize." : `${to.told.identity}. Aboard: ${crew}.`
            }
            value={!!sent}
            onChange={() => toggle(way)}
          />
          {sent && (
            <Stepper
              label={`Parties to ${to.name}`}
              hint={`That leaves ${Math.max(leftOn(from), 0) || "none"} aboard ${from.name}.`}
              min={1}
              max={from.brief?.prize ? entryOf(from.brief.parties, seat) : option.parties}
              value={sent.parties}
              onChange={(parties) => send(way, parties)}
            />
          )}
          {sent && !sent.abandon && isOurs(from) && leftOn(from) < 1 && (
            <Notice tone="warning">
              With no guard, <bdi>{from.name}</bdi> falls to any boarder.
            </Notice>
          )}
          {sent?.abandon && (
            <Notice tone="warning">
              None of yours will be left on <bdi>{from.name}</bdi>, so you give it up.
            </Notice>
          )}
        </div>
      );
    }),
  };
}
