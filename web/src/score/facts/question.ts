import type { ComponentChildren } from "preact";
import type { Ship } from "#pb/scorecard";

/** What a form has to choose from. */
export interface Roster {
  players: readonly string[];
  ships: readonly Ship[];
  /** The one player for whom the visitor may report, if they may not for everybody. */
  seat?: string;
}

export interface Asking<M> {
  value: M;
  set: (change: Partial<M>) => void;
  roster: Roster;
}

/** One part of the form for a happening, whose message has at least the fields of M. */
export interface Question<M> {
  Input: (props: Asking<M>) => ComponentChildren;
  /** What is still to be filled in, as an instruction. */
  missing?: (value: M) => string | false;
  /** Whether it is seldom needed, and so folded away. */
  rare?: boolean;
}

export function rarely<M>(question: Question<M>): Question<M> {
  return { ...question, rare: true };
}
