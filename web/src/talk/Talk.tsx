import "./talk.css";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Stage } from "#pb/views";
import { useAction } from "../api/hooks";
import { useKept } from "../api/kept";
import { recall, remember } from "../api/storage";
import { Player } from "../game/players";
import { takesPart } from "../game/rights";
import { SeatChoice } from "../game/SeatChoice";
import { useSession } from "../game/session";
import { isOnItsWay } from "../outbox/outbox";
import { Button, Chips, Text } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Empty, Refused } from "../ui/notices";
import { type Conversation, useConversation } from "./hooks";

/** A button that counts what is unread, and opens the table talk. */
export function Talk() {
  const { id } = useSession();
  const conversation = useConversation();
  const [isOpen, setOpen] = useState(false);
  const { remarks } = conversation;
  const latest = remarks.at(-1)?.event;
  const read = Number(recall(`talk-read.${id}`));
  const unread = isOpen ? 0 : remarks.filter((each) => each.event > read).length;
  useLayoutEffect(() => {
    if (isOpen && latest) remember(`talk-read.${id}`, String(latest));
  }, [id, isOpen, latest]);
  return (
    <>
      <button type="button" class="talk-button" onClick={() => setOpen(true)}>
        Talk
        {unread > 0 && (
          <span class="badge">
            {unread}
            <span class="unseen"> unread</span>
          </span>
        )}
      </button>
      {isOpen && (
        <Dialog title="Table talk" onClose={() => setOpen(false)}>
          <Remarks conversation={conversation} />
          <Speak />
        </Dialog>
      )}
    </>
  );
}

function Remarks({ conversation: { remarks, earlier } }: { conversation: Conversation }) {
  const box = useRef<HTMLDivElement>(null);
  const latest = remarks.at(-1)?.event;
  useEffect(() => box.current?.scrollTo(0, box.current.scrollHeight), [latest]);
  useLayoutEffect(() => {
    if (remarks.length === 0) earlier?.run();
  }, []);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls.
    <div class="talk-remarks" role="log" aria-label="What was said" tabIndex={0} ref={box}>
      {earlier && (
        <Button kind="quiet" busy={earlier.busy} onClick={() => earlier.run()}>
          Earlier talk
        </Button>
      )}
      <Refused refusal={earlier?.refusal} />
      {remarks.length === 0 && !earlier && <Empty>Nobody has said anything yet.</Empty>}
      {remarks.map(({ event, speaker, text, toSide }) => (
        <div key={event}>
          <strong>
            <Player name={speaker} />
          </strong>{" "}
          {toSide && <span class="tag">To the side</span>}
          <p dir="auto">{text}</p>
        </div>
      ))}
    </div>
  );
}

const HEARERS = [
  { value: "all", label: "Everybody" },
  { value: "side", label: "My side" },
];

function Speak() {
  const session = useSession();
  const { game, board } = session.state;
  const draft = `${session.id}.talk`;
  const [kept, setText] = useKept(draft, "");
  const text = isOnItsWay(draft) ? "" : kept;
  const [hearers, setHearers] = useKept(`${session.id}.hearers`, "all");
  const mine = board?.seats.find((each) => each.name === session.seat.value);
  const hasSide =
    game.stage === Stage.PLAYING &&
    !!board?.seats.some((each) => each !== mine && each.side === mine?.side);
  const toSide = hasSide && hearers === "side";
  const { run, busy, refusal } = useAction(() =>
    session.send({ kind: { case: "talk", value: { text, toSide } } }, "", false, [draft]),
  );
  if (!takesPart(session)) {
    return <p class="muted">Only players and officials can talk.</p>;
  }
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim()) run();
      }}
    >
      <SeatChoice label="Speak as" />
      {hasSide && <Chips label="To" options={HEARERS} chosen={hearers} onToggle={setHearers} />}
      <div class="talk-say">
        <Text label="Your words" value={text} onChange={setText} />
        <Button kind="primary" type="submit" busy={busy}>
          Say
        </Button>
      </div>
      <Refused refusal={refusal} />
      <small>
        {toSide
          ? "Your side and any referee hear it now, and everybody once the game ends."
          : "It stays in the game's record."}
      </small>
    </form>
  );
}
