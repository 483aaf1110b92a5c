import { useState } from "preact/hooks";
import { Question } from "#pb/prompts";
import type { PromptView } from "#pb/views";
import { useDraft } from "../../battle/OrderCard";
import { passOf } from "../../battle/passing";
import { useSession } from "../../game/session";
import { distinct } from "../../lists";
import type { Scene } from "../scene";
import { activity } from "./activity";
import { readying, redrawing } from "./berths";
import { bidding } from "./bidding";
import { type Asking, type Desk, hexOf } from "./desk";
import { energy } from "./energy";
import { fire } from "./fire";
import { moving, pivoting } from "./moves";
import { useOpening } from "./opening";
import { useVolley } from "./useVolley";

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
  const opening = useOpening(asked, scene);
  const draft = useDraft(asked, opening.order);
  const [picked, setPicked] = useState({ prompt: 0, unit: "" });
  const [aimed, setAimed] = useState({ prompt: 0, unit: "" });
  const asking = ASKINGS[asked?.prompt?.question ?? Question.UNSPECIFIED];
  const options = asked?.options.case === "hex" ? asked.options.value : undefined;
  const prompt = asked?.prompt?.id ?? 0;
  const roll = [...scene.pieces.keys()];
  const actors = ((options && asking?.actors(options, scene)) ?? []).sort(
    (a, b) => roll.indexOf(a) - roll.indexOf(b),
  );
  const actor =
    (picked.prompt === prompt && actors.find((x) => x === picked.unit)) || actors[0] || "";
  const isFoe = (name: string) => scene.areFoes(seat, scene.units.get(name)?.seat);
  const isShip = (name: string) => scene.units.get(name)?.kind === "ship";
  const away = (name: string) => scene.grid.range(hexOf(actor, scene), hexOf(name, scene));
  const targets = distinct((options && asking?.targets?.(options, actor)) ?? []).sort(
    (a, b) => +isFoe(b) - +isFoe(a) || +isShip(b) - +isShip(a) || away(a) - away(b),
  );
  const stoppedFor = aimed.prompt === prompt ? undefined : passOf(session, seat)?.stop?.target;
  const target = [stoppedFor, aimed.unit].find((x) => x && targets.includes(x)) ?? targets[0] ?? "";
  const volley = useVolley(asked?.prompt, draft?.order, opening.isKnown ? target : "");
  if (!draft || !asking || !options) return undefined;
  const isLoading = !opening.isKnown && draft.delivery.stage === "unsent";
  const aim = (unit: string) => setAimed({ prompt, unit });
  const act = (unit: string) => setPicked({ prompt, unit });
  return {
    asking,
    desk: {
      scene,
      draft,
      options,
      actor,
      actors,
      act,
      targets,
      target,
      aim,
      volley,
      isLoading,
      showSheet,
    },
  };
}
