import { useState } from "preact/hooks";
import type { Seat } from "#pb/seats";
import { type Receipt, Stage } from "#pb/views";
import { disputeIn } from "../disputes/lines";
import { caseLink } from "../game/links";
import { isJudge } from "../game/rights";
import { useSession } from "../game/session";
import { isOver, listed } from "../game/words";
import { go } from "../route";
import { Confirm } from "../score/Confirm";
import { Act, Button, Text } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Irrevocable } from "./Irrevocable";
import { holderOf } from "./seats";

export function Ending() {
  const session = useSession();
  const { game, board } = session.state;
  const seats = game.stage === Stage.PLAYING ? (board?.seats ?? []) : [];
  const mine = seats.filter((each) => session.seats.value.includes(each.name));
  const agreed = seats.filter((each) => each.hadEnough).map((each) => each.name);
  const mayEnd = isJudge(session);
  if (isOver(game.stage) || (!mayEnd && !mine.length)) return null;
  return (
    <section class="card" aria-label="Had enough?">
      <h2>Had enough?</h2>
      {seats.length > 0 && (
        <p class="muted">
          The game ends once every player but the bots agrees.
          {agreed.length > 0 && ` So far: ${listed(agreed)}.`}
        </p>
      )}
      {mine.map((seat) => (
        <div class="row" key={seat.name}>
          {mine.length > 1 && <bdi>{seat.name}:</bdi>}
          <SeatChoices seat={seat} />
        </div>
      ))}
      {mayEnd && (
        <div class="row">
          <Irrevocable
            deed="End the game"
            question="End the game for everybody?"
            act={() => session.send({ kind: { case: "end", value: {} } })}
          >
            {board
              ? "It cannot be started again, and every secret is shown."
              : "Nothing more can be reported, unless it is reopened."}{" "}
            The score can still be disputed.
          </Irrevocable>
        </div>
      )}
    </section>
  );
}

export function Reopening() {
  const session = useSession();
  const { game, board } = session.state;
  const [isOpen, setOpen] = useState(false);
  const [reason, setReason] = useState("");
  if (board || !isOver(game.stage) || !isJudge(session)) return null;
  function done(receipt: Receipt | undefined) {
    setOpen(false);
    if (disputeIn(receipt)) go(caseLink(session.id, disputeIn(receipt)));
  }
  return (
    <section class="card" aria-label="Ended by mistake?">
      <h2>Ended by mistake?</h2>
      <p class="muted">Play can go on. Everybody sees that the game was reopened.</p>
      <div class="row">
        <Button onClick={() => setOpen(true)}>Reopen the game</Button>
      </div>
      {isOpen && (
        <Dialog title="Reopen the game" onClose={() => setOpen(false)}>
          <Confirm
            command={{ kind: { case: "reopen", value: { reason } } }}
            label="Reopen"
            onDone={done}
          >
            <Text label="Why, if you care to say" value={reason} onChange={setReason} />
          </Confirm>
        </Dialog>
      )}
    </section>
  );
}

function SeatChoices({ seat }: { seat: Seat }) {
  const session = useSession();
  const { board, scenario } = session.state;
  const send = (kind: "agree" | "retire", cancel = false) =>
    session.send({ kind: { case: kind, value: { cancel } } }, seat.name);
  if (seat.left || seat.leaving) {
    return <Act act={() => send("retire", true)}>{seat.left ? "Come back" : "Stay after all"}</Act>;
  }
  const othersPlayOn = board?.seats.some(
    (each) =>
      each !== seat &&
      !(each.hadEnough || each.left || each.leaving) &&
      holderOf(session.state, each.name)?.bot === false,
  );
  return (
    <>
      {seat.hadEnough || othersPlayOn ? (
        <Act act={() => send("agree", seat.hadEnough)}>
          {seat.hadEnough ? "Play on after all" : "Agree to end"}
        </Act>
      ) : (
        <Irrevocable deed="Agree to end" question="End the game?" act={() => send("agree")}>
          You are the last to agree, so the game ends at once.
        </Irrevocable>
      )}
      {scenario.openSeating && (
        <Irrevocable deed="Leave the game" question="Leave the game?" act={() => send("retire")}>
          Your ships leave between turns. You keep your points, and can come back while the game
          lasts.
        </Irrevocable>
      )}
    </>
  );
}
