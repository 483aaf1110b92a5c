/** Reading the lines of an exported game. No change to one passes unseen. */

import { create } from "@bufbuild/protobuf";
import { type KeyHandover, KeyHandoverSchema, type SignedHead, SignedHeadSchema } from "#pb/record";
import { fromHex } from "../proof/bytes";
import { HASH_BYTES } from "../proof/chain";
import { Unreadable } from "./findings";

const NEWEST = 2;

export interface Line {
  hash: Uint8Array;
  body: Uint8Array;
  envelopes: { digest: Uint8Array; contents: Uint8Array }[];
}

export interface Ending {
  signed: SignedHead;
  standings: Map<string, string>;
  standingsSignature: string;
  handovers: KeyHandover[];
}

/** The file is an export, but cannot be read past this point. */
export class Damaged extends Error {}

export class ExportReader {
  readonly gameId: string;
  private readonly version: number;
  private readonly lines: string[];
  private place = 0;

  constructor(text: string) {
    this.lines = text.split(/\r*\n|\r/);
    const { format, version, game } = headerIn(this.lines[0] ?? "");
    if (typeof version === "number" && version > NEWEST) {
      throw new Unreadable(`This file is in export format ${version}, which needs a newer page.`);
    }
    const isKnown = format === "starledger-game" && (version === 1 || version === 2);
    if (!isKnown || typeof game !== "string" || !/^[a-z0-9]{1,32}$/.test(game)) {
      throw new Unreadable("The first line of this export is damaged.");
    }
    [this.gameId, this.version] = [game, version];
  }

  get fractionRead(): number {
    return this.place / this.lines.length;
  }

  /** Gives each commit to `take`, and returns what the last line says. */
  read(take: (commit: Line) => void): Ending {
    while (++this.place < this.lines.length) {
      const line = this.lines[this.place];
      if (!line?.trim()) continue;
      const content = this.parsed(line);
      if ("body" in content) take(content);
      else if (this.lines.slice(this.place + 1).some((each) => each.trim())) {
        throw new Damaged("the file goes on after its head");
      } else return content;
    }
    throw new Damaged("the file is cut short, for it does not end in its head");
  }

  private parsed(line: string): Line | Ending {
    try {
      const json = JSON.parse(line);
      return "head" in json ? this.endingIn(json) : commitIn(json);
    } catch {
      const fault = this.place + 1 < this.lines.length ? "is damaged" : "is cut short";
      throw new Damaged(`line ${this.place + 1} of the file ${fault}`);
    }
  }

  private endingIn(json: unknown): Ending {
    const newer = this.version > 1 ? (["standings_signature", "handovers"] as const) : [];
    const last = only(
      json,
      "head",
      "imported_commits",
      "public_key",
      "signature",
      "standings",
      ...newer,
    );
    const { commits, events, hash } = only(last.head, "commits", "events", "hash");
    const signed = create(SignedHeadSchema, {
      head: {
        gameId: this.gameId,
        commits: whole(commits),
        events: whole(events),
        hash: text(hash),
      },
      importedCommits: whole(last.imported_commits),
      publicKey: text(last.public_key),
      signature: text(last.signature),
    });
    const standings = Object.entries(last.standings as object);
    return {
      signed,
      standings: new Map(standings.map(([name, points]) => [name, text(points)])),
      standingsSignature: newer.length ? text(last.standings_signature) : "",
      handovers: newer.length ? (last.handovers as unknown[]).map(handoverIn) : [],
    };
  }
}

function headerIn(line: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(line) };
  } catch {
    return {};
  }
}

function commitIn(json: object): Line {
  const hasEnvelopes = "envelopes" in json;
  const line = only(json, "hash", "body", ...(hasEnvelopes ? (["envelopes"] as const) : []));
  const envelopes = (hasEnvelopes ? (line.envelopes as unknown[]) : []).map((each) => {
    const { digest, contents } = only(each, "digest", "contents");
    return { digest: hashIn(digest), contents: base64(contents) };
  });
  expect(!hasEnvelopes || envelopes.length > 0);
  return { hash: hashIn(line.hash), body: base64(line.body), envelopes };
}

function handoverIn(json: unknown): KeyHandover {
  const each = only(json, "old_key", "new_key", "game_id", "signature");
  return create(KeyHandoverSchema, {
    oldKey: text(each.old_key),
    newKey: text(each.new_key),
    gameId: text(each.game_id),
    signature: text(each.signature),
  });
}

function expect(isSo: boolean): asserts isSo {
  if (!isSo) throw new TypeError();
}

function only<Name extends string>(json: unknown, ...names: Name[]): Record<Name, unknown> {
  const found = Object.keys(json as object);
  expect(found.length === names.length && names.every((name) => found.includes(name)));
  return json as Record<Name, unknown>;
}

function text(json: unknown): string {
  expect(typeof json === "string");
  return json;
}

function whole(json: unknown): number {
  expect(typeof json === "number" && (json | 0) === json);
  return json;
}

function hashIn(json: unknown): Uint8Array {
  const hash = fromHex(text(json));
  expect(hash.length === HASH_BYTES);
  return hash;
}

function base64(json: unknown): Uint8Array {
  const letters = atob(text(json));
  expect(btoa(letters) === json);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = letters.charCodeAt(place);
  return bytes;
}
