/** Holding the server to what it has signed. It works a little behind the page, and never holds it up. */

import { createClient } from "@connectrpc/connect";
import { LeagueService } from "#pb/league_service";
import type { Extension, SignedHead, Statement } from "#pb/record";
import type { Entry } from "#pb/views";
import { insist, pause } from "../api/insist";
import { Refusal } from "../api/refusal";
import { transportWith } from "../api/transport";
import { isGenuine } from "../proof/heads";
import { alarmsIn, raise, withdraw } from "./alarms";
import { misrecorded, scrutinize, verifyAhead } from "./authorship";
import {
  type Dossier,
  dossierOf,
  dossiers,
  isSigner,
  type Line,
  MOST_LINES,
  MOST_MARKS,
  markOf,
  noteLoss,
  packed,
  save,
  unpacked,
} from "./dossiers";
import { extend, type History, readHistory, type Step, stepAt, Unproven } from "./history";
import { lineOf, lossOf } from "./losses";
import { checkKey, expectedKey } from "./pins";

/** Time for the page to show the news first. Leaving the page cuts it short. */
const BEHIND_MS = 300;
const GAMES_LOOKED_AT = 3;

const league = createClient(LeagueService, transportWith());

export interface Sighting {
  /** With none, the server is asked. */
  extension?: Extension;
  /** Whether it is said to be where the game ends now. A receipt may well be old. */
  isLatest?: boolean;
  /** For a receipt, what was signed. */
  sent?: Statement;
}

function commitsOf(signed: SignedHead | undefined): number {
  return signed?.head?.commits ?? 0;
}

/** An earlier line keeps its number, since it may be the one that was lost. */
function merged(earlier: readonly Line[], later: readonly Line[]): Line[] {
  const byEvent = new Map([...later, ...earlier].map((line) => [line[0], line]));
  return [...byEvent.values()].sort((a, b) => a[0] - b[0]);
}

class Witness {
  title = "";
  /** Those that no checked head covers yet. */
  lines: Line[] = [];
  private waiting: Sighting[] = [];
  private turn = Promise.resolve();

  constructor(private readonly gameId: string) {}

  /** Those that come close together are checked together. */
  see(sighting: Sighting): Promise<void> {
    if (this.waiting.push(sighting) === 1) {
      this.turn = this.turn
        .then(() => pause(BEHIND_MS))
        .then(() => this.examine(this.waiting.splice(0)))
        .catch((error) => this.explain(error));
    }
    return this.turn;
  }

  private get dossier(): Dossier {
    const dossier = dossierOf(this.gameId);
    return { ...dossier, title: this.title || dossier.title };
  }

  private async examine(sightings: Sighting[]): Promise<void> {
    const dossier = this.dossier;
    for (const { sent, extension } of sightings) {
      const [commit] = extension?.commits ?? [];
      const findings = sent && commit ? misrecorded(dossier, sent, commit) : [];
      const head = extension?.signedHead && packed(extension.signedHead);
      for (const each of findings) raise({ ...each, head });
    }
    const history = this.shownBy(dossier, sightings);
    if (history) return this.keep(dossier, history, commitsOf(unpacked(dossier.kept)));
    while (!(await this.inquire(sightings)));
  }

  /** The history since the kept head, if the sightings themselves show it and leave no doubt. */
  private shownBy(dossier: Dossier, sightings: Sighting[]): History | undefined {
    const [kept, first] = [unpacked(dossier.kept), sightings[0]?.extension];
    let end = kept ?? (first?.commits.length ? undefined : first?.signedHead);
    if (!end?.head || dossier.unchecked) return undefined;
    const key = expectedKey(dossier) || end.publicKey;
    const steps: Step[] = [end.head];
    for (const { extension, isLatest } of sightings) {
      const signed = extension?.signedHead;
      if (!extension || signed?.head?.gameId !== this.gameId || signed.publicKey !== key) return;
      const { commits, hash } = signed.head;
      extend(steps, extension);
      const [, mark] = markOf(commits, hash);
      const isPassed = dossier.marks.some(([at, each]) => at === commits && each === mark);
      if (stepAt(steps, commits)?.hash !== hash && (isLatest || !isPassed)) return undefined;
      if (commits > commitsOf(end)) end = signed;
    }
    if (end !== kept && !isGenuine(end)) return undefined;
    return { steps, end, handovers: [], latestSignature: "" };
  }

