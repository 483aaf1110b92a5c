import { useEffect, useState } from "preact/hooks";
import { Role } from "#pb/access";
import type { BoardView } from "#pb/views";
import { keep, kept } from "../api/kept";
import { useSession } from "../game/session";

interface Seating {
  /** The seats that this browser may give orders for. */
  choices: string[];
  /** None for a spectator, or for a referee who is only watching. */
  seat?: string;
  choose(seat: string | undefined): void;
}

interface Chosen {
  seat?: string;
  /** The prompts that were due then. */
  moment: string;
}

/**
 * Whoever holds several seats is moved on to the next that must answer. A referee stays in
 * another's seat until they leave it. A seat of one's own is also the one that talks and disputes.
 */
export function useSeating(view: BoardView): Seating {
  const session = useSession();
  const key = `play-for.${session.id}`;
  // Not `useKept`, since two windows may play for two seats.
  const [chosen, setChosen] = useState(() => kept<Chosen>(key));
  const seated = view.seats.filter((each) => !each.left).map((each) => each.name);
  const own = seated.filter((name) => session.seats.value.includes(name));
  const choices = session.holds(Role.REFEREE) ? seated : own;
  const mine = view.prompts.flatMap(({ prompt }) =>
    prompt && own.includes(prompt.seat) ? [prompt] : [],
  );
  const due = mine.filter((prompt) => !prompt.answered);
  const moment = JSON.stringify(due.map((prompt) => [prompt.id, prompt.seat]));
  const last = choices.find((name) => name === chosen?.seat);
  const holds = last !== undefined && (!own.includes(last) || chosen?.moment === moment);
  const seat = holds ? last : (due[0]?.seat ?? last ?? mine[0]?.seat ?? own[0]);
  useEffect(() => {
    if (seat !== undefined && own.includes(seat)) session.chosenSeat.value = seat;
  }, [seat]);
  function choose(seat: string | undefined) {
    keep(key, { seat, moment });
    setChosen({ seat, moment });
  }
  return { choices, seat, choose };
}
