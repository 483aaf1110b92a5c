/** Following a game's chain, a commit at a time. */

import { type DescMessage, fromBinary, type MessageShape } from "@bufbuild/protobuf";
import { sha256 } from "@noble/hashes/sha2.js";
import type { Event } from "#pb/events";
import type { ScenarioPackage } from "#pb/house_rules";
import { type CommitBody, CommitBodySchema, type Secrets, SecretsSchema } from "#pb/record";
import { sameBytes } from "../proof/bytes";
import { GENESIS, type Link, nextHash } from "../proof/chain";
import type { Line } from "./exports";
import { BadEvent, Unreadable } from "./findings";

export interface Opened {
  body: CommitBody;
  /** Each public event with its number. */
  events: [number, Event][];
  /** In the order of the body's `envelopeSeats`. Those that this copy lacks are undefined. */
  secrets: (Secrets | undefined)[];
}

export class History {
  /** The game's hash and its number of events after each number of commits, from none. */
  readonly heads = [{ hash: GENESIS, events: 0 }];
  readonly links: Link[] = [];
  hash = GENESIS;
  events = 0;
  lacksSecrets = false;
  erasures = 0;
  /** The package that its scenario comes from, unless that is built in. */
  package?: ScenarioPackage;
  /** The events of each commit whose last envelope is talk. */
  private readonly talk = new Map<number, { first: number; last: number }>();

  constructor(readonly gameId: string) {}

  get commits(): number {
    return this.links.length;
  }

  follow(line: Line): Opened {
    const link = {
      bodyDigest: sha256(line.body),
      envelopeDigests: line.envelopes.map((each) => each.digest),
    };
    if (!sameBytes(nextHash(this.hash, link), line.hash)) {
      throw this.bad(
        "its commit does not follow from the one before, so something here was changed, " +
          "dropped, added or moved",
      );
    }
    const body = this.decoded(CommitBodySchema, line.body, "its commit");
    const secrets = this.secretsIn(line, body);
    this.requirePlace(body);
    const events = body.events.map((each, place): [number, Event] => [
      body.firstEvent + place,
      each,
    ]);
    for (const [number, event] of events) this.note(number, event);
    this.noteEnvelopes(body, secrets);
    this.links.push(link);
    [this.hash, this.events] = [line.hash, this.events + events.length];
    this.heads.push({ hash: this.hash, events: this.events });
    return { body, events, secrets };
  }

  /** Of the event that would come next. */
  bad(cause: string): BadEvent {
    return new BadEvent(this.events + 1, cause);
  }

  private decoded<Schema extends DescMessage>(schema: Schema, bytes: Uint8Array, what: string) {
    try {
      return fromBinary(schema, bytes) as MessageShape<Schema>;
    } catch {
      throw this.bad(`${what} cannot be decoded`);
    }
  }

  private secretsIn({ envelopes }: Line, body: CommitBody): Opened["secrets"] {
    const areIntact = envelopes.every(
      ({ digest, contents }) => !contents.length || sameBytes(sha256(contents), digest),
    );
    if (!areIntact || envelopes.length !== body.envelopeSeats.length) {
      throw this.bad("an envelope of its commit was tampered with");
    }
    return envelopes.map(({ contents }) =>
      contents.length
        ? this.decoded(SecretsSchema, contents, "an envelope of its commit")
        : undefined,
    );
  }

  private requirePlace(body: CommitBody): void {
    if (body.gameId !== this.gameId) throw this.bad("its commit belongs to another game");
    if (body.number !== this.commits + 1 || body.firstEvent !== this.events + 1) {
      throw this.bad("its commit is numbered out of sequence");
    }
    if (!this.commits && body.events[0]?.kind.case !== "gameCreated") {
      throw this.bad("the record does not begin with the game's creation");
    }
    if (!body.events.length && !body.envelopeSeats.length) throw this.bad("its commit is empty");
  }

  private note(number: number, { kind }: Event): void {
    if (!kind.case) throw new Unreadable(`Event ${number} of this game needs a newer page.`);
    if (kind.case === "gameCreated" && number > 1) {
      throw new BadEvent(number, "the game was created already");
    }
    if (kind.case === "gameCreated") this.package = kind.value.package;
    if (kind.case === "talkErased") {
      const { commit, event } = kind.value;
      const said = this.talk.get(commit);
      if (!said || event < said.first || event > said.last) {
        throw new BadEvent(number, "it erases something that is not a message");
      }
      this.erasures++;
    }
  }

  private noteEnvelopes(body: CommitBody, secrets: Opened["secrets"]): void {
    const isTalk = body.command?.kind.case === "talk" && body.envelopeSeats.at(-1)?.startsWith(" ");
    if (isTalk) {
      const [first, last] = [body.firstEvent, body.firstEvent + body.events.length - 1];
      this.talk.set(body.number, { first, last });
    }
    this.lacksSecrets ||= (isTalk ? secrets.slice(0, -1) : secrets).includes(undefined);
  }
}
