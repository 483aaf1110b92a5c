import { isPlayable, seesAll } from "../game/rights";
import { useSession } from "../game/session";
import { useServer } from "../home/hooks";
import { OperatorOnly } from "../home/OperatorOnly";
import { ForkForm } from "../hosting/Fork";
import { Copyable } from "../ui/Copyable";
import { Dialog } from "../ui/Dialog";
import { replayLink } from "./playhead";

interface ShareProps {
  at: number;
  asCorrected: boolean;
  onClose: () => void;
}

export function Share({ at, asCorrected, onClose }: ShareProps) {
  const session = useSession();
  const { game, scenario } = session.state;
  const { value: server } = useServer();
  const address = new URL(
    replayLink(session.id, at, asCorrected),
    server?.publicUrl || location.href,
  );
  return (
    <Dialog title={`Event ${at.toLocaleString("en")}`} onClose={onClose}>
      <Copyable label="Link to this event" text={address.href} />
      {game.setup?.private && <small>The game is private, so it opens only for its people.</small>}
      <h3>Play on from here</h3>
      {!isPlayable(session) ? (
        <p class="muted">{scenario.missing}</p>
      ) : seesAll(session) ? (
        <OperatorOnly deed="Forking a game" folded>
          <ForkForm at={at} />
        </OperatorOnly>
      ) : (
        <p class="muted">A fork would open the secrets, so it must wait until the game ends.</p>
      )}
    </Dialog>
  );
}
