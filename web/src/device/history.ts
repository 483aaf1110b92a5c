/** The end of a game's chain, as far as the server has shown that it leads to a signed head. */

import { createClient } from "@connectrpc/connect";
import { AuditService } from "#pb/audit_service";
import type { Commit, Extension, KeyHandover, SignedHead } from "#pb/record";
import { insist } from "../api/insist";
import { transportWith } from "../api/transport";
import { fromHex, toHex } from "../proof/bytes";
import { GENESIS, HASH_BYTES, isWhole, type Link, linkOf, nextHash } from "../proof/chain";
import { isGenuine } from "../proof/heads";

/** Few enough that checking a page holds nothing up. */
const PAGE_COMMITS = 200;

const audit = createClient(AuditService, transportWith());

export interface Step {
  commits: number;
  hash: string;
  /** The first step has neither, and the rest may lack their commits. */
  link?: Link;
  commit?: Commit;
}

export interface History {
  /** One for each commit. There are none if the game ends before where they were to start. */
  steps: Step[];
  end: SignedHead;
  handovers: KeyHandover[];
  latestSignature: string;
}

/** The server did not show what it should have. */
export class Unproven extends Error {}

export function stepAt(steps: readonly Step[], commits: number): Step | undefined {
  return steps[commits - (steps[0]?.commits ?? 0)];
}

function add(steps: Step[], link: Link, commit?: Commit): void {
  const { commits = 0, hash = "" } = steps.at(-1) ?? {};
  const previous = fromHex(hash);
  const isSound = previous.length === HASH_BYTES && isWhole(link);
  const next = isSound ? toHex(nextHash(previous, link)) : "";
  steps.push({ commits: commits + 1, hash: next, link, commit });
}

/** Add what is new in it, if it joins on. Whether it leads to its head is for the caller. */
export function extend(steps: Step[], { signedHead, commits }: Extension): void {
  const further = (signedHead?.head?.commits ?? 0) - (steps.at(-1)?.commits ?? 0);
  if (further <= 0 || further > commits.length) return;
  for (const commit of commits.slice(-further)) add(steps, linkOf(commit), commit);
}

interface Question {
  /** The commit whose hash is the first step. */
  from: number;
  /** The hash of a head that the game may have lost. */
  challenge: string;
  /** Whether all the commits are wanted, and not only the first page's. */
  whole: boolean;
}

export async function readHistory(gameId: string, question: Question): Promise<History> {
  const { from, challenge, whole } = question;
  const steps: Step[] = from ? [] : [{ commits: 0, hash: toHex(GENESIS) }];
  const asked = { gameId, after: Math.max(from - 1, 0), challenge, pageSize: PAGE_COMMITS };
  for (let pageToken = ""; ; ) {
    const paging = { pageToken, whole: whole || !pageToken };
    const page = await insist((options) => audit.listLinks({ ...asked, ...paging }, options));
    const before = steps.length;
    for (const commit of page.commits) {
      if (steps.length) add(steps, linkOf(commit), commit);
      else steps.push({ commits: from, hash: toHex(commit.hash) });
    }
    if (!paging.whole) for (const link of page.links) add(steps, link);
    pageToken = page.nextPageToken;
    if (pageToken && steps.length > before) continue;

    const { signedHead: end, handovers, latestSignature } = page;
    if (end?.head?.gameId !== gameId || !isGenuine(end)) {
      throw new Unproven("The signature on the game is false.");
    }
    const last = steps.at(-1);
    const leadsThere = last
      ? last.commits === end.head.commits && last.hash === end.head.hash
      : end.head.commits < from;
    if (!leadsThere) throw new Unproven("The record that it gives is not the one that it signed.");
    return { steps, end, handovers, latestSignature };
  }
}
