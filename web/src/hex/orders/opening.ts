/** What an order starts as, so that a player who only sends it plays a sound turn. */

import { clone, create } from "@bufbuild/protobuf";
import { useMemo } from "preact/hooks";
import { FireSchema, type Shot } from "#pb/hex_orders";
import { Heading } from "#pb/plans";
import { type Order, OrderSchema, PassSchema, Question } from "#pb/prompts";
import type { PromptView } from "#pb/views";
import { passOf, stopsWhenNeeded } from "../../battle/passing";
import { type Session, useSession } from "../../game/session";
import { course, quarryFor, steeringOf, withCourse } from "../../plans/courses";
import type { Scene } from "../scene";
import { bodyOf, type Desk } from "./desk";
import { likeLastTurn } from "./lastTurn";
import { builtInOf, expectedOf, pointsOf } from "./shots";
import { useVolley } from "./useVolley";

export const BEFORE_THE_TURN = [Question.READY, Question.REDRAW];
const SHOTS_AT_A_SEEKER = 2;

export function useOpening(asked: PromptView | undefined, scene: Scene) {
  const session = useSession();
  const { seat = "", question, answered } = asked?.prompt ?? {};
  const isQuick = stopsWhenNeeded(session, seat);
  const holdsFire = question === Question.FIRE && !bodyOf(asked?.defaultOrder, "fire").shots.length;
  const target = isQuick && holdsFire && !answered ? passOf(session, seat)?.stop?.target : "";
  const { value, isCurrent } = useVolley(asked?.prompt, asked?.defaultOrder, target);
  const all = isCurrent ? value : undefined;
  const order = useMemo(
    () => asked && openingFor(session, asked, scene, all),
    [asked, scene, isQuick, all],
  );
  return { order, isKnown: !target || isCurrent };
}

function openingFor(session: Session, asked: PromptView, scene: Scene, all?: Shot[]) {
  const usual = likeLastTurn(asked) ?? asked.defaultOrder;
  const { seat = "", question = Question.UNSPECIFIED, answered } = asked.prompt ?? {};
  if (!usual || answered || BEFORE_THE_TURN.includes(question) || !stopsWhenNeeded(session, seat))
    return usual;
  const order = clone(OrderSchema, usual);
  const pass = passOf(session, seat);
  if (!pass || pass.stillAsk.includes(question)) {
    const stillAsk = pass?.stillAsk.filter((each) => each !== question);
    order.passUntil = create(PassSchema, { whenNeeded: true, stillAsk });
  }
  if (question === Question.MOVE) steer(order, asked, scene);
  if (all)
    order.kind = {
      case: "fire",
      value: create(FireSchema, { shots: chosenOf(all, asked, scene) }),
    };
  return order;
}

/** A ship with nowhere to go pursues the nearest enemy. The move is then left to the new plan. */
function steer(order: Order, asked: PromptView, scene: Scene): void {
  for (const ship of asked.prompt?.units ?? []) {
    const isIdle = !steeringOf(asked.plan, ship).length;
    const [nearest] = quarryFor(ship, scene);
    if (isIdle && nearest && scene.units.get(ship)?.kind === "ship") {
      const pursuit = course(ship, Heading.PURSUE, nearest.name);
      order.filePlan = withCourse(order.filePlan ?? asked.plan, ship, [pursuit]);
      order.kind = { case: undefined };
    }
  }
}

/** At a ship, everything that bears, short of losing points. At anything smaller, light phasers. */
function chosenOf(all: readonly Shot[], asked: PromptView, scene: Scene): Shot[] {
  const desk = { scene, options: asked.options.value } as Desk;
  const shots = [...all].sort((a, b) => expectedOf(desk, [b]) - expectedOf(desk, [a]));
  if (scene.units.get(all[0]?.target ?? "")?.kind === "ship") {
    while (pointsOf(desk, shots) < 0 && shots.length) shots.pop();
    return shots;
  }
  const kindOf = (shot: Shot) => builtInOf(desk, shot);
  return shots
    .filter((shot) => kindOf(shot).startsWith("phaser"))
    .sort((a, b) => kindOf(b).localeCompare(kindOf(a)))
    .slice(0, SHOTS_AT_A_SEEKER);
}
