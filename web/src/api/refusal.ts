import { BinaryReader } from "@bufbuild/protobuf/wire";
import { Code, ConnectError } from "@connectrpc/connect";
import { type Problem, ProblemSchema } from "#pb/errors";

const PASSING = [Code.Unavailable, Code.Aborted, Code.DeadlineExceeded];

/** The server said no, or could not be reached. */
export class Refusal extends Error {
  /** As in errors.proto, such as "UNKNOWN_SHIP". Empty if the server never said. */
  reason = "";
  field = "";
  rule = "";
  problems: Problem[] = [];
  /** The error as it came, for details such as the sums of an energy form. */
  declare cause?: ConnectError;
  /** Whether the same call may well succeed later. */
  isPassing = false;
  /** Whether the command came back so late that it is kept and announced, whatever its form does. */
  isKept = false;
  /** A command that was refused at once is kept only if its form does not show why. */
  onShown?: () => void;
  onMissed?: () => void;

  static from(error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    if (!(error instanceof ConnectError)) return new Refusal(String(error));
    const refusal = new Refusal(error.rawMessage, { cause: error });
    for (const detail of error.details) {
      if ("type" in detail && detail.type === "google.rpc.ErrorInfo") refusal.read(detail.value);
    }
    refusal.problems = error.findDetails(ProblemSchema);
    const wasCut = !refusal.reason && [Code.Unknown, Code.Internal].includes(error.code);
    refusal.isPassing = wasCut || PASSING.includes(error.code) || refusal.reason === "TOO_FAST";
    if (refusal.isPassing && !refusal.reason) refusal.message = "The server cannot be reached.";
    return refusal;
  }

  /** ErrorInfo is not among the project's messages. Its reason is field 1, and its metadata 3. */
  private read(info: Uint8Array): void {
    for (const [number, bytes] of fields(info)) {
      if (number === 1) this.reason = text(bytes);
      if (number !== 3) continue;
      const pair = new Map(fields(bytes));
      const key = text(pair.get(1));
      if (key === "field" || key === "rule") this[key] = text(pair.get(2));
    }
  }
}

function* fields(message: Uint8Array): Generator<[number, Uint8Array]> {
  const reader = new BinaryReader(message);
  while (reader.pos < reader.len) yield [reader.tag()[0], reader.bytes()];
}

function text(bytes: Uint8Array | undefined): string {
  return new TextDecoder().decode(bytes);
}
