/** What is known once a game's history no longer passes through a head that the server signed. */

import { create, fromBinary, toJsonString } from "@bufbuild/protobuf";
import { createClient } from "@connectrpc/connect";
import { ContradictionSchema } from "#pb/audit_service";
import { GameService } from "#pb/game_service";
import { CommitBodySchema, type SignedHead } from "#pb/record";
import type { Entry } from "#pb/views";
import { insist } from "../api/insist";
import { transportWith } from "../api/transport";
import { flawIn } from "../proof/contradictions";
import type { Finding } from "./alarms";
import { type Dossier, type Line, markOf, packed } from "./dossiers";
import { type History, readHistory, stepAt } from "./history";

const LONGEST_LINE = 200;

const games = createClient(GameService, transportWith());

export interface Loss {
  finding: Finding;
  /** A Contradiction, as JSON. Empty if there is none, as when another key signs the new history. */
  proof: string;
  /** The server's present history, from as far back as this device has marks. */
  history: History;
  /** The last commit that is known to be unchanged, or 0. */
  intact: number;
}

export function lineOf({ number, requestId, text }: Entry): Line {
  return [number, requestId.slice(-8), text.slice(0, LONGEST_LINE)];
}

function proofAgainst(kept: SignedHead, history: History): string {
  const { steps, end: shown, handovers, latestSignature } = history;
  const commits = kept.head?.commits ?? 0;
  const instead = stepAt(steps, commits);
  const links = steps.flatMap((step) => (step.commits > commits && step.link) || []);
  const how = instead ? { hashInstead: instead.hash, links } : { latestSignature };
  const proof = create(ContradictionSchema, { kept, shown, handovers, ...how });
  return flawIn(proof) ? "" : toJsonString(ContradictionSchema, proof, { useProtoFieldName: true });
}

/** Those that the log no longer has. A rewrite may leave most in place, or renumber them. */
async function missing(gameId: string, lines: Line[], events: number): Promise<string[]> {
  // Dropping a command moves the later lines up.
  const after = Math.max(Math.min((lines[0]?.[0] ?? 0) - 1, events) - 300, 0);
  const asked = { gameId, after, pageSize: 1000 };
  const { entries } = await insist((options) => games.listEvents(asked, options));
  const present = new Set(entries.map((each) => lineOf(each).slice(1).join()));
  return lines.filter((line) => !present.has(line.slice(1).join())).map(([, , text]) => text);
}

export async function lossOf(dossier: Dossier, lost: SignedHead, lines: Line[]): Promise<Loss> {
  const { gameId, marks } = dossier;
  const { commits = 0, events = 0, hash = "" } = lost.head ?? {};
  const from = Math.min(marks[0]?.[0] ?? commits, commits);
  const history = await readHistory(gameId, { from, challenge: hash, whole: true });
  const now = history.end.head?.events ?? 0;
  const [intact = 0] =
    marks.findLast(([at, mark]) => markOf(at, stepAt(history.steps, at)?.hash ?? "")[1] === mark) ??
    [];

  // The alarm does not wait on what a server may refuse to tell.
  const seen = lines.filter(([event]) => event <= events);
  const [gone, game] = await Promise.all([
    missing(gameId, seen, now).catch(() => []),
    insist((options) => games.getGame({ gameId }, options)).then(
      (answer) => answer.game,
      () => undefined,
    ),
  ]);
  const isShorter = intact === history.end.head?.commits || !history.steps.length;
  const next = intact ? stepAt(history.steps, intact + 1)?.commit : undefined;
  const turning = next && fromBinary(CommitBodySchema, next.body);
  // A restore is the first thing that is recorded after its backup.
  const isRestore = intact
    ? turning?.events.some(({ kind }) => kind.case === "gameRestored")
    : game?.restored;
  const unchanged = `Up to event ${turning ? turning.firstEvent - 1 : now} it is unchanged.`;
  const finding: Finding = {
    kind: isRestore ? "restore" : isShorter ? "rollback" : "rewrite",
    gameId,
    title: dossier.title,
    about: hash,
    head: packed(lost),
    lost: gone,
    detail: `This device had seen it reach event ${events}.${intact ? ` ${unchanged}` : ""}`,
  };
  return { finding, proof: proofAgainst(lost, history), history, intact };
}
