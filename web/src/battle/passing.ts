/** Passes to suggest. Whether one may be made is for the server to say, in a dry run. */

import type { MessageInitShape } from "@bufbuild/protobuf";
import type { CallOptions } from "@connectrpc/connect";
import { type Pass, type PassSchema, Question } from "#pb/prompts";
import { Refusal } from "../api/refusal";
import { recall, remember } from "../api/storage";
import type { CommandInit, Session } from "../game/session";
import { entry } from "../lists";
import { isPaced } from "../post/pacing";

const FULL_TURN = 32;

export type Passing = Exclude<MessageInitShape<typeof PassSchema>, { $typeName: string }>;

interface Habits {
  /** The questions that a pass can be told to go on asking. */
  askable: { value: Question; label: string }[];
  /** Whether the usual pass still asks when the player is needed. */
  whenNeeded: boolean;
  /** The ranges at which players like to be called, the longest first. */
  ranges: number[];
  seekerRanges: number[];
  seekers: string;
  unit: string;
  meanwhile: string;
  /** What a pass stops for, if it asks when needed. */
  needs: string;
}

const HEX: Habits = {
  askable: [
    { value: Question.MOVE, label: "Moves" },
    { value: Question.FIRE, label: "Fire" },
    { value: Question.ACTIVITY, label: "Launches" },
    { value: Question.TAC, label: "Turns in place" },
    { value: Question.TRACTOR, label: "Tractor bids" },
    { value: Question.REDRAW, label: "Redraws" },
  ],
  whenNeeded: false,
  ranges: [15, 8, 4, 2],
  seekerRanges: [3, 1],
  seekers: "A seeker or shuttle",
  unit: "hexes",
  needs:
    "A good shot, a chance to launch or board, damage, danger ahead, and now and then to steer",
  meanwhile:
    "Your ships follow your plan, or else fly straight on and hold their fire. You are still asked for energy.",
};

const THRUST: Habits = {
  askable: [
    { value: Question.BROADSIDE, label: "Fire" },
    { value: Question.BOARDING, label: "Boarding" },
    { value: Question.REPAIRS, label: "Repairs" },
    { value: Question.FLIGHT, label: "Fighter moves" },
    { value: Question.SORTIES, label: "Fighter attacks" },
    { value: Question.MISSILES, label: "Salvos" },
    { value: Question.DEFENCE, label: "Point defence" },
  ],
  whenNeeded: true,
  ranges: [],
  seekerRanges: [],
  seekers: "A salvo or fighter group",
  unit: "MU",
  needs: "To fire, board, launch salvos or attack with fighters",
  meanwhile:
    "Unless asked, you hold fire and send no boarders. You still write each turn's orders.",
};

export function habitsOf(session: Session): Habits {
  return session.state.scenario.system === "thrust" ? THRUST : HEX;
}

export function passCommand(value: Passing): CommandInit {
  return { kind: { case: "passUntil", value } };
}

export function passOf(session: Session, seat: string): Pass | undefined {
  return entry(session.state.board?.passes, seat);
}

/** Whether each of a seat's hex orders goes with a pass. At fast play it does, unless they say not. */
export function stopsWhenNeeded(session: Session, seat: string): boolean {
  const { turnLength, setup } = session.state.game;
  if (habitsOf(session) !== HEX || isPaced(setup) || !session.seats.value.includes(seat))
    return false;
  const chosen = recall(`when-needed.${session.id}`);
  return chosen ? chosen === "yes" : turnLength < FULL_TURN;
}

export function stopWhenNeeded(session: Session, isOn: boolean): void {
  remember(`when-needed.${session.id}`, isOn ? "yes" : "no");
}

export function rememberQuestions(session: Session, stillAsk: readonly Question[]): void {
  remember(`still-ask.${session.id}`, `asks ${stillAsk.join(" ")}`);
}

/** What the player last chose to be asked, but for the question that they are passing on now. */
function questions(session: Session, open: Question | undefined): Question[] {
  const chosen = recall(`still-ask.${session.id}`).split(" ").map(Number).filter(Boolean);
  return chosen.filter((question) => question !== open);
}

/** Until the next turn, or until there is something to react to, or an enemy is a step nearer. */
export async function usualPass(
  session: Session,
  seat: string,
  open: Question | undefined,
  options: CallOptions,
): Promise<Passing> {
  async function longest(field: "range" | "seekerRange", ranges: number[]) {
    for (const range of ranges) {
      try {
        await session.tryOut(passCommand({ [field]: range }), seat, false, options);
        return range;
      } catch (error) {
        if (Refusal.from(error).reason !== "IMPOSSIBLE") throw error;
      }
    }
    return undefined;
  }
  const { ranges, seekerRanges, whenNeeded } = habitsOf(session);
  const [range, seekerRange] = await Promise.all([
    longest("range", ranges),
    longest("seekerRange", seekerRanges),
  ]);
  const stillAsk = questions(session, open);
  return { range, seekerRange, launch: true, damage: true, whenNeeded, stillAsk };
}
