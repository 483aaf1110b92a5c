import type { MessageInitShape } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import type { SetDeadlineSchema } from "#pb/pacing";
import { isJudge } from "../game/rights";
import { useSession } from "../game/session";
import { isOver } from "../game/words";
import { Act } from "../ui/controls";
import { Deadline } from "./Deadline";
import { Duration, secondsIn, spanOf } from "./Duration";
import { deadlinesTold, isPaced, pacingTold } from "./pacing";
import { DAY } from "./time";

type Change = MessageInitShape<typeof SetDeadlineSchema>["change"];

/** For the Table tab. */
export function PaceCard() {
  const session = useSession();
  const { game } = session.state;
  if (!game.setup?.refereed || isOver(game.stage)) return null;
  return (
    <section class="card" aria-label="Pace">
      <h2>Pace</h2>
      <p>
        {pacingTold(game.setup)} {deadlinesTold(game)}
      </p>
      {isJudge(session) ? <DeadlineTools /> : <Deadline wait={game.wait} />}
    </section>
  );
}

/** For a host or a referee. */
export function DeadlineTools() {
  const session = useSession();
  const { wait, setup } = session.state.game;
  const { paused = false, seconds = 0 } = wait ?? {};
  const [extra, setExtra] = useState(spanOf(Math.min(seconds || DAY, DAY)));
  const [length, setLength] = useState(spanOf(seconds || 2 * DAY));
  const ask = (change: Change) =>
    session.send({ kind: { case: "setDeadline", value: { change } } });
  return (
    <>
      {(seconds > 0 || paused) && (
        <div class="post-tool">
          <p>
            <Deadline wait={wait} />
          </p>
          <Act act={() => ask({ case: "paused", value: !paused })}>
            {paused ? "Resume" : "Pause"}
          </Act>
        </div>
      )}
      {(wait?.deadline || !!wait?.secondsLeft) && (
        <div class="post-tool">
          <Duration label="Add to this wait" value={extra} onChange={setExtra} />
          <Act
            disabled={!secondsIn(extra)}
            act={() => ask({ case: "extend", value: secondsIn(extra) })}
          >
            Extend
          </Act>
        </div>
      )}
      <div class="post-tool">
        <Duration label="Allow each wait" value={length} onChange={setLength} />
        <Act
          disabled={!secondsIn(length)}
          act={() => ask({ case: "seconds", value: secondsIn(length) })}
        >
          Set
        </Act>
      </div>
      {seconds > 0 && (
        <small>
          A new length starts the present wait afresh. For a shorter one, the players are asked
          first.
        </small>
      )}
      {seconds > 0 && !isPaced(setup) && (
        <Act act={() => ask({ case: "seconds", value: 0 })}>Have no deadlines</Act>
      )}
    </>
  );
}
