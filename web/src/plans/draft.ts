/** A plan that is being written. The browser keeps it until it is sent or discarded. */

import { useReducer } from "preact/hooks";
import { recall, remember } from "../api/storage";
import { useSession } from "../game/session";

export interface PlanDraft {
  text: string;
  /** When it was last changed. */
  turn: number;
}

export function usePlanDraft(seat: string) {
  const session = useSession();
  const key = `plan.${session.id}.${seat}`;
  const [, redraw] = useReducer((times: number, _: null) => times + 1, 0);
  function read(): PlanDraft | undefined {
    const [, turn, text] = /^(\d+) (.*)$/s.exec(recall(key)) ?? [];
    return text === undefined ? undefined : { text, turn: Number(turn) };
  }
  function keep(text: string | undefined) {
    remember(key, text === undefined ? "" : `${session.state.game.clock?.turn ?? 0} ${text}`);
    redraw(null);
  }
  return {
    draft: read(),
    keep,
    /** Whatever was typed while it was on its way is still unsent. */
    noteSent: (text: string) => read()?.text === text && keep(undefined),
  };
}
