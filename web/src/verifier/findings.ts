/** What goes into a check, and what comes out. All of it can be posted to or from a worker. */

export interface GivenFile {
  name: string;
  bytes: Uint8Array;
}

export interface Given {
  /** An exported game, heads and contradictions, in any order. */
  files: GivenFile[];
  /** The server's key, if the checker has one that they trust. */
  key: string;
}

/** docs/format.md defines these. */
export type Verdict = "sound" | "unsound" | "proved" | "unproved" | "refused";

export interface Findings {
  verdict: Verdict;
  /** One sentence, for a player. */
  headline: string;
  /** The first event at which something is wrong. */
  event?: number;
  problems?: string[];
  proved?: string[];
  signers?: string[];
  unchecked?: string[];
  standings?: [name: string, points: string][];
  /** Files that prove that the server signed two histories. */
  contradictions?: { name: string; text: string }[];
}

export type Progress = (fraction: number) => void;

/** The input cannot be checked. Its message is a whole sentence. */
export class Unreadable extends Error {}

/** The record is not sound. Its cause goes on from "Event 12:". */
export class BadEvent extends Error {
  constructor(
    readonly event: number,
    cause: string,
  ) {
    super(`Event ${event}: ${cause}.`);
  }
}
