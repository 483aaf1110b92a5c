import { toJsonString } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import type { Verification } from "#pb/audit_service";
import { type SignedHead, SignedHeadSchema } from "#pb/record";
import { audit } from "../api/clients";
import { useQuery } from "../api/hooks";
import { insist } from "../api/insist";
import { witnessed } from "../device/heads";
import { useSession } from "../game/session";
import { count, isOver } from "../game/words";
import { utf8 } from "../proof/bytes";
import { Act, Button } from "../ui/controls";
import { Loading, Notice, Refused } from "../ui/notices";
import { Answers, Sentences } from "../verifier/Answer";
import type { Given } from "../verifier/findings";
import { useCheck } from "../verifier/useCheck";
import { download } from "./download";
import { downloadGame, exported } from "./exporting";

/** As `starledger verify --head` takes it. */
export function proofOf(signed: SignedHead): string {
  return `${toJsonString(SignedHeadSchema, signed, { useProtoFieldName: true })}\n`;
}

export function Audit() {
  const session = useSession();
  const gameId = session.id;
  const { setup, stage } = session.state.game;
  const hasSecrets = setup?.refereed && !isOver(stage);
  const [given, setGiven] = useState<Given>();
  const [serversWord, setServersWord] = useState<Verification>();
  const [showsHead, setShowsHead] = useState(false);
  const checking = useCheck("check.js", given);

  async function check() {
    setGiven(undefined);
    // Before the export, which would fall short of a head that came while it was on its way.
    const { key, heads } = witnessed(gameId);
    const kept = heads.map((each) => ({ name: "this browser", bytes: utf8(proofOf(each)) }));
    setGiven({
      key,
      files: [{ name: "The server's export", bytes: await exported(gameId) }, ...kept],
    });
  }
  async function ask() {
    setServersWord(undefined);
    setServersWord((await insist((options) => audit.verifyGame({ gameId }, options))).verification);
  }
  return (
    <section class="card" aria-label="Audit">
      <h2>Audit</h2>
      <p class="muted">
        This browser can check the whole record for itself, and hold it to what it saw earlier. The
        server can also go through it by the rules, but that is only its word.
      </p>
      <div class="row">
        <Act act={check}>Check the record</Act>
        <Act act={ask}>Ask the server</Act>
      </div>
      <Answers checking={checking} />
      {serversWord && <ServersWord found={serversWord} />}
      <h3>A copy of your own</h3>
      <p class="muted">
        This page comes from the server too. To rely on nothing of it, check the game with{" "}
        <code>starledger verify</code>, or with a verifier that you got elsewhere.
        {hasSecrets && " Until the game ends, a copy holds only the secrets that you may see."}
      </p>
      <div class="row">
        <Act act={() => downloadGame(gameId)}>Download the game</Act>
        <a class="button" href="verifier.html" download>
          Download the verifier
        </a>
      </div>
      <details onToggle={(event) => setShowsHead(event.currentTarget.open)}>
        <summary>The signed head</summary>
        {showsHead && <Head />}
      </details>
    </section>
  );
}

export function ServersWord({ found }: { found: Verification }) {
  return (
    <>
      <Notice tone={!found.ok ? "bad" : found.missingPackage ? "warning" : "plain"}>
        <b>The server's word:</b> {found.summary}
        <Sentences
          all={[
            ...[...found.problems, ...found.doubts].map((each) => each.message),
            ...found.notices,
          ]}
        />
      </Notice>
      <Sentences title="What the server did not check" all={found.unchecked} />
    </>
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
        <Button onClick={() => download(`${session.id}.head.json`, [proofOf(value)])}>
          Download the head
        </Button>
      </div>
    </div>
  );
}

function written({ head }: SignedHead): string {
  return [head?.gameId, head?.commits, head?.events, head?.hash].join(":");
}
