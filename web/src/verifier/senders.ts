/** Who sent a game's commands, and what in their names they may not have sent. */

import { type Grant, Role } from "#pb/access";
import type { Event } from "#pb/events";
import type { CommitBody } from "#pb/record";
import { toHex } from "../proof/bytes";
import { folded } from "../proof/names";
import { spokenFor, tokenOf } from "../proof/seats";
import { count } from "./words";

const MOST_LISTED = 20;
const FIRST_RULES_WITH_SIGNATURES = 2;

/** Of one grant. */
class Account {
  /** Every key that it has had, with the event that added it. */
  readonly keys = new Map<string, number>();
  /** The first event of each such command. */
  readonly unsigned: number[] = [];
  /** The same, of those that somebody else sent for its seat. */
  readonly usurped: number[] = [];
  /** Whether a code from the operator gave it the host's place. */
  isNewHost = false;
  isRevoked = false;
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
  /** Lesser doubts. */
  newDevices: string[];
  unchecked: string[];
}

/** Grants are taken from events, and not from what a commit claims of its sender. */
export class Senders {
  private readonly accounts = new Map<number, Account>();
  private readonly operatorsCodes = new Set<number>();
  /** The events before this one are from a release in which nobody could sign. */
  signsFrom = Number.POSITIVE_INFINITY;

  /** Before its events. */
  noteSpeaker(body: CommitBody): void {
    const { actor, command } = body;
    if (command?.kind.case === "accept") {
      if (this.operatorsCodes.has(command.kind.value.invitation)) this.of(body).isNewHost = true;
      return;
    }
    const seat = spokenFor(body);
    for (const { grant, isRevoked, keys, usurped } of seat ? this.accounts.values() : []) {
      if (grant?.role !== Role.SEAT || grant.name !== seat || grant.lentBy || isRevoked) continue;
      // A recovery code can bring two tokens' grants together. Then only the key shows it.
      const isOwn =
        actor?.grant && (tokenOf(actor.grant) === tokenOf(grant) || keys.has(toHex(actor.key)));
      if (!isOwn && grant.id >= this.signsFrom) usurped.push(body.firstEvent);
    }
  }

  note(number: number, { kind }: Event): void {
    switch (kind.case) {
      case "gameCreated":
      case "rulesUpgraded":
        if (kind.value.rulesVersion < FIRST_RULES_WITH_SIGNATURES) break;
        this.signsFrom = Math.min(this.signsFrom, number);
        break;
      case "invitationIssued":
        if (kind.value.replaces) this.operatorsCodes.add(kind.value.id);
        break;
      case "accessRevoked":
        this.account(kind.value).isRevoked = true;
        break;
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
    return [...people.values()].map(([grant, accounts]) =>
      described(grant, accounts, this.signsFrom),
    );
  }

  private account(grant?: Grant): Account {
    const account = this.accounts.get(grant?.id ?? 0) ?? new Account(grant);
    this.accounts.set(grant?.id ?? 0, account);
    return account;
  }
}

function described({ name, role, agent }: Grant, accounts: Account[], signsFrom: number): Person {
  const sum = (of: "signed" | "sealed") => accounts.reduce((total, each) => total + each[of], 0);
  const [signed, sealed] = [sum("signed"), sum("sealed")];
  const unsigned = accounts.flatMap((each) => each.unsigned).sort((a, b) => a - b);
  const commands = signed + sealed + unsigned.length;
  const vouched = Math.max(...accounts.map((each) => each.vouched));
  const keys = new Map(accounts.flatMap((each) => [...each.keys]).sort((a, b) => b[1] - a[1]));
  const joined = accounts[0]?.grant?.id ?? 0;
  const added = [...keys.values()].filter((event) => event !== joined).reverse();
  const later = added.slice(joined < signsFrom ? 1 : 0);
  const avoidable = unsigned.filter((event) => event >= signsFrom);
  const usurped = accounts.flatMap((each) => each.usurped);
  const placed = accounts.flatMap((each) => (each.isNewHost && each.grant?.id) || []);

  const title = role === Role.SEAT ? "player" : (Role[role] ?? "stranger").toLowerCase();
  const text = [
    `${name} (${title}${agent && `, through ${agent}`}) signed ${signed} of ${count(commands, "command")}`,
    keys.size ? `, with ${count(keys.size, "device")}` : "",
    vouched ? `, and vouched for the history up to event ${vouched}.` : ".",
    sealed ? ` ${sealed} more cannot be checked in this copy.` : "",
  ].join("");
  const doubts = [
    keys.size && avoidable.length && `In ${name}'s name, but not signed: ${events(avoidable)}.`,
    usurped.length && `In ${name}'s name, but sent by somebody else: ${events(usurped)}.`,
  ].filter((each) => typeof each === "string");
  const newDevices = [
    placed.length && `A code from the operator gave ${name} the host's place: ${events(placed)}.`,
    later.length && `A new device began to sign in ${name}'s name: ${events(later)}.`,
  ].filter((each) => typeof each === "string");
  const unchecked = accounts
    .filter(({ copied }) => copied.last > vouched)
    .map(
      ({ copied }) =>
        `Whether events ${copied.first} to ${copied.last} are true to the sheet or the game that ` +
        `${name} signed for. They have signed nothing since seeing them.`,
    );
  return { signed, sealed, commands, text, doubts, newDevices, unchecked };
}

function events(numbers: number[]): string {
  const more = numbers.length - MOST_LISTED;
  const listed = numbers.slice(-MOST_LISTED).join(", ");
  return `event${numbers.length > 1 ? "s" : ""} ${listed}${more > 0 ? `, and ${more} earlier` : ""}`;
}
