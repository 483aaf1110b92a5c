/** What has become of a seat's order or plan. It is worked out here alone, and never remembered. */

import type { Command } from "#pb/commands";
import { Question } from "#pb/prompts";
import type { Seat } from "#pb/seats";
import type { PromptView } from "#pb/views";
import type { Session } from "../game/session";

export type Stage = "unsent" | "draft" | "sending" | "in" | "answered";

export interface Delivery {
  stage: Stage;
  /** What counts as things stand, and why. Empty if that goes without saying. */
  told: string;
}

interface Facts {
  noun: "order" | "plan";
  seat?: Seat;
  /** The prompt that it answers. A plan can be filed without one. */
  asked?: PromptView;
  /** Whether the server holds one that the player sent. */
  isHeld: boolean;
  /** Whether what is shown is the player's own work, and is not what the server holds. */
  isChanged: boolean;
  /** Whether what is shown is in the outbox. */
  isOnItsWay: boolean;
}

export function deliveryOf({ noun, seat, asked, isHeld, isChanged, isOnItsWay }: Facts): Delivery {
  if (isOnItsWay) return { stage: "sending", told: `Your ${noun} is on its way.` };
  const excuse = asked && excuseOf(asked, seat);
  const fallback = fallbackOf(noun, asked, isHeld);
  if (isChanged) {
    const counts = isHeld
      ? `Changed, and not sent. The ${noun} that you sent before still counts.`
      : excuse
        ? `Not sent. ${excuse}, so ${fallback} unless you send this.`
        : "Not sent yet.";
    return { stage: "draft", told: counts };
  }
  if (excuse) return { stage: "answered", told: `Answered for you. ${excuse}, so ${fallback}.` };
  if (asked?.prompt?.answered) {
    // An empty order may be a pass that has since stopped, or an earlier holder's of the seat.
    return asked.sealed?.kind.case
      ? { stage: "in", told: `Your ${noun} is in. You can still change it.` }
      : { stage: "answered", told: `Answered: ${fallback}. You can still change it.` };
  }
  if (!asked) return { stage: isHeld ? "in" : "unsent", told: "" };
  const missed = seat?.missed ? "You missed the last deadline, and it was answered for you." : "";
  return { stage: "unsent", told: missed };
}

/** Why a prompt counts as answered, if that is not the player's doing. A pass seals an empty order. */
function excuseOf({ prompt, sealed }: PromptView, seat: Seat | undefined): string {
  if (!prompt?.answered || sealed?.kind.case || sealed?.filePlan || sealed?.passUntil) return "";
  if (seat?.passing) return "You are passing";
  if (seat?.leaving) return "You are leaving";
  if (sealed) return "";
  return seat?.away ? "You are away" : "Play is not waiting for you this time";
}

function fallbackOf(noun: Facts["noun"], asked: PromptView | undefined, isHeld: boolean): string {
  if (noun === "plan") return isHeld ? "your plan stands as it is" : "your ships have no plan";
  if (asked?.prompt?.question === Question.FIRE && !asked.plan?.text) return "nothing fires";
  return asked?.plan?.text ? "your plan or the default counts" : "the default counts";
}

/** A seat's commands that the game does not show yet, oldest first. */
export function onTheirWay(session: Session, seat: string | undefined): Command["kind"][] {
  return session.unshown.flatMap((each) => (each.seat === seat && each.command?.kind) || []);
}

export function DeliveryNote({ stage, told }: Delivery) {
  return (
    <p class={`delivery ${stage}`} role="status">
      {told}
    </p>
  );
}
