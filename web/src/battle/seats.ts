import { useState } from "preact/hooks";
import { Role } from "#pb/access";
import type { BoardView } from "#pb/views";
import { useSession } from "../game/session";

interface Seating {
  /** The seats that this browser may give orders for. */
  choices: string[];
  /** None for a spectator, or for a referee who is only watching. */
  seat?: string;
  choose(seat: string | undefined): void;
}

/**
 * Whoever holds several seats is moved on to the next that must answer. A referee stays in
 * another's seat until they leave it.
 */
export function useSeating(view: BoardView): Seating {
  const session = useSession();
  const [chosen, setChosen] = useState<{ seat?: string; moment: string }>();
  const seated = view.seats.filter((each) => !each.left).map((each) => each.name);
  const own = seated.filter((name) => session.seats.value.includes(name));
  const choices = session.holds(Role.REFEREE) ? seated : own;
  const mine = view.prompts.flatMap(({ prompt }) =>
    prompt && own.includes(prompt.seat) ? [prompt] : [],
  );
  const due = mine.filter((prompt) => !prompt.answered);
  const moment = JSON.stringify(due.map((prompt) => [prompt.id, prompt.seat]));
  const kept = choices.find((name) => name === chosen?.seat);
  const holds = kept !== undefined && (!own.includes(kept) || chosen?.moment === moment);
  const seat = holds ? kept : (due[0]?.seat ?? kept ?? mine[0]?.seat ?? own[0]);
  return { choices, seat, choose: (seat) => setChosen({ seat, moment }) };
}
