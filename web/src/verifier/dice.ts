/** Checking every roll and shuffle against the seed that was promised before it. */

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import type { Lots, Roll } from "#pb/dice";
import type { Event } from "#pb/events";
import { fromHex, toHex, utf8 } from "../proof/bytes";
import { BadEvent } from "./findings";
import type { Opened } from "./history";

const SEED_BYTES = 32;
const MOST_DICE = 20;
const MOST_SIDES = 10_000;

export class DiceCheck {
  checked = 0;
  /** Secret shuffles whose results this copy lacks. */
  private withheld = 0;
  /** Rolls wait for their seed, which most copies give only at the end. */
  private readonly waiting: [event: number, roll: Roll][] = [];
  private commitment = "";
  private seed?: Uint8Array;
  private pool = "";
  private rolls = 0;

  get unchecked(): number {
    return this.waiting.length + this.withheld;
  }

  follow({ body, events, secrets }: Opened): void {
    const servers = secrets[body.envelopeSeats.indexOf("")]?.events;
    const shuffles = servers?.flatMap((each) => each.rolls);
    for (const [number, event] of events) {
      this.prepare(number, event);
      for (const roll of event.rolls) this.note(number, roll, shuffles);
      this.conclude(number, event);
      for (const { kind, after } of servers ?? []) {
        if (kind.case === "seedChosen" && after === number) this.reveal(number, kind.value.seed);
      }
    }
    if (shuffles?.length) throw unannounced(body.firstEvent);
    this.settle();
  }

  private prepare(number: number, { kind, rolls }: Event): void {
    if (kind.case === "gameCreated") this.commitment = kind.value.diceCommitment;
    const needsDice =
      rolls.length || ["entropyAdded", "lotsDrawn", "diceChanged"].includes(kind.case ?? "");
    if (kind.case === "diceFetched" ? this.commitment : needsDice && !this.commitment) {
      throw new BadEvent(number, "a game gets its dice once, and before it uses them");
    }
    if (kind.case === "entropyAdded") {
      if (this.rolls || rolls.length) {
        throw new BadEvent(number, "it stirs the dice after they were first rolled");
      }
      this.pool = toHex(sha256(utf8(this.pool + kind.value.entropy)));
    }
    if (kind.case === "lotsDrawn" && !followsItsShuffle(kind.value, rolls)) {
      throw new BadEvent(number, "what it draws is not what its shuffle gives");
    }
  }

  /** `shuffles` are the commit's secret ones that are still to come, if this copy has them. */
  private note(number: number, announced: Roll, shuffles?: Roll[]): void {
    if (announced.number !== ++this.rolls) {
      throw new BadEvent(
        number,
        `it has roll ${announced.number}, where roll ${this.rolls} is due`,
      );
    }
    const isSecret = announced.shuffle && !announced.faces.length;
    if (isSecret && !shuffles) {
      this.withheld++;
      return;
    }
    const roll = isSecret ? shuffles?.shift() : announced;
    if (roll?.number !== announced.number || roll.sides !== announced.sides)
      throw unannounced(number);
    const most = announced.shuffle ? MOST_SIDES : MOST_DICE;
    if (
      !roll.faces.length ||
      roll.faces.length > most ||
      roll.sides < 1 ||
      roll.sides > MOST_SIDES
    ) {
      throw new BadEvent(number, `roll ${roll.number} is of impossible dice`);
    }
    this.waiting.push([number, { ...announced, faces: roll.faces }]);
  }

  private conclude(number: number, { kind }: Event): void {
    if ((kind.case === "gameEnded" && this.commitment) || kind.case === "diceChanged") {
      this.reveal(number, kind.value.seed);
      this.settle();
    }
    if (kind.case === "diceFetched" || kind.case === "diceChanged") {
      [this.commitment, this.seed] = [kind.value.commitment, undefined];
    }
    if (kind.case === "gameReopened") {
      [this.commitment, this.seed, this.pool, this.rolls] = ["", undefined, "", 0];
    }
  }

  private reveal(number: number, written: string): void {
    this.seed = fromHex(written);
    if (this.seed.length !== SEED_BYTES || toHex(sha256(this.seed)) !== this.commitment) {
      throw new BadEvent(number, "the seed of the dice is not the one that was promised");
    }
  }

  private settle(): void {
    const { seed, pool } = this;
    if (!seed) return;
    for (const [event, roll] of this.waiting.splice(0)) {
      const digest = (suffix: string) =>
        toHex(hmac(sha256, seed, utf8(`${pool}:${roll.number}${suffix}`)));
      const fair = roll.shuffle ? shuffled(roll, digest) : thrown(roll, digest(""));
      if (fair.join() !== roll.faces.join()) {
        const [shown, due] = [roll.faces, fair].map((faces) => faces.slice(0, 9).join(", "));
        throw new BadEvent(event, `roll ${roll.number} shows ${shown}, and the seed gives ${due}`);
      }
      this.checked++;
    }
  }
}

function thrown({ faces, sides }: Roll, digest: string): number[] {
  const [value, base] = [BigInt(`0x${digest}`), BigInt(sides)];
  return faces.map((_, place) => Number((value / base ** BigInt(place)) % base) + 1);
}

function shuffled({ sides }: Roll, digest: (suffix: string) => string): number[] {
  return Array.from({ length: sides }, (_, place) => ({
    thing: place + 1,
    by: digest(`:${place + 1}`),
  }))
    .sort((a, b) => (a.by < b.by ? -1 : 1))
    .map(({ thing }) => thing);
}

function followsItsShuffle({ choices, count, drawn }: Lots, [roll, ...others]: Roll[]): boolean {
  if (!roll?.shuffle || others.length || roll.sides !== choices.length) return false;
  const order = [...roll.faces].sort((a, b) => a - b);
  const due = roll.faces.slice(0, count).map((place) => choices[place - 1]);
  return (
    order.length === roll.sides &&
    order.every((thing, place) => thing === place + 1) &&
    JSON.stringify(due) === JSON.stringify(drawn)
  );
}

function unannounced(number: number): BadEvent {
  return new BadEvent(number, "its secret shuffles are not those announced");
}
