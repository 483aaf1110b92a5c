import { useMemo, useState } from "preact/hooks";
import { Question } from "#pb/prompts";
import type { PromptView } from "#pb/views";
import { useDraft } from "../../battle/OrderCard";
import { passOf, stopsWhenNeeded } from "../../battle/passing";
import { useSession } from "../../game/session";
import { distinct } from "../../lists";
import { range } from "../grid";
import type { Scene } from "../scene";
import { activity } from "./activity";
import { readying, redrawing } from "./berths";
import { bidding } from "./bidding";
import { type Asking, type Desk, hexOf } from "./desk";
import { energy } from "./energy";
import { fire } from "./fire";
import { moving, pivoting } from "./moves";
import { openingFor } from "./opening";

const ASKINGS: Partial<Record<Question, Asking>> = {
  [Question.ENERGY]: energy,
  [Question.MOVE]: moving,
  [Question.TAC]: pivoting,
  [Question.ACTIVITY]: activity,
  [Question.FIRE]: fire,
  [Question.TRACTOR]: bidding,
  [Question.READY]: readying,
  [Question.REDRAW]: redrawing,
};

/** The picked target lasts until a pass stops for another. At first it is the nearest enemy. */
export function useDesk(
  asked: PromptView | undefined,
  scene: Scene,
  showSheet: (name: string) => void,
): { desk: Desk; asking: Asking } | undefined {
  const session = useSession();
  const seat = asked?.prompt?.seat ?? "";
  const isQuick = stopsWhenNeeded(session, seat);
  const opening = useMemo(
    () => asked && openingFor(session, asked, scene),
    [asked, scene, isQuick],
  );
  const draft = useDraft(asked, opening);
  const [picked, setPicked] = useState({ prompt: 0, unit: "" });
  const [aimed, setAimed] = useState({ prompt: 0, unit: "" });
  const asking = ASKINGS[asked?.prompt?.question ?? Question.UNSPECIFIED];
  if (!draft || !asking || asked?.options.case !== "hex") return undefined;
  const options = asked.options.value;
  const prompt = draft.order.prompt;
  const roll = [...scene.pieces.keys()];
  const actors = asking.actors(options, scene).sort((a, b) => roll.indexOf(a) - roll.indexOf(b));
  const actor =
    (picked.prompt === prompt && actors.find((x) => x === picked.unit)) || actors[0] || "";
  const isFoe = (name: string) => scene.areFoes(asked.prompt?.seat, scene.units.get(name)?.seat);
  const isShip = (name: string) => scene.units.get(name)?.kind === "ship";
  const away = (name: string) => range(hexOf(actor, scene), hexOf(name, scene));
  const targets = distinct(asking.targets?.(options, actor) ?? []).sort(
    (a, b) => +isFoe(b) - +isFoe(a) || +isShip(b) - +isShip(a) || away(a) - away(b),
  );
  const stoppedFor = aimed.prompt === prompt ? undefined : passOf(session, seat)?.stop?.target;
  const target = [stoppedFor, aimed.unit].find((x) => x && targets.includes(x)) ?? targets[0] ?? "";
  const aim = (unit: string) => setAimed({ prompt, unit });
  const act = (unit: string) => setPicked({ prompt, unit });
  return {
    asking,
    desk: { scene, draft, options, actor, actors, act, targets, target, aim, showSheet },
  };
}
