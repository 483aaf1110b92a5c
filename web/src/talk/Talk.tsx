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
import { OperatorOnly } from "../home/OperatorOnly";
import { isOnItsWay } from "../outbox/outbox";
import { Act, Button, Check, Chips, Text } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Empty, Refused } from "../ui/notices";
import { type Conversation, type Remark, useConversation } from "./hooks";

/** A button that counts what is unread, and opens the table talk. */
export function Talk() {
  const { id } = useSession();
  const conversation = useConversation();
  const [isOpen, setOpen] = useState(false);
  const { remarks } = conversation;
  const latest = remarks.at(-1)?.event;
  const read = Number(recall(`talk-read.${id}`));
  const unread = isOpen ? 0 : remarks.filter((each) => each.text && each.event > read).length;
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

function Remarks({ conversation }: { conversation: Conversation }) {
  const [wantsToErase, setErasing] = useState(false);
  const [asOperator, setAsOperator] = useState(false);
  const hasAny = conversation.remarks.some((each) => !each.erasedBy);
  const isErasing = wantsToErase && hasAny;
  const erasing = isErasing ? { asOperator } : undefined;
  return (
    <>
      <Transcript conversation={conversation} erasing={erasing} />
      {hasAny && (
        <Button kind="quiet" onClick={() => setErasing(!isErasing)}>
          {isErasing ? "Stop erasing" : "Erase a message"}
        </Button>
      )}
      {isErasing && (
        <OperatorOnly deed="Erasing somebody else's words" folded>
          <Check label="As the server's operator" value={asOperator} onChange={setAsOperator} />
        </OperatorOnly>
      )}
    </>
  );
}

interface TranscriptProps {
  conversation: Conversation;
  erasing?: { asOperator: boolean };
}

function Transcript({ conversation: { remarks: all, earlier }, erasing }: TranscriptProps) {
  // The operator may have to erase what they cannot read.
  const remarks = all.filter((each) => each.text || each.erasedBy || erasing?.asOperator);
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
      {remarks.length === 0 && !earlier && (
        <Empty>
          {all.length
            ? "Talk is only for those who were there to hear it."
            : "Nobody has said anything yet."}
        </Empty>
      )}
      {remarks.map((remark) => (
        <div key={remark.event}>
          <strong>
            <Player name={remark.speaker} />
          </strong>{" "}
          {remark.toSide && <span class="tag">To the side</span>}
          {remark.text ? (
            <p dir="auto">{remark.text}</p>
          ) : (
            <p class="muted">
              {remark.erasedBy
                ? `Erased by ${remark.erasedBy}.`
                : `Event ${remark.event}, which you did not hear.`}
            </p>
          )}
          {erasing && !remark.erasedBy && <Erase remark={remark} {...erasing} />}
        </div>
      ))}
    </div>
  );
}

function Erase({ remark: { event, grants }, asOperator }: { remark: Remark; asOperator: boolean }) {
  const session = useSession();
  const { myGrants, myLostAccess, grants: present } = session.state.access;
  const own = myGrants.flatMap((each) => [each.id, each.resumes, each.lentBy]);
  const isOwn = grants.some((id) => id && own.includes(id));
  // Only the server knows which of the places that were taken away was this visitor's.
  const mayBeOwn = !!myLostAccess && !present.some((each) => each.id === grants[0]);
  if (!isOwn && !mayBeOwn && !asOperator) return null;
  const value = { event, asOperator: asOperator && !isOwn };
  return <Act act={() => session.send({ kind: { case: "erase", value } })}>Erase for good</Act>;
}

const HEARERS = [
  { value: "all", label: "The table" },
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
          ? "Only your side can read it, now or later."
          : "Only those who are in the game now can read it."}
      </small>
    </form>
  );
}
