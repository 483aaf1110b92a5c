import { useState } from "preact/hooks";
import { Role } from "#pb/access";
import { Stage } from "#pb/views";
import { audit, randomId } from "../api/clients";
import { insist } from "../api/insist";
import { gameLink } from "../game/links";
import { useSession } from "../game/session";
import { isOver } from "../game/words";
import { useName } from "../home/hooks";
import { OperatorOnly } from "../home/OperatorOnly";
import { go } from "../route";
import { Button, Text } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";

export function Fork() {
  const session = useSession();
  const { game, board } = session.state;
  const [isOpen, setOpen] = useState(false);
  const seesAll =
    !board ||
    isOver(game.stage) ||
    session.holds(Role.REFEREE) ||
    board.seats.every((seat) => session.seats.value.includes(seat.name));
  if (!seesAll || game.stage === Stage.MUSTERING) return null;
  return (
    <section class="card">
      <h2>Play on from here</h2>
      <p class="muted">A fork is a copy that you host. This game stays as it is.</p>
      <div class="row">
        <Button onClick={() => setOpen(true)}>Fork the game</Button>
      </div>
      {isOpen && (
        <Dialog title="Fork the game" onClose={() => setOpen(false)}>
          <OperatorOnly deed="Forking a game">
            <ForkForm />
          </OperatorOnly>
        </Dialog>
      )}
    </section>
  );
}

function ForkForm() {
  const session = useSession();
  const [title, setTitle] = useState(session.state.game.setup?.title ?? "");
  const [host, setHost] = useName();
  async function fork() {
    const asked = { gameId: session.id, requestId: randomId(), title, host };
    const { receipt } = await insist((options) => audit.forkGame(asked, options));
    go(gameLink(receipt?.head?.gameId ?? "", "table"));
  }
  return (
    <Form submit="Make the fork" act={fork}>
      <Text label="Title" required value={title} onChange={setTitle} />
      <Text label="Your name" value={host} onChange={setHost} />
      {session.state.board && <p class="muted">Its seats start empty, for you to give out.</p>}
    </Form>
  );
}
