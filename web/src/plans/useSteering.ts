import { equals } from "@bufbuild/protobuf";
import { useEffect } from "preact/hooks";
import { MovementSchema } from "#pb/hex_orders";
import { Heading, type PlannedPath, type PlanStep } from "#pb/plans";
import { Question } from "#pb/prompts";
import { stopsWhenNeeded } from "../battle/passing";
import { useTrial } from "../battle/useTrial";
import { useSession } from "../game/session";
import { capital } from "../game/words";
import { DOWN, toward } from "../hex/grid";
import type { Tap } from "../hex/map/HexMap";
import { bodyOf, type Desk, hexOf } from "../hex/orders/desk";
import type { Unit } from "../hex/scene";
import {
  course,
  courseTold,
  drawnIn,
  headingOf,
  isWritten,
  notePicked,
  quarryFor,
  steeringOf,
  withCourse,
} from "./courses";
import { filedIn } from "./usePlanning";

const ROOM_AHEAD = 6 * DOWN;
const UNDER_WAY = [Question.MOVE, Question.TAC, Question.ACTIVITY, Question.FIRE];

/** One ship's course, which is filed with the order that is being written. */
export interface Steering {
  ship: string;
  steps: PlanStep[];
  /** Then the map does not change it. */
  isWritten: boolean;
  /** Whether the prompt is for a move. */
  isMoving: boolean;
  quarry: Unit[];
  set(steps: PlanStep[]): void;
  /** If the order leaves the move to the courses: what its button says, and what a unit does. */
  send?: string;
  told(unit: string): string | undefined;
  paths: PlannedPath[];
  warnings: string[];
  /** The hexes to keep in sight, so that there is room to draw. */
  watched: string[];
  /** The hexes that it heads for. */
  goals: string[];
  /** Each says whether it had a use for the tap. */
  pursue(tap: Tap): boolean;
  draw(tap: Tap): boolean;
}

export function useSteering(desk: Desk | undefined): Steering | undefined {
  const session = useSession();
  const { asked, order } = desk?.draft ?? {};
  const { seat = "", question = Question.UNSPECIFIED, units = [] } = asked?.prompt ?? {};
  const isOn = UNDER_WAY.includes(question) && stopsWhenNeeded(session, seat);
  const plan = order?.filePlan ?? asked?.plan;
  const trial = order && { ...order, filePlan: withCourse(plan, "", []) };
  const isOpen = !asked?.prompt?.answered && !asked?.noChoice;
  const preview = useTrial(
    asked?.prompt,
    trial,
    isOn && (isOpen || desk?.draft.delivery.stage === "draft"),
  );
  const written = (unit: string) => isWritten(session, steeringOf(asked?.plan, unit));
  // The page's own suggestion counts as picked, as much as what the player then makes of it.
  const fresh = order?.filePlan?.steps.filter(
    (x) => x.action.case === "course" && !written(x.ship),
  );
  useEffect(() => fresh && notePicked(session, fresh), [order?.filePlan]);
  const ship = [desk?.actor, ...units].find((each) => desk?.scene.units.get(each ?? "")?.design);
  if (!isOn || !desk || !order || !ship) return undefined;

  const { scene, draft } = desk;
  const steps = steeringOf(plan, ship);
  const quarry = quarryFor(ship, scene);
  const isMoving = question === Question.MOVE;
  const isByPlan =
    !order.kind.case ||
    (!order.filePlan &&
      equals(MovementSchema, bodyOf(order, "move"), bodyOf(asked?.defaultOrder, "move")));
  const filed = filedIn(preview.value);

  function set(next: PlanStep[]) {
    draft.edit((order) => {
      order.filePlan = withCourse(order.filePlan ?? asked?.plan, ship ?? "", next);
      if (isMoving) order.kind = { case: undefined };
    });
    return true;
  }

  function told(unit: string) {
    if (!isMoving || !isByPlan) return undefined;
    return written(unit) ? "follow your plan" : courseTold(steeringOf(plan, unit));
  }

  /** Hexes that are tapped at one prompt are visited in order. Another tap takes one back. */
  function draw({ hex, units: there }: Tap) {
    if (!ship || written(ship) || !hex || there.length) return false;
    const drawn = order?.filePlan ? drawnIn(steps) : [];
    const others = drawn.filter((step) => step.target !== hex);
    const goals =
      others.length < drawn.length ? others : [...others, course(ship, Heading.FOR, hex)];
    // Play cannot stop where they end, for that is a secret. So the ship carries on as it was.
    const onward = steps.find((step) => headingOf(step) !== Heading.FOR);
    const usual = course(ship, quarry[0] ? Heading.PURSUE : Heading.UNSPECIFIED, quarry[0]?.name);
    return set([...goals, onward ?? usual]);
  }

  function pursue({ units: there }: Tap) {
    const foe = there.find((each) => quarry.includes(each));
    if (!ship || written(ship) || !isMoving || !foe || steps[0]?.target === foe.name) return false;
    return set([course(ship, Heading.PURSUE, foe.name)]);
  }

  const helm = scene.units.get(ship)?.helm;
  const doing = told(ship);
  return {
    ...{ ship, steps, isMoving, quarry, set, told, draw, pursue },
    isWritten: written(ship),
    send: doing && (desk.actors.length > 1 ? "Fly these courses" : capital(doing)),
    paths: filed?.paths ?? [],
    warnings: filed?.notes.flatMap((note) => (note.line ? [] : note.text)) ?? [],
    watched:
      isMoving && helm
        ? [
            scene.grid.hexAt(
              toward(scene.grid.centre(helm.hex), scene.grid.degrees(helm.facing), ROOM_AHEAD),
            ),
          ].filter(Boolean)
        : [],
    goals: drawnIn(steps).map((step) => hexOf(step.target, scene)),
  };
}
