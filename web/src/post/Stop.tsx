import { useState } from "preact/hooks";
import type { BoardView } from "#pb/views";
import { games } from "../api/clients";
import { useQuery } from "../api/hooks";
import { passCommand } from "../battle/passing";
import { LONGEST_NAME } from "../battle/Waiting";
import { isJudge } from "../game/rights";
import { useSession } from "../game/session";
import { listed, shortened } from "../game/words";
import { Act, Button } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Notice } from "../ui/notices";
import { Deadline } from "./Deadline";
import { DeadlineTools } from "./Deadlines";
import { deadlinesTold, isPaced } from "./pacing";

/** Why play has stopped, until when, and who is not waited for. */
export function Stop({ view, seat }: { view: BoardView; seat?: string }) {
  const session = useSession();
  const { game } = session.state;
  const { wait } = game;
  const [isChanging, setChanging] = useState(false);
  const asked = { gameId: session.id, seat, public: seat === undefined, after: game.events };
  const { value: report, isCurrent } = useQuery(
    isPaced(game.setup) ? (options) => games.getReport(asked, options) : undefined,
    [seat, wait?.prompt],
  );
  const why = report?.report?.sections.find((each) => each.name === "due")?.lines[0];
  const away = view.seats.filter((each) => each.away && !each.left).map((each) => each.name);
  const others = away.filter((name) => name !== seat).map((x) => shortened(x, LONGEST_NAME));
  const isTimed = !!wait?.deadline || !!wait?.paused;
  if (!why && !isTimed && !away.length && !isChanging) return null;
  return (
    <>
      <div class="post-stop">
        <p>
          {why && <span class={isCurrent ? undefined : "post-stale"}>{why}</span>}
          <Deadline wait={wait} />
          {others.length > 0 && <span>Away, and not waited for: {listed(others)}</span>}
        </p>
        {isTimed && isJudge(session) && (
          <Button kind="quiet" label="Change the deadline" onClick={() => setChanging(true)}>
            Deadline
          </Button>
        )}
      </div>
      {seat !== undefined && away.includes(seat) && (
        <Notice tone="warning">
          <div class="row spread">
            Play does not wait for you, since this seat missed too many deadlines.
            <Act act={() => session.send(passCommand({ cancel: true }), seat)}>I am back</Act>
          </div>
        </Notice>
      )}
      {isChanging && (
        <Dialog title="Deadlines" onClose={() => setChanging(false)}>
          <p class="muted">{deadlinesTold(game)}</p>
          <DeadlineTools />
        </Dialog>
      )}
    </>
  );
}
