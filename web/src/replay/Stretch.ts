import type { CallOptions } from "@connectrpc/connect";
import type { Entry } from "#pb/views";
import { allEvents } from "../api/clients";

const MOST_KEPT = 800;

/** An unbroken part of a game's history, which moves with the replay and fetches what it lacks. */
export class Stretch {
  private entries: readonly Entry[] = [];

  constructor(private readonly gameId: string) {}

  /** The events after one number, up to another. */
  async read(after: number, until: number, options: CallOptions): Promise<Entry[]> {
    const kept = this.entries;
    const [start, end] = [(kept[0]?.number ?? 1) - 1, kept.at(-1)?.number ?? 0];
    const parts =
      until < start || after > end
        ? [this.fetch(after, until, options)]
        : [this.fetch(after, start, options), kept, this.fetch(end, until, options)];
    const isNear = ({ number }: Entry) => number > until - MOST_KEPT && number <= after + MOST_KEPT;
    this.entries = (await Promise.all(parts)).flat().filter(isNear);
    return this.entries.filter(({ number }) => number > after && number <= until);
  }

  private async fetch(after: number, until: number, options: CallOptions): Promise<Entry[]> {
    if (after >= until) return [];
    return allEvents({ gameId: this.gameId, after, until }, options);
  }
}
