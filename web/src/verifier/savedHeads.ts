/** Holding a record to the heads and the key that somebody kept. */

import { create, toJsonString } from "@bufbuild/protobuf";
import { type Contradiction, ContradictionSchema } from "#pb/audit_service";
import type { Head, SignedHead } from "#pb/record";
import { toHex } from "../proof/bytes";
import { flawIn } from "../proof/contradictions";
import { successors } from "../proof/heads";
import type { Ending } from "./exports";
import { BadEvent, type Findings } from "./findings";
import type { History } from "./history";

const NO_HEAD = { commits: 0, events: 0 };

export class SavedHeads {
  /** The latest that the record passes through. */
  readonly anchor: Pick<Head, "commits" | "events">;
  private readonly missed: Head[];
  /** The latest before any that it misses. A device goes on keeping heads after a loss. */
  private readonly agreed: Pick<Head, "commits" | "events">;

  constructor(
    private readonly saved: SignedHead[],
    private readonly history: History,
  ) {
    const heads = saved.flatMap((each) => each.head ?? []).sort((a, b) => a.commits - b.commits);
    const isMet = ({ commits, events, hash }: Head) => {
      const found = history.heads[commits];
      return found?.events === events && toHex(found.hash) === hash;
    };
    this.anchor = heads.findLast(isMet) ?? NO_HEAD;
    this.missed = heads.filter((each) => !isMet(each));
    const parting = this.missed[0]?.commits ?? 0;
    this.agreed = heads.findLast((each) => each.commits < parting && isMet(each)) ?? NO_HEAD;
  }

  /** A head is one hash of all before it, so only an earlier head can narrow down where. */
  loss(): BadEvent | undefined {
    const { history, agreed } = this;
    const [first] = this.missed;
    if (!first) return undefined;
    if (first.commits > history.commits && first.events > history.events) {
      return history.bad(
        `it is missing, though a head was saved at event ${first.events}. The game was rolled ` +
          "back or rewritten, unless this copy is older than that head",
      );
    }
    const cause = "the game was rolled back or rewritten here";
    if (first.commits === agreed.commits + 1) {
      const head = `the head saved at event ${first.events}`;
      return new BadEvent(agreed.events + 1, `${cause}, and does not lead to ${head}`);
    }
    const agrees = agreed.commits
      ? `. It does lead to the one saved at event ${agreed.events}`
      : "";
    return new BadEvent(
      first.events,
      `${cause} or earlier, and does not lead to the head saved at this event${agrees}`,
    );
  }

  /** Whether a key that the checker knows stands behind the record, or else why none does. */
  trust({ signed, handovers }: Ending, key: string): boolean | BadEvent {
    const { history, anchor } = this;
    const doubtful = Math.min(anchor.events + 1, history.events);
    const vouches = (known: string) =>
      successors(known, history.gameId, handovers).has(signed.publicKey);
    if (key && !vouches(key)) {
      const cause = "nothing from here on is vouched for: the trusted key did not sign the head";
      return new BadEvent(doubtful, cause);
    }
    const known = this.saved.filter((each) => each.publicKey);
    const others = known.filter((each) => !vouches(each.publicKey));
    const stranger = others.find(
      ({ head }) => this.missed.length || (head?.commits ?? 0) > signed.importedCommits,
    );
    if (!stranger) return !!key || others.length < known.length;
    return new BadEvent(
      doubtful,
      `this record is signed by ${signed.publicKey ? `the key ${signed.publicKey}` : "nobody"}, ` +
        `but your head by the key ${stranger.publicKey}, which has not handed the game over`,
    );
  }

  /** A shorter record makes none, since only its server can sign that it is the later one. */
  contradictions({ signed: shown, handovers }: Ending): Findings["contradictions"] {
    const { heads, links } = this.history;
    return this.saved.flatMap((kept) => {
      const instead = kept.head && this.missed.includes(kept.head) && heads[kept.head.commits];
      if (!kept.head || !instead) return [];
      const since = links.slice(kept.head.commits);
      const hashInstead = since.length ? toHex(instead.hash) : "";
      const proof = create(ContradictionSchema, {
        kept,
        shown,
        hashInstead,
        links: since,
        handovers,
      });
      return flawIn(proof) ? [] : fileOf(proof);
    });
  }
}

export function fileOf(proof: Contradiction): { name: string; text: string } {
  const text = toJsonString(ContradictionSchema, proof, { useProtoFieldName: true });
  return { name: `${proof.kept?.head?.gameId}-contradiction.json`, text: `${text}\n` };
}
