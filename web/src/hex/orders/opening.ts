/** What an order starts as, so that a player who only sends it plays a sound turn. */

import { clone, create } from "@bufbuild/protobuf";
import { FireSchema, type Shot } from "#pb/hex_orders";
import { Heading } from "#pb/plans";
import { type Order, OrderSchema, PassSchema, Question } from "#pb/prompts";
import type { PromptView } from "#pb/views";
import { passOf, stopsWhenNeeded } from "../../battle/passing";
import type { Session } from "../../game/session";
import { course, quarryFor, steeringOf, withCourse } from "../../plans/courses";
import type { Scene } from "../scene";
import { bodyOf, type Desk } from "./desk";
import { likeLastTurn } from "./lastTurn";
import { allThatBears, mountOf, pointsOf } from "./shots";

export const BEFORE_THE_TURN = [Question.READY, Question.REDRAW];
const SHOTS_AT_A_SEEKER = 2;

export function openingFor(session: Session, asked: PromptView, scene: Scene): Order | undefined {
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
  const target = pass?.stop?.target;
  if (question === Question.FIRE && target && !bodyOf(order, "fire").shots.length)
    order.kind = {
      case: "fire",
      value: create(FireSchema, { shots: volley(asked, scene, target) }),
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
function volley(asked: PromptView, scene: Scene, target: string): Shot[] {
  const options = asked.options.case === "hex" ? asked.options.value : undefined;
  const desk = { scene, options, draft: { asked, order: asked.defaultOrder } } as Desk;
  const units = asked.prompt?.units ?? [];
  const shots = units.flatMap((actor) => allThatBears({ ...desk, actor }, target));
  if (scene.units.get(target)?.kind === "ship") {
    while (pointsOf(desk, shots) < 0 && shots.length) shots.pop();
    return shots;
  }
  const kindOf = (shot: Shot) => mountOf(desk, shot.ship, shot.weapons[0])?.kind ?? "";
  return shots
    .filter((shot) => kindOf(shot).startsWith("phaser"))
    .sort((a, b) => kindOf(b).localeCompare(kindOf(a)))
    .slice(0, SHOTS_AT_A_SEEKER);
}
