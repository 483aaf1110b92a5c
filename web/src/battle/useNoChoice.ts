import { useEffect, useState } from "preact/hooks";
import { Question } from "#pb/prompts";
import type { PromptView } from "#pb/views";
import { useSession } from "../game/session";
import { goesBy } from "../thrust/routine";
import { passOf, stopsWhenNeeded } from "./passing";

const FIRST_PAUSES_MS = [2500, 4000, 6000];
const LONGEST_PAUSE_MS = 15_000;
const MOST_PAUSES = 20;

/** How long this player has lately taken over real choices. */
let pauses = FIRST_PAUSES_MS;

function likelyPause(): number {
  return (pauses[Math.floor(Math.random() * pauses.length)] ?? 0) * (0.8 + 0.4 * Math.random());
}

/**
 * Answers an open prompt that leaves no choice, or that a pass stopped at only to keep a secret, and
 * says whether it is about to. Other people see when it does, so it takes as long as the player
 * might have. A touch or a key stops it.
 */
export function useNoChoice(asked: PromptView | undefined): boolean {
  const session = useSession();
  const { id, seat = "", question = Question.UNSPECIFIED } = asked?.prompt ?? {};
  const moment = `${id} ${seat}`;
  const [held, hold] = useState("");
  const pass = passOf(session, seat);
  // The player's own order would begin a pass, and everybody could see that this one did not.
  const wouldDiffer = !pass && stopsWhenNeeded(session, seat);
  const isOwn = session.seats.value.includes(seat);
  const isNeedless =
    question === Question.ACTIVITY && !!pass?.stop?.needless && !pass.stillAsk.includes(question);
  const isIdle = !!asked && (asked.noChoice || isNeedless || goesBy(session, asked));
  const isGoingOn = isIdle && isOwn && !wouldDiffer && held !== moment;

  useEffect(() => {
    if (!asked || isIdle) return;
    const began = Date.now();
    return () => {
      const taken = Date.now() - began;
      if (taken < LONGEST_PAUSE_MS) pauses = [...pauses, taken].slice(-MOST_PAUSES);
    };
  }, [moment]);

  useEffect(() => {
    if (!isGoingOn) return;
    const stop = () => hold(moment);
    const send = () =>
      session.send({ kind: { case: "order", value: { prompt: id } } }, seat).catch(stop);
    const isBot = (name: string) =>
      session.state.access.grants.some((x) => x.name === name && x.bot);
    const isAlone = session.state.board?.seats.every(
      (each) => each.name === seat || isBot(each.name),
    );
    const timer = setTimeout(send, isAlone ? 0 : likelyPause());
    const listening = new AbortController();
    for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, stop, listening);
    return () => {
      clearTimeout(timer);
      listening.abort();
    };
  }, [moment, isGoingOn]);
  return isGoingOn;
}
