import { toJsonString } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import { SignedHeadSchema } from "#pb/record";
import { allEvents } from "../api/clients";
import { useQuery } from "../api/hooks";
import { type Alarm, alarmsIn, type Kind, markRead, proofOf } from "../device/alarms";
import { unpacked } from "../device/dossiers";
import { acceptKey } from "../device/pins";
import { download } from "../disputes/download";
import { downloadGame } from "../disputes/exporting";
import { momentTold } from "../post/time";
import { Act, Button } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Alert } from "./Alert";
import { WORDS } from "./alarmWords";

/** Without a proof, a head shows these only beside the record as the server now has it. */
const SHOWN_BY_THE_GAME: Kind[] = ["forgery", "new-device", "key", "rewrite", "rollback"];

interface Scope {
  /** With none, those of every game. */
  gameId?: string;
}

/** Those that have not been read. */
export function Alarms({ gameId }: Scope) {
  return alarmsIn(gameId)
    .filter((alarm) => !alarm.isRead)
    .map((alarm) => {
      const { tone } = WORDS[alarm.kind];
      return (
        <Alert key={alarm.id} tone={tone} isUrgent={tone === "bad"} text={told(alarm, !gameId)}>
          <Review alarm={alarm} />
        </Alert>
      );
    });
}

export function PastAlarms({ gameId }: Scope) {
  const past = alarmsIn(gameId).filter((alarm) => alarm.isRead);
  if (!past.length) return null;
  return (
    <section class="card stack" aria-label="What this device noticed">
      <h2>What this device noticed</h2>
      {past.reverse().map((alarm) => (
        <div key={alarm.id} class="past-alarm">
          <p>{told(alarm, !gameId)}</p>
          <Review alarm={alarm} />
        </div>
      ))}
    </section>
  );
}

function told({ kind, gameId, title }: Alarm, namesGame: boolean) {
  return (
    <>
      {namesGame && gameId && (
        <>
          <bdi>{title || `Game ${gameId}`}</bdi>:{" "}
        </>
      )}
      {WORDS[kind].headline}
    </>
  );
}

function Review({ alarm }: { alarm: Alarm }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>What happened</Button>
      {isOpen && <Particulars alarm={alarm} onClose={() => setOpen(false)} />}
    </>
  );
}

function Particulars({ alarm, onClose }: { alarm: Alarm; onClose: () => void }) {
  const { kind, gameId, events, newKey } = alarm;
  const { title, headline, advice } = WORDS[kind];
  const recorded = useQuery(
    events && ((options) => allEvents({ gameId, after: events[0] - 1, until: events[1] }, options)),
    [alarm.id],
  ).value;
  const [proof, head] = [proofOf(alarm), unpacked(alarm.head)];
  const evidence =
    proof || (head && toJsonString(SignedHeadSchema, head, { useProtoFieldName: true }));
  const file = `${gameId}-${kind}.json`;
  const needsGame = head && !proof && SHOWN_BY_THE_GAME.includes(kind);
  const doubtedKey = kind === "vouched-key" ? undefined : newKey;
  return (
    <Dialog title={title} onClose={onClose}>
      <p>
        <strong>{headline}</strong> {alarm.detail}
      </p>
      <Lines title="No longer in the record" lines={alarm.lost} />
      <Lines title="What was recorded" lines={recorded?.map((each) => each.text)} />
      <p>{advice}</p>
      <small>
        Noticed {momentTold(new Date(alarm.at))}.{" "}
        {proof ? (
          <>
            The evidence has two histories that the server signed, and that cannot both be true.
            Anybody can check it with <code>starledger verify {file}</code>.
          </>
        ) : needsGame ? (
          <>
            The evidence is the server's signature, and needs a copy of the game, so download both
            now. Anybody can check them with{" "}
            <code>
              starledger verify {gameId}.starledger --head {file}
            </code>
            .
          </>
        ) : (
          evidence && "The evidence is the server's signature on the game as this device saw it."
        )}
      </small>
      <div class="row">
        {evidence && (
          <Button kind="primary" onClick={() => download(file, [evidence, "\n"])}>
            Download the evidence
          </Button>
        )}
        {needsGame && <Act act={() => downloadGame(gameId)}>Download the game</Act>}
        {!alarm.isRead &&
          (doubtedKey ? (
            <Button onClick={() => acceptKey(doubtedKey)}>Accept the new key</Button>
          ) : (
            <Button onClick={() => markRead(alarm)}>I have read this</Button>
          ))}
      </div>
    </Dialog>
  );
}

function Lines({ title, lines }: { title: string; lines?: string[] }) {
  if (!lines?.length) return null;
  return (
    <section class="alarm-lines" aria-label={title}>
      <h3>{title}</h3>
      <ul>
        {lines.map((line, place) => (
          <li key={place}>{line}</li>
        ))}
      </ul>
    </section>
  );
}
