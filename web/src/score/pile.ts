/** The ships that a table has yet to draw, one to a line. This browser keeps them. */

import { recall, remember } from "../api/storage";
import { useSession } from "../game/session";
import { withoutAt } from "../lists";
import type { Sequel } from "../outbox/outbox";
import { drawLots, drawnIn } from "./lots";

const PURPOSE = "a ship";

const keyOf = (gameId: string) => `pile.${gameId}`;

export function usePile() {
  const session = useSession();
  const text = recall(keyOf(session.id));
  const names = text.split("\n").flatMap((line) => line.trim() || []);
  return {
    text,
    write: (typed: string) => remember(keyOf(session.id), typed),
    isEmpty: !names.length,
    draw: () => drawLots(session, PURPOSE, names, 1),
  };
}

export const takeFromPile: Sequel = ({ gameId, command }, { receipt }) => {
  if (command?.kind.case !== "drawLots" || command.kind.value.purpose !== PURPOSE) return;
  const { choices } = command.kind.value;
  const place = choices.indexOf(drawnIn(receipt)[0] ?? "");
  remember(keyOf(gameId), withoutAt(choices, place).join("\n"));
};
