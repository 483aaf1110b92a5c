import { useState } from "preact/hooks";
import { Trust, type Verification } from "#pb/audit_service";
import type { SignedHead } from "#pb/record";
import { audit } from "../api/clients";
import { useQuery } from "../api/hooks";
import { insist } from "../api/insist";
import { useSession } from "../game/session";
import { count, isOver } from "../game/words";
import { Act, Button } from "../ui/controls";
import { Loading, Notice, Refused } from "../ui/notices";
import { download, downloadGame } from "./download";

const VOUCHED: Partial<Record<Trust, string>> = {
  [Trust.TRUSTED]: "This server has signed it.",
  [Trust.SELF_SIGNED]: "It is signed, but not with this server's key.",
  [Trust.UNSIGNED]: "Nobody has signed it.",
};

export function Audit() {
  const session = useSession();
  const gameId = session.id;
  const { setup, stage } = session.state.game;
  const hasSecrets = setup?.refereed && !isOver(stage);
  const [checked, setChecked] = useState<{ deep: boolean; found?: Verification }>();
  const [showsHead, setShowsHead] = useState(false);

  async function check(deep: boolean) {
    setChecked(undefined);
    const { verification } = await insist((options) => audit.verifyGame({ gameId, deep }, options));
    setChecked({ deep, found: verification });
  }
  return (
    <section class="card" aria-label="Audit">
      <h2>Audit</h2>
      <p class="muted">
        A check scores every fact again, and looks for any tampering.{" "}
        {hasSecrets
          ? "A deep check is possible once the game has ended."
          : "A deep one also decides every command again."}
      </p>
      <div class="row">
        <Act act={() => check(false)}>Check the record</Act>
        {!hasSecrets && <Act act={() => check(true)}>Deep check</Act>}
      </div>
      {checked?.found && <Findings found={checked.found} deep={checked.deep} />}
      <h3>A copy of your own</h3>
      <p class="muted">
        To check it without trusting this server, run <code>starledger verify</code> on the file.
        {hasSecrets && " Until the game ends, it holds only the secrets that you may see."}
      </p>
      <div class="row">
        <Act act={() => downloadGame(gameId)}>Download the game</Act>
      </div>
      <details onToggle={(event) => setShowsHead(event.currentTarget.open)}>
        <summary>The signed head</summary>
        {showsHead && <Head />}
      </details>
    </section>
  );
}

function Findings({ found, deep }: { found: Verification; deep: boolean }) {
  const { setup } = useSession().state.game;
  if (!found.ok) {
    return (
      <Notice tone="bad">
        <b>The record is not sound.</b> Only {count(found.events, "event")} at its start passed.
        <Sentences all={found.problems.map((each) => each.message)} />
      </Notice>
    );
  }
  return (
    <>
      <Notice tone="good">
        <b>The record is sound.</b> The server checked {count(found.events, "event")}: the chain is
        whole, and every award follows from the facts.
        {deep && " Every command gave the same events again."} {VOUCHED[found.trust]}
        <Sentences all={found.notices} />
      </Notice>
      <div>
        <h3>What was not checked</h3>
        <Sentences
          all={[
            ...found.unchecked,
            ...(setup?.refereed ? [] : ["Whether each report was true. Only the table knows."]),
            "The server itself, which made this check.",
          ]}
        />
      </div>
    </>
  );
}

function Sentences({ all }: { all: string[] }) {
  return (
    all.length > 0 && (
      <ul class="dispute-findings">
        {all.map((each) => (
          <li key={each}>{each}</li>
        ))}
      </ul>
    )
  );
}

function Head() {
  const session = useSession();
  const { value, refusal } = useQuery(
    async (options) => (await audit.getHead({ gameId: session.id }, options)).signedHead,
    [session.state.game.events],
  );
  if (!value) return refusal ? <Refused refusal={refusal} /> : <Loading />;
  return (
    <div class="stack">
      <p class="muted">
        It seals the record so far. Whoever keeps it can tell if that is ever rewritten.
      </p>
      <dl class="dispute-head">
        <dt>The head, after {count(value.head?.events ?? 0, "event")}</dt>
        <dd>{written(value)}</dd>
        <dt>The server's key</dt>
        <dd>{value.publicKey}</dd>
        <dt>Its signature</dt>
        <dd>{value.signature}</dd>
      </dl>
      {value.importedCommits > 0 && (
        <p class="muted">
          This server took the first {count(value.importedCommits, "commit")} from a file.
        </p>
      )}
      <div class="row">
        <Button onClick={() => download(`${session.id}.head`, [`${written(value)}\n`])}>
          Download the head
        </Button>
      </div>
    </div>
  );
}

/** As `starledger verify --head` takes it. */
function written({ head }: SignedHead): string {
  return [head?.gameId, head?.commits, head?.events, head?.hash].join(":");
}