  /** Ask for the history, and hold it to every head that was signed. False if another tab was quicker. */
  private async inquire(sightings: Sighting[]): Promise<boolean> {
    const { gameId, dossier } = this;
    const kept = unpacked(dossier.kept);
    const sighted = sightings
      .flatMap(({ extension }) => extension?.signedHead ?? [])
      .filter((each) => each.head?.gameId === gameId);
    const expected = [kept ?? [], unpacked(dossier.unchecked) ?? [], sighted].flat();
    expected.sort((a, b) => commitsOf(a) - commitsOf(b));
    const furthest = expected.at(-1);
    if (!furthest) return true;
    if (commitsOf(furthest) > commitsOf(kept) && isGenuine(furthest)) {
      save({ ...dossier, unchecked: packed(furthest) });
    }

    const first = sightings[0]?.extension;
    const before = commitsOf(expected[0]) - (first?.commits.length ?? 0);
    let known = kept ? commitsOf(kept) : Math.max(before, 0);
    const from = Math.min(known, commitsOf(expected[0]));
    const whole = isSigner(dossier) || sightings.some((each) => each.sent);
    let history = await readHistory(gameId, { from, challenge: "", whole });
    const lacks = ({ head }: SignedHead) =>
      stepAt(history.steps, head?.commits ?? 0)?.hash !== head?.hash;
    const lost = expected.findLast((each) => lacks(each) && isGenuine(each));
    const loss = lost && (await lossOf(dossier, lost, merged(dossier.lines, this.lines)));
    await verifyAhead(dossier, (loss?.history ?? history).steps);

    const now = this.dossier;
    if (now.kept !== dossier.kept) return false;
    if (loss) {
      raise(loss.finding, loss.proof);
      const isKeptLost = kept && lacks(kept);
      if (isKeptLost) [history, known] = [loss.history, this.goBack(now, loss.intact)];
      this.lines = [];
    }
    this.keep({ ...now, unchecked: undefined }, history, known);
    if (loss) noteLoss(gameId, loss.finding.about);
    return true;
  }

  /** What came after that commit is lost, and its numbers may be given out again. */
  private goBack(dossier: Dossier, commit: number): number {
    const places = Object.entries(dossier.places).filter(([, place]) => place.since <= commit);
    dossier.places = Object.fromEntries(places);
    dossier.marks = dossier.marks.filter(([at]) => at <= commit);
    dossier.uses = dossier.uses.filter(([at]) => at <= commit);
    dossier.forgotten = dossier.forgotten <= commit ? dossier.forgotten : 0;
    dossier.lines = [];
    return commit;
  }

  /** The commits after the `known` are new to this device. */
  private keep(dossier: Dossier, { steps, end, handovers }: History, known: number): void {
    for (const alarm of alarmsIn(this.gameId)) {
      if (alarm.kind === "gone" || alarm.kind === "replaced") withdraw(alarm);
    }
    const { commits = 0, events = 0, hash = "" } = end.head ?? {};
    const covered = this.lines.filter(([event]) => event <= events);
    const head = packed(end);
    const { kept, unchecked } = dossierOf(this.gameId);
    if (head === kept && !unchecked && !covered.length) return;
    checkKey(dossier, end, handovers);
    const fresh = steps.filter((step) => step.commits > known);
    for (const each of scrutinize(dossier, fresh)) raise({ ...each, head });
    const marks = [...fresh.slice(-MOST_MARKS), { commits, hash }].map((each) =>
      markOf(each.commits, each.hash),
    );
    this.lines = this.lines.slice(covered.length);
    save({
      ...dossier,
      kept: head,
      marks: [...new Map([...dossier.marks, ...marks])],
      lines: merged(dossier.lines, covered),
    });
  }

  private async explain(error: unknown): Promise<void> {
    const { gameId, title, kept, unchecked } = this.dossier;
    const head = unchecked ?? kept;
    const signed = unpacked(head);
    const finding = { gameId, title, head, about: signed?.head?.hash ?? "" };
    const { reason, message, cause } = Refusal.from(error);
    // Without a reason it is the network's doing, and the next head is another chance to ask.
    if (cause && !reason) return;
    if (reason !== "GAME_NOT_FOUND") {
      const detail = error instanceof Unproven ? error.message : message;
      return raise({ ...finding, kind: "unproven", detail });
    }
    // Somebody who was shut out is told so in place of this, and the page shows it.
    if (!message.startsWith("There is no game")) return;
    const server = await insist((options) => league.getServer({}, options)).catch(() => {});
    const isNewStore = server && server.publicKey !== signed?.publicKey;
    const detail = `This device saw it reach event ${signed?.head?.events}.`;
    // A game that was only watched may just have been made private.
    if (signed && (isNewStore || isSigner(this.dossier))) {
      raise({ ...finding, kind: isNewStore ? "replaced" : "gone", detail });
    }
  }
}

const witnesses = new Map<string, Witness>();

function witnessOf(gameId: string): Witness {
  const witness = witnesses.get(gameId) ?? new Witness(gameId);
  witnesses.set(gameId, witness);
  return witness;
}

/** It resolves once the sighting has been checked, and any alarm raised. */
export function see(gameId: string, sighting: Sighting = {}): Promise<void> {
  return witnessOf(gameId).see(sighting);
}

/** To say what was lost, if they ever are. Talk is not kept, since its author may erase it. */
export function noteLines(gameId: string, entries: readonly Entry[]): void {
  const witness = witnessOf(gameId);
  const lines = entries.filter((each) => !each.kind.startsWith("talk")).slice(-MOST_LINES);
  witness.lines = merged(witness.lines, lines.map(lineOf)).slice(-MOST_LINES);
}

export function noteTitle(gameId: string, title: string): void {
  witnessOf(gameId).title = title;
}

/** A game that is gone is on no list, so nobody would open it and find out. */
export function lookAtLatestGames(): void {
  for (const { gameId } of dossiers().filter(isSigner).slice(0, GAMES_LOOKED_AT)) see(gameId);
}
