import { type Pass, Question } from "#pb/prompts";
import type { BoardView, Entry } from "#pb/views";
import { useSession } from "../game/session";
import { clockTold, listed, shortened } from "../game/words";
import { passOf } from "./passing";
import { useNoChoice } from "./useNoChoice";

const DEEDS: Record<Question, string> = {
  [Question.UNSPECIFIED]: "decide",
  [Question.ENERGY]: "allocate energy",
  [Question.MOVE]: "steer",
  [Question.TAC]: "turn in place",
  [Question.ACTIVITY]: "launch or announce",
  [Question.FIRE]: "choose fire",
  [Question.TRACTOR]: "bid for tractors",
  [Question.READY]: "ready a new ship",
  [Question.REDRAW]: "demand any redraws",
  [Question.ENTRY]: "choose where to enter",
  [Question.PLOT]: "write orders",
  [Question.FLIGHT]: "move fighters",
  [Question.MISSILES]: "aim salvos",
  [Question.SORTIES]: "choose fighter attacks",
  [Question.DEFENCE]: "assign point defence",
  [Question.BROADSIDE]: "fire a ship",
  [Question.BOARDING]: "send boarders",
  [Question.REPAIRS]: "assign repairs",
  [Question.PLAN]: "write a plan",
};

const MOST_NAMES = 3;
/** In letters. With its other words, it makes two lines on a phone. */
const LONGEST_CAUSE = 64;
export const LONGEST_NAME = 14;

/** Who the game waits for and to do what, and how the seat's pass stands. */
export function Waiting({ view, seat }: { view: BoardView; seat?: string }) {
  const session = useSession();
  const due = view.prompts.flatMap(({ prompt }) => (prompt && !prompt.answered ? [prompt] : []));
  const mine = due.find((prompt) => prompt.seat === seat);
  const others = few(due.filter((prompt) => prompt !== mine).map((prompt) => prompt.seat));
  const deed = DEEDS[due[0]?.question ?? Question.UNSPECIFIED] ?? "decide";
  const isOnlySeat = session.seats.value.length === 1 && session.seats.value[0] === seat;
  const pass = passOf(session, seat ?? "");
  const ending = pass ? "" : wokenBy(session.recent.value, seat);
  const isGoingOn = useNoChoice(view.prompts.find((each) => mine && each.prompt === mine));
  const note =
    (isGoingOn && "Nothing to decide. Going on in a moment…") ||
    (mine && pass?.stop?.cause && `Stopped: ${briefly(pass.stop.cause)}`) ||
    (pass && passTold(pass)) ||
    (ending && `Pass over: ${ending}`) ||
    (mine && others && `Also waiting for ${others}`);
  return (
    <p class="waiting" role="status">
      {mine ? (
        <span>
          <strong>{isOnlySeat ? "Your move" : shortened(mine.seat, LONGEST_NAME)}:</strong> {deed}
        </span>
      ) : (
        <span>
          Waiting for <strong>{others}</strong> to {deed}
        </span>
      )}
      {note && <small>{note}</small>}
    </p>
  );
}

/** The first cause, as many others as fit, and a count of the rest. */
function briefly(cause: string): string {
  const causes = cause.split("; ");
  const shown = causes.filter(
    (_, place) => !place || causes.slice(0, place + 1).join("; ").length <= LONGEST_CAUSE,
  );
  const more = causes.length - shown.length;
  return shown.join("; ") + (more ? `, and ${more} more` : "");
}

function few(seats: string[]): string {
  const names = seats.map((name) => shortened(name, LONGEST_NAME));
  const shown = names.slice(0, MOST_NAMES - 1);
  return listed(
    names.length > MOST_NAMES ? [...shown, `${names.length - shown.length} others`] : names,
  );
}

function passTold(pass: Pass): string {
  const sooner = [
    pass.range !== undefined && `range ${pass.range}`,
    pass.seekerRange !== undefined && `a seeker at ${pass.seekerRange}`,
    pass.launch && "a launch",
    pass.damage && "a hit",
    pass.whenNeeded && "you are needed",
  ].filter((each) => each !== false);
  const time = clockTold(pass.until)
    .toLowerCase()
    .replace(/, impulse 1$/, "");
  return `Passing until ${listed([time, ...sooner], "or")}`;
}

/** Why a seat's pass ended, until the seat next answers or passes. */
function wokenBy(recent: readonly Entry[], seat: string | undefined): string {
  const secrets = recent.flatMap((entry) => entry.secrets).filter((each) => each.seat === seat);
  const last = secrets.findLast(({ kind }) => ["woken", "order-given", "pass-set"].includes(kind));
  const kind = last?.event?.kind;
  return kind?.case === "woken" && !kind.value.goesOn ? kind.value.cause : "";
}
