import { useMemo, useState } from "preact/hooks";
import { Role } from "#pb/access";
import { audit, league, randomId } from "../api/clients";
import { useQuery } from "../api/hooks";
import { insist } from "../api/insist";
import { eventLink, gameLink } from "../game/links";
import { useSession } from "../game/session";
import { isOver } from "../game/words";
import { OperatorOnly } from "../home/OperatorOnly";
import { go } from "../route";
import { Copyable } from "../ui/Copyable";
import { Text } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";

export function Share({ at, onClose }: { at: number; onClose: () => void }) {
  const session = useSession();
  const { game, board } = session.state;
  const { value: server } = useQuery((options) => league.getServer({}, options), []);
  const address = new URL(eventLink(session.id, at), server?.publicUrl || location.href);
  const seesAll = !board || isOver(game.stage) || session.holds(Role.REFEREE);
  return (
    <Dialog title={`Event ${at.toLocaleString("en")}`} onClose={onClose}>
      <Copyable label="Link to this event" text={address.href} />
      {game.setup?.private && <small>The game is private, so it opens only for its people.</small>}
      <h3>Play on from here</h3>
      {seesAll ? (
        <OperatorOnly deed="Forking a game" folded>
          <Fork at={at} />
        </OperatorOnly>
      ) : (
        <p class="muted">A fork would open the secrets, so it must wait until the game ends.</p>
      )}
    </Dialog>
  );
}

function Fork({ at }: { at: number }) {
  const { id, state } = useSession();
  const [title, setTitle] = useState("");
  const requestId = useMemo(() => randomId(), [at, title]);
  async function fork() {
    const point = { place: { case: "event" as const, value: at } };
    const host = state.access.myGrants.at(-1)?.name;
    const asked = { gameId: id, requestId, at: point, title, host };
    const { receipt } = await insist((options) => audit.forkGame(asked, options));
    go(gameLink(receipt?.head?.gameId ?? id, state.board && "table"));
  }
  return (
    <Form submit="Fork" act={fork}>
      <p class="muted">
        A fork is a new game that you host, and this one stays as it is.
        {state.board && " It goes on from the last prompt, with new dice and empty seats."}
      </p>
      <Text label="Title" placeholder={state.game.setup?.title} value={title} onChange={setTitle} />
    </Form>
  );
}
