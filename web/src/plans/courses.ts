/** Courses that are picked on the map. They are steps of the seat's plan, beside any others. */

import { create } from "@bufbuild/protobuf";
import { Heading, type Plan, PlanSchema, type PlanStep, PlanStepSchema } from "#pb/plans";
import { recall, remember } from "../api/storage";
import type { Session } from "../game/session";
import { listed } from "../game/words";
import { hexOf } from "../hex/orders/desk";
import type { Scene, Unit } from "../hex/scene";

const MOST_REMEMBERED = 100;

export function course(ship: string, heading: Heading, target = ""): PlanStep {
  const avoidAsteroids = heading === Heading.PURSUE || heading === Heading.FLEE;
  const value = { heading, avoidAsteroids };
  return create(PlanStepSchema, { ship, target, action: { case: "course", value } });
}

export function headingOf({ action }: PlanStep): Heading | undefined {
  return action.case === "course" ? action.value.heading : undefined;
}

/** The steps that are still to steer a ship. */
export function steeringOf(plan: Plan | undefined, ship: string): PlanStep[] {
  const steers = ({ action }: PlanStep) => action.case === "course" || action.case === "move";
  return plan?.steps.filter((step) => step.ship === ship && !step.state && steers(step)) ?? [];
}

/** The rest of the plan stays as it is. */
export function withCourse(plan: Plan | undefined, ship: string, steps: PlanStep[]): Plan {
  const old = steeringOf(plan, ship);
  const kept = plan?.steps.filter((step) => !step.state && !old.includes(step)) ?? [];
  return create(PlanSchema, { steps: [...kept, ...steps], breaks: plan?.breaks });
}

function identity({ ship, target, within, fromImpulse, action }: PlanStep): string {
  const { heading, standoff } = action.case === "course" ? action.value : ({} as never);
  return JSON.stringify([ship, target, within, fromImpulse, heading, standoff]);
}

const picked = (session: Session) => recall(`courses.${session.id}`).split("\n");

export function notePicked(session: Session, steps: readonly PlanStep[]): void {
  const all = new Set([...picked(session), ...steps.map(identity)]);
  remember(`courses.${session.id}`, [...all].slice(-MOST_REMEMBERED).join("\n"));
}

/** Steps that did not come from the map are the player's own, and the map leaves them alone. */
export function isWritten(session: Session, steps: readonly PlanStep[]): boolean {
  return steps.some((step) => !picked(session).includes(identity(step)));
}

/** The hexes that were tapped. They come first in a course. */
export function drawnIn(steps: readonly PlanStep[]): PlanStep[] {
  return steps.filter((step) => headingOf(step) === Heading.FOR);
}

/** The nearest first. */
export function quarryFor(ship: string, scene: Scene): Unit[] {
  const away = (other: Unit) => scene.grid.range(hexOf(ship, scene), other.helm.hex);
  const foes = scene.ships.filter((each) => scene.areFoes(each.seat, scene.units.get(ship)?.seat));
  return foes.sort((a, b) => away(a) - away(b));
}

export function courseTold(steps: readonly PlanStep[]): string {
  const [first] = steps;
  switch (first && headingOf(first)) {
    case Heading.PURSUE:
      return `pursue ${first?.target}`;
    case Heading.FLEE:
      return "flee";
    case Heading.FOR: {
      const drawn = drawnIn(steps);
      const onward = steps.slice(drawn.length);
      const goals = `head for ${listed(drawn.map((step) => step.target))}`;
      return onward.length ? `${goals}, then ${courseTold(onward)}` : goals;
    }
    default:
      return "fly straight on";
  }
}
