/** Putting an exported game through every check, and saying what came of it. */

import type { SignedHead } from "#pb/record";
import { DiceCheck } from "./dice";
import { checkHead, checkStandings } from "./ending";
import { Damaged, type Ending, type ExportReader } from "./exports";
import { BadEvent, type Findings, type Progress } from "./findings";
import { History } from "./history";
import { SavedHeads } from "./savedHeads";
import type { Person } from "./senders";
import { SignatureCheck } from "./signatures";
import { Totals } from "./totals";
import { count } from "./words";

const LEFT_TO_VERIFY =
  "Whether the rules give these events and awards, and whether each sender was allowed to " +
  'do what they did. This check knows no rules. The command "starledger verify" does that.';

export class Examination {
  private readonly history: History;
  private readonly signatures: SignatureCheck;
  private readonly dice = new DiceCheck();
  private readonly totals = new Totals();
  private fault?: BadEvent;

  constructor(private readonly reader: ExportReader) {
    this.history = new History(reader.gameId);
    this.signatures = new SignatureCheck(this.history);
  }

  findings(heads: SignedHead[], key: string, progress: Progress): Findings {
    const ending = this.read((fraction) => progress(fraction / 2));
    const forged = this.signatures.firstFalse((fraction) => progress((1 + fraction) / 2));
    if (forged && !(this.fault && this.fault.event < forged.event)) this.fault = forged;
    if (ending instanceof BadEvent) return unsound([this.fault ?? ending]);
    const saved = new SavedHeads(heads, this.history);
    const [loss, trust] = [saved.loss(), saved.trust(ending, key)];
    const fault = this.fault ?? this.faultIn(ending, saved);
    const contradictions = saved.contradictions(ending);
    if (fault) return { ...unsound([fault, loss]), contradictions };
    if (trust instanceof BadEvent) {
      return unsound([loss, trust], "it is not signed by the server that you know");
    }
    if (loss) {
      const findings = unsound([loss], "it is not the history that was given out earlier");
      findings.problems?.push(`What remains is sound: ${count(this.history.events, "event")}.`);
      return { ...findings, contradictions };
    }
    return this.sound(ending, trust, saved.anchor.events);
  }

  /** After the first thing wrong it follows only the chain, for a saved head to be held to. */
  private read(progress: Progress): Ending | BadEvent {
    const { reader, history } = this;
    try {
      return reader.read((line) => {
        const commit = history.follow(line);
        this.fault ??= caught(() => {
          for (const check of [this.dice, this.totals, this.signatures]) check.follow(commit);
        });
        progress(reader.fractionRead);
      });
    } catch (error) {
      if (error instanceof Damaged) return history.bad(error.message);
      if (error instanceof BadEvent) return error;
      throw error;
    }
  }

  private faultIn(ending: Ending, saved: SavedHeads): BadEvent | undefined {
    return caught(() => {
      checkHead(ending, this.history, saved.anchor.events + 1);
      checkStandings(ending, this.history, this.totals.standings());
    });
  }

  private sound(ending: Ending, isTrusted: boolean, anchored: number): Findings {
    const people = this.signatures.senders.people();
    const doubts = people.flatMap((each) => each.doubts);
    const newDevices = people.flatMap((each) => each.newDevices);
    return {
      verdict: "sound",
      headline: doubts.length
        ? "This record adds up, but something in it is in a player's or an official's name, and may not be theirs."
        : newDevices.length
          ? "This record adds up, provided that each new device is its player's own."
          : "This record holds as far as it was checked: its history is unbroken, and the points add up.",
      problems: [...doubts, ...newDevices],
      standings: this.totals.standings(),
      proved: [...this.proved(ending, people, isTrusted, anchored)],
      signers: people.map((each) => each.text),
      unchecked: [...this.unchecked(ending, people, isTrusted ? undefined : anchored)],
    };
  }

  private *proved(ending: Ending, people: Person[], isTrusted: boolean, anchored: number) {
    const { history, dice, totals } = this;
    const key = ending.signed.publicKey;
    yield `Game ${history.gameId} has ${count(history.events, "event")}. Each commit follows from the one before, up to the head.`;
    if (key) {
      const what = ending.standingsSignature ? "head and the standings are" : "head is";
      const whose = isTrusted
        ? "a key that you know, or that yours handed over to"
        : "a key that only the file names";
      yield `The ${what} signed by ${whose}: ${key}.`;
    }
    if (anchored) yield `Up to event ${anchored}, it is the history of a head saved earlier.`;
    yield `The standings are the sum of its ${count(totals.awards, "award")}.`;
    if (totals.rulesChanged) {
      yield `Its rules were changed for the whole game, last in event ${totals.rulesChanged}.`;
    }
    if (totals.fewest) yield "Its record says that the fewest points win.";
    if (dice.checked) {
      yield `The seed that was promised beforehand gives its ${count(dice.checked, "roll")}.`;
    }
    if (total(people, "signed")) {
      const commands = count(total(people, "commands"), "command");
      yield `The sender's own device signed ${total(people, "signed").toLocaleString("en")} of its ${commands}.`;
    }
  }

  /** `anchored` is undefined if a key that the checker knows signed the whole. */
  private *unchecked({ signed }: Ending, people: Person[], anchored?: number) {
    const { history, dice } = this;
    const needed = history.package;
    yield needed
      ? `${LEFT_TO_VERIFY} It needs the package ${needed.name} ${needed.version}.`
      : LEFT_TO_VERIFY;
    if (!signed.publicKey) yield "Where it came from. No server has signed it.";
    if (anchored !== undefined && anchored < history.events) {
      yield `Whether the history from event ${anchored + 1} on was rewritten with new hashes. That takes the server's public key, or a head saved earlier.`;
    }
    if (signed.importedCommits) {
      yield `Where the first ${count(signed.importedCommits, "commit")} came from. The signer imported them from a file.`;
    }
    if (history.lacksSecrets) yield "The secrets of other seats, which this copy lacks.";
    if (dice.unchecked) {
      yield `${count(dice.unchecked, "roll")}, since the seed is secret until the end.`;
    }
    if (total(people, "sealed")) {
      yield `The signatures of ${count(total(people, "sealed"), "secret command")}, which this copy lacks.`;
    }
    if (history.erasures) yield `What was said in ${count(history.erasures, "erased message")}.`;
    yield* people.flatMap((each) => each.unchecked);
  }
}

function total(people: Person[], of: "signed" | "sealed" | "commands"): number {
  return people.reduce((sum, each) => sum + each[of], 0);
}

function caught(check: () => void): BadEvent | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    if (error instanceof BadEvent) return error;
    throw error;
  }
}

function unsound(faults: (BadEvent | undefined)[], cause?: string): Findings {
  const found = faults.filter((each) => each !== undefined);
  const event = found[0]?.event;
  return {
    verdict: "unsound",
    headline: `This record does NOT hold: ${cause ?? `something in it is wrong, from event ${event} on`}.`,
    event,
    problems: found.map((each) => each.message),
  };
}
