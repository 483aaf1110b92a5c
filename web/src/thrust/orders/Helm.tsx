import { useEffect, useRef } from "preact/hooks";
import type { Advice, Prospect } from "#pb/thrust_briefs";
import type { PlotOptions } from "#pb/thrust_options";
import type { ShipOrder } from "#pb/thrust_orders";
import { count, listed } from "../../game/words";
import { least } from "../../lists";
import { Button, Text } from "../../ui/controls";
import { Notice, Refused } from "../../ui/notices";
import type { Unit } from "../table";
import { courseTold, moveTold, wayTold } from "../words";
import type { Insight } from "./insight";
import { VectorSteering } from "./VectorSteering";

const SUGGESTIONS = 3;
const CINEMATIC_HINT = "P2+4 is 2 points to port and 4 faster.";
const VECTOR_HINT = "TS2, MD4 rotates 2 points to starboard, and then burns 4.";
export const STRAIGHT_ON = { text: "Use no thrust", move: "-", tow: "" };

export interface OrderProps {
  ship: Unit;
  option: PlotOptions;
  order: ShipOrder;
  write(change: Partial<ShipOrder>): void;
}

interface HelmProps extends OrderProps {
  insight: Insight;
  advice: readonly Advice[];
}

export function follows(order: ShipOrder, { move, tow }: Pick<Advice, "move" | "tow">): boolean {
  return moveTold(order.move) === moveTold(move) && order.tow === tow;
}

/** One ship's move: suggested, steered or written. */
export function Helm({ ship, option, order, write, insight, advice }: HelmProps) {
  const { ordered, refusal } = insight;
  const written = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (refusal) written.current?.scrollIntoView({ block: "nearest" });
  }, [refusal]);
  if (ship.piece.tow?.tug)
    return (
      <p>
        It goes where <bdi>{ship.piece.tow.tug}</bdi> tows it.
      </p>
    );
  const isVector = option.thrusters !== undefined;
  const Steering = isVector ? VectorSteering : CinematicSteering;
  const power = isVector
    ? `and ${count(option.thrusters ?? 0, "thruster point")}`
    : `of which ${option.turnPoints} may turn it`;
  const best = advice
    .filter((each, place) => advice.findIndex(({ text }) => text === each.text) === place)
    .slice(0, SUGGESTIONS);
  const isOtherwise = best.length > 0 && !best.some((each) => each.move === "-" && !each.tow);
  const choices = [...best, ...(isOtherwise ? [STRAIGHT_ON] : [])];
  return (
    <>
      <fieldset class="ft-choices" aria-label="Suggestions">
        {choices.map(({ text, move, tow }) => (
          <button
            key={text}
            type="button"
            aria-pressed={follows(order, { move, tow })}
            onClick={() => write({ move, tow })}
          >
            <span>{text}</span> <small>{moveTold(move)}</small>
          </button>
        ))}
      </fieldset>
      <small>
        {courseTold(ship)}. {!order.release && `Thrust ${option.thrust}, ${power}.`}
      </small>
      <Steering {...{ ship, option, order, write, insight }} />
      <div class="ft-written" ref={written}>
        <Text
          label="Written order"
          placeholder="straight on"
          hint={!refusal && (isVector ? VECTOR_HINT : CINEMATIC_HINT)}
          value={order.move}
          onChange={(move) => write({ move })}
        />
        <Refused refusal={refusal} />
      </div>
      {ordered && !refusal && <Outcome prospect={ordered} />}
    </>
  );
}

function CinematicSteering({ ship, write, insight }: Omit<HelmProps, "advice">) {
  const { survey, ordered } = insight;
  const moves = survey?.moves ?? [];
  const turn = ordered?.turn ?? 0;
  const speedOf = (move?: Prospect) => (move?.track ?? ship.track).velocity;
  const turned = (by: number) =>
    least(
      moves.filter((each) => each.turn === turn + by),
      (each) => Math.abs(speedOf(each) - speedOf(ordered)),
    );
  const sped = (by: number) =>
    moves.find((each) => each.turn === turn && speedOf(each) === speedOf(ordered) + by);
  const steps = { Port: turned(-1), Starboard: turned(1), Slower: sped(-1), Faster: sped(1) };
  return (
    <fieldset class="ft-steering" aria-label="Steer">
      {Object.entries(steps).map(([name, next]) => (
        <Button key={name} busy={!next} onClick={() => next && write({ move: next.move })}>
          {name}
        </Button>
      ))}
    </fieldset>
  );
}

function Outcome({ prospect }: { prospect: Prospect }) {
  const { track, home, edge, boards, tows, warnings } = prospect;
  return (
    <>
      {home && <Notice tone="good">That brings the prize home.</Notice>}
      {!edge && (
        <Notice tone={boards.length ? "good" : "plain"}>
          {track && `It ends on course ${wayTold(track, " at ")}.`}
          {boards.length > 0 && ` Boarders can then cross to ${listed(boards, "or")}.`}
          {tows.length > 0 && ` It is near enough to tow ${listed(tows, "or")}.`}
        </Notice>
      )}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
    </>
  );
}
