/** Adding up the awards, exactly. Whether the rules give each one is for `starledger verify`. */

import type { Outcome } from "#pb/scorecard";
import { BadEvent } from "./findings";
import type { Opened } from "./history";

const PLACES = 20;
const POINTS = new RegExp(`^(-?\\d{1,20})(?:\\.(\\d{1,${PLACES}}))?$`);

export class Totals {
  awards = 0;
  /** Whether the fewest points win. */
  fewest = false;
  /** The last event that put other rules in force, if any. */
  rulesChanged = 0;
  private readonly players = new Set<string>();
  /** In units of the last decimal place. */
  private readonly sums = new Map<string, bigint>();

  follow({ events }: Opened): void {
    for (const [number, { kind }] of events) {
      if (kind.case === "gameCreated" || kind.case === "rulesChanged") {
        this.fewest = !!kind.value.victory?.fewest;
      }
      if (kind.case === "rulesChanged") this.rulesChanged = number;
      if (kind.case === "rescored") this.players.clear();
      if (kind.case === "rescored" || kind.case === "factRecorded") this.seat(kind.value.outcome);
      if (kind.case === "pointsAwarded") this.award(number, kind.value.player, kind.value.points);
    }
  }

  /** Best first. */
  standings(): [name: string, points: string][] {
    const total = (name: string) => this.sums.get(name) ?? 0n;
    return [...this.players]
      .sort((a, b) => Number(total(b) - total(a)) * (this.fewest ? -1 : 1))
      .map((name) => [name, written(total(name))]);
  }

  private seat(outcome?: Outcome): void {
    for (const { name } of outcome?.players ?? []) this.players.add(name);
  }

  private award(number: number, player: string, points: string): void {
    const [, whole, fraction = ""] = POINTS.exec(points) ?? [];
    if (!whole) throw new BadEvent(number, "its points are not a number");
    const units = BigInt(whole + fraction.padEnd(PLACES, "0"));
    this.sums.set(player, (this.sums.get(player) ?? 0n) + units);
    this.awards++;
  }
}

/** The shortest exact form, such as "25" or "-4.25". */
function written(units: bigint): string {
  const digits = `${units < 0n ? -units : units}`.padStart(PLACES + 1, "0");
  const decimal = `${digits.slice(0, -PLACES)}.${digits.slice(-PLACES)}`.replace(/\.?0*$/, "");
  return units < 0n ? `-${decimal}` : decimal;
}
