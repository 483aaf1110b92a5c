/** Who sent a game's commands, and what in their names they may not have sent. */

import { type Grant, Role } from "#pb/access";
import type { Event } from "#pb/events";
import type { CommitBody } from "#pb/record";
import { toHex } from "../proof/bytes";
import { folded } from "../proof/names";
import { count } from "./words";

const MOST_LISTED = 20;

/** Of one grant. */
class Account {
  /** Every key that it has had, with the event that added it. */
  readonly keys = new Map<string, number>();
  /** The first event of each such command. */
  readonly unsigned: number[] = [];
  signed = 0;
  /** Commands whose signatures are in envelopes that this copy lacks. */
  sealed = 0;
  /** The last event that a signature was made after. */
  vouched = 0;
  /** The events that signed sheets or a signed fork entered. */
  copied = { first: 0, last: 0 };

  constructor(public grant?: Grant) {}

  noteCopied(first: number, last: number): void {
    this.copied = { first: this.vouched < this.copied.last ? this.copied.first : first, last };
  }
}

export interface Person {
  signed: number;
  sealed: number;
  commands: number;
  text: string;
  doubts: string[];
  unchecked: string[];
}

/** Grants are taken from events, and not from what a commit claims of its sender. */
export class Senders {
  private readonly accounts = new Map<number, Account>();

  note(number: number, { kind }: Event): void {
    switch (kind.case) {
      case "accessGranted":
      case "accessRecovered":
      case "deviceAdded": {
        const { keys } = this.account(kind.value);
        for (const key of kind.value.keys.map(toHex)) keys.set(key, keys.get(key) ?? number);
        break;
      }
      case "playerRenamed":
        for (const each of this.accounts.values()) {
          if (each.grant?.role !== Role.SEAT || each.grant.name !== kind.value.player) continue;
          each.grant = { ...each.grant, name: kind.value.to };
        }
    }
  }

  of(body: CommitBody): Account {
    return this.account(body.actor?.grant);
  }

  /** One name's grants are taken together, or a forger would only have to make another. */
  people(): Person[] {
    const people = new Map<string, [Grant, Account[]]>();
    for (const account of this.accounts.values()) {
      const { grant } = account;
      if (!grant?.id || grant.bot || grant.role === Role.SPECTATOR) continue;
      const who = JSON.stringify([grant.role, folded(grant.name), grant.agent]);
      people.set(who, [grant, [...(people.get(who)?.[1] ?? []), account]]);
    }
    return [...people.values()].map(([grant, accounts]) => described(grant, accounts));
  }

  private account(grant?: Grant): Account {
    const account = this.accounts.get(grant?.id ?? 0) ?? new Account(grant);
    this.accounts.set(grant?.id ?? 0, account);
    return account;
  }
}

function described({ name, role, agent }: Grant, accounts: Account[]): Person {
  const sum = (of: "signed" | "sealed") => accounts.reduce((total, each) => total + each[of], 0);
  const [signed, sealed] = [sum("signed"), sum("sealed")];
  const unsigned = accounts.flatMap((each) => each.unsigned).sort((a, b) => a - b);
  const commands = signed + sealed + unsigned.length;
  const vouched = Math.max(...accounts.map((each) => each.vouched));
  const keys = new Map(accounts.flatMap((each) => [...each.keys]).sort((a, b) => b[1] - a[1]));
  const later = [...keys.values()].filter((event) => event !== accounts[0]?.grant?.id).reverse();

  const title = role === Role.SEAT ? "player" : (Role[role] ?? "stranger").toLowerCase();
  const text = [
    `${name} (${title}${agent && `, through ${agent}`}) signed ${signed} of ${count(commands, "command")}`,
    keys.size ? `, with ${count(keys.size, "device")}` : "",
    vouched ? `, and vouched for the history up to event ${vouched}.` : ".",
    sealed ? ` ${sealed} more cannot be checked in this copy.` : "",
  ].join("");
  const doubts = [
    keys.size && unsigned.length && `In ${name}'s name, but not signed: ${events(unsigned)}.`,
    later.length && `A new device began to sign in ${name}'s name: ${events(later)}.`,
  ].filter((each) => typeof each === "string");
  const unchecked = accounts
    .filter(({ copied }) => copied.last > vouched)
    .map(
      ({ copied }) =>
        `Whether events ${copied.first} to ${copied.last} are true to the sheet or the game that ` +
        `${name} signed for. They have signed nothing since seeing them.`,
    );
  return { signed, sealed, commands, text, doubts, unchecked };
}

function events(numbers: number[]): string {
  const more = numbers.length - MOST_LISTED;
  const listed = numbers.slice(-MOST_LISTED).join(", ");
  return `event${numbers.length > 1 ? "s" : ""} ${listed}${more > 0 ? `, and ${more} earlier` : ""}`;
}
