/** Checking that each signed command is what its sender signed, and when they signed it. */

import type { Command } from "#pb/commands";
import type { CommitBody, Signature, Statement } from "#pb/record";
import { sameBytes, toHex } from "../proof/bytes";
import { falseAmong, type Signed } from "../proof/manySignatures";
import { checkCommit, claimIn, FalseSignature, statementText } from "../proof/statements";
import { BadEvent, type Progress } from "./findings";
import type { History, Opened } from "./history";
import { Senders } from "./senders";

const SECRET_COMMANDS = ["order", "passUntil", "filePlan", "setDefaults", "talk", "resume"];

/** A sheet or a fork takes several commits, and only the first is signed. */
const AFTER_A_SHEET = ["transcribe"];
const AFTER_A_FORK = ["transcribe", "resume", "setClock"];

export class SignatureCheck {
  readonly senders = new Senders();
  /** Their arithmetic is left until the end, since it is far quicker done all at once. */
  private readonly claimed: (Signed & { event: number })[] = [];
  /** The key and the request id of each signed command. */
  private readonly requests = new Set<string>();
  private lastRequest = "";
  private mayFollow: string[] = [];

  constructor(private readonly history: History) {}

  follow(commit: Opened): void {
    const { body, events, secrets } = commit;
    this.senders.noteSpeaker(body);
    for (const [number, event] of events) this.senders.note(number, event);
    const key = toHex(body.actor?.key ?? new Uint8Array());
    if (key && this.history.events < this.senders.signsFrom) {
      throw new BadEvent(body.firstEvent, "it is signed, under rules that had no signatures");
    }
    const request = `${body.actor?.grant?.id} ${key} ${body.requestId}`;
    const kind = body.command?.kind.case ?? "";
    const holder = secrets.find((each) => each?.command) ?? body;
    if (holder !== body && (body.signature || holder.command?.kind.case !== kind)) {
      throw new BadEvent(body.firstEvent, "its secret command is not the public one");
    }
    if (request === this.lastRequest && this.mayFollow.includes(kind) && !holder.signature) {
      if (kind !== "transcribe") this.mayFollow = [];
      if (key) this.senders.of(body).noteCopied(body.firstEvent, this.history.events);
      return;
    }
    [this.lastRequest, this.mayFollow] = [request, sequels(body.command)];
    if (!holder.signature && !key) {
      this.senders.of(body).unsigned.push(body.firstEvent);
      return;
    }
    try {
      this.checkKey(body, key);
      if (holder.signature) this.check(body, holder.signature, holder.command);
      else if (holder === body && isWithheld(commit)) this.senders.of(body).sealed++;
      else throw new FalseSignature("is missing, though its commit names a key");
    } catch (error) {
      if (!(error instanceof FalseSignature)) throw error;
      throw new BadEvent(body.firstEvent, `its sender's signature ${error.message}`);
    }
  }

  /** The first of those so far that its key did not make. */
  firstFalse(progress: Progress): BadEvent | undefined {
    let done = 0;
    const found = falseAmong(this.claimed, () => progress(++done / this.claimed.length));
    const [first] = found.sort((a, b) => a.event - b.event);
    const cause = "its sender's signature was not made by the key that it names";
    return first && new BadEvent(first.event, cause);
  }

  private checkKey(body: CommitBody, key: string): void {
    if (!this.senders.of(body).keys.has(key)) {
      throw new FalseSignature("is by a key that their grant does not have");
    }
    const request = `${key} ${body.requestId}`;
    if (this.requests.has(request)) {
      throw new FalseSignature("was used before, so its command is recorded twice");
    }
    this.requests.add(request);
  }

  private check(body: CommitBody, signature: Signature, command?: Command): void {
    const [statement, account] = [claimIn(signature), this.senders.of(body)];
    this.claimed.push({
      event: body.firstEvent,
      key: statement.key,
      signature: signature.signature,
      text: statementText(signature.statement),
    });
    checkCommit(statement, body, command);
    if (!statement.sheet.length && !isFork(statement.command)) this.mayFollow = [];
    else if (command?.kind.case === "transcribe") {
      account.noteCopied(body.firstEvent, this.history.events);
    }
    account.signed++;
    account.vouched = Math.max(account.vouched, this.seen(statement, body));
  }

  /** The last event of the head that it was signed after. */
  private seen({ seenCommits, seenHash }: Statement, body: CommitBody): number {
    const head = seenCommits < body.number ? this.history.heads[seenCommits] : undefined;
    if (head && (seenCommits ? sameBytes(head.hash, seenHash) : !seenHash.length)) {
      return head.events;
    }
    throw new FalseSignature(
      "was made after another history than this one, so something before it was changed",
    );
  }
}

function isFork(command?: Command): boolean {
  return command?.kind.case === "create" && !!command.kind.value.parent;
}

function sequels(command?: Command): string[] {
  if (isFork(command)) return AFTER_A_FORK;
  return ["create", "transcribe"].includes(command?.kind.case ?? "") ? AFTER_A_SHEET : [];
}

function isWithheld({ body, secrets }: Opened): boolean {
  const kind = body.command?.kind;
  const isSecret =
    kind?.case === "muster" ? kind.value.sealed : SECRET_COMMANDS.includes(kind?.case ?? "");
  return isSecret && secrets.includes(undefined);
}
