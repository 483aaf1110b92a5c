import { useRef, useState } from "preact/hooks";
import type { PlanFiled, PlannedPath } from "#pb/plans";
import { type Prompt, Question } from "#pb/prompts";
import type { PlanView, PromptView, Receipt } from "#pb/views";
import type { Refusal } from "../api/refusal";
import { type Delivery, deliveryOf, onTheirWay } from "../battle/Delivery";
import { usePreview } from "../game/hooks";
import { useSession } from "../game/session";
import type { Tap } from "../hex/map/HexMap";
import type { Scene } from "../hex/scene";
import { least } from "../lists";
import { isPaced } from "../post/pacing";
import { usePlanDraft } from "./draft";
import { type Builder, useBuilder } from "./useBuilder";

const HORIZON = 15;

/** What the server says of one line. Line 0 is the whole plan. */
export interface Remark {
  line: number;
  text: string;
  isFault: boolean;
}

export interface Planning {
  seat: string;
  /** If play has stopped for this seat's plan. */
  prompt?: Prompt;
  standing?: PlanView;
  isOpen: boolean;
  setOpen(isOpen: boolean): void;
  text: string;
  write(text: string): void;
  isEdited: boolean;
  /** Whether its card has a button to send it. */
  isSendable: boolean;
  delivery: Delivery;
  /** Whether the seat has an order to give, which comes first. */
  isSecondary: boolean;
  /** If the draft is left over from an earlier turn, which. */
  oldTurn?: number;
  discard(): void;
  /** The text if it is edited. Otherwise the standing plan answers the prompt. */
  send(): Promise<void>;
  remarks: Remark[];
  /** Whether the text, as it is now, has been refused. */
  isRefused: boolean;
  /** Of the last text that was not refused. */
  paths: PlannedPath[];
  builder: Builder;
  /** The hexes to keep in sight. */
  watched: string[];
  /** Says whether it had a use for the tap. */
  tap(tap: Tap): boolean;
}

export function filedIn(receipt: Receipt | undefined): PlanFiled | undefined {
  const kinds = receipt?.entries.flatMap((entry) => entry.secrets.map((x) => x.event?.kind));
  return kinds?.find((kind) => kind?.case === "planFiled")?.value;
}

function faultsOf({ problems, message }: Refusal): Remark[] {
  const all = problems.length ? problems : [{ row: 0, message }];
  return all.map((each) => ({ line: each.row, text: each.message, isFault: true }));
}

/** With no seat there is nothing to plan. */
export function usePlanning(
  seat: string | undefined,
  asked: PromptView | undefined,
  scene: Scene,
): Planning | undefined {
  const session = useSession();
  const { game, board } = session.state;
  const { key, draft, posted, keep } = usePlanDraft(seat ?? "");
  const prompt = asked?.prompt?.question === Question.PLAN ? asked.prompt : undefined;
  const standing = board?.plans.find((each) => each.seat === seat);
  const settled = posted ?? standing?.plan?.text ?? "";
  const text = draft?.text ?? settled;
  const isEdited = text !== (standing?.plan?.text ?? "");
  const turn = game.clock?.turn ?? 0;

  // A fold that was opened or shut by hand stays so, except that a plan prompt opens it.
  const [chosen, setChosen] = useState<{ isOpen: boolean; prompt?: number }>();
  const isOtherwiseBusy = !prompt && !!asked && !asked.prompt?.answered;
  const isUsuallyOpen = isEdited || (isPaced(game.setup) && !isOtherwiseBusy);
  const holds = chosen && (!prompt || chosen.prompt === prompt.id);
  const isOpen = seat !== undefined && (holds ? chosen.isOpen : isUsuallyOpen);

  // Its turn keeps a plan that is held up on its way from being taken for the next turn's.
  const plan = { text, turn };
  const filing = { kind: { case: "filePlan", value: plan } } as const;
  const preview = usePreview(isOpen ? filing : undefined, seat);
  const filed = filedIn(preview.value);
  const flown = useRef<{ moment: string; paths: PlannedPath[] }>(undefined);
  const moment = `${seat} ${turn} ${game.clock?.impulse}`;
  if (filed && preview.isCurrent) flown.current = { moment, paths: filed.paths };
  const paths = isOpen && flown.current?.moment === moment ? flown.current.paths : [];

  const write = (typed: string) => keep(typed === settled ? undefined : typed);
  const builder = useBuilder({ seat: seat ?? "", scene, paths, text, write });
  if (seat === undefined) return undefined;

  async function send() {
    const kind = isEdited ? ({ case: "plan", value: plan } as const) : undefined;
    const order = { kind: { case: "order", value: { prompt: prompt?.id, kind } } } as const;
    await session.send(prompt ? order : filing, seat, false, [key]);
  }

  const isAnswering = onTheirWay(session, seat).some(
    (kind) => kind.case === "order" && kind.value.prompt === prompt?.id,
  );
  const delivery = deliveryOf({
    noun: "plan",
    seat: board?.seats.find((each) => each.name === seat),
    asked: prompt && asked,
    isHeld: !!settled,
    isChanged: text !== settled,
    isOnItsWay: text === settled && (posted !== undefined || isAnswering),
  });
  const notes = filed?.notes.map(({ line, text }) => ({ line, text, isFault: false })) ?? [];
  return {
    ...{ seat, prompt, standing, isOpen, text, write, isEdited, send, paths, builder, delivery },
    isSendable: !!prompt || (isOpen && isEdited),
    isSecondary: !!asked && !prompt,
    setOpen: (isOpen) => setChosen({ isOpen, prompt: prompt?.id }),
    oldTurn: isEdited && draft?.turn !== turn ? draft?.turn : undefined,
    discard: () => keep(undefined),
    remarks: preview.refusal ? faultsOf(preview.refusal) : notes,
    isRefused: preview.isCurrent && !!preview.refusal,
    watched: isOpen && !isOtherwiseBusy ? watchedWith(paths, seat, scene) : [],
    tap: (tapped) => isOpen && builder.tap(tapped),
  };
}

/** The whole of each path, and the nearest enemy unless it is far off. */
function watchedWith(paths: readonly PlannedPath[], seat: string, scene: Scene): string[] {
  const hexes = paths.flatMap((path) => path.points.flatMap((point) => point.hex || []));
  const [here] = hexes;
  const foes = scene.ships.filter(
    (each) =>
      scene.areFoes(each.seat, seat) && here && scene.grid.range(here, each.helm.hex) <= HORIZON,
  );
  const nearest = here && least(foes, (each) => scene.grid.range(here, each.helm.hex));
  return nearest ? [...hexes, nearest.helm.hex] : hexes;
}
