import { useState } from "preact/hooks";
import { Refusal } from "../api/refusal";
import { useSession } from "../game/session";
import { clockTold } from "../game/words";
import { Act, Button, Chips, Stepper } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Confirm } from "./Confirm";

export function Clock() {
  const session = useSession();
  const { clock, turnLength } = session.state.game;
  const { turn = 1, impulse = 0 } = clock ?? {};
  const [isSetting, setSetting] = useState(false);
  const next =
    impulse < turnLength
      ? { turn, impulse: impulse + 1 }
      : { turn: turn + 1, impulse: Math.min(turnLength, 1) };
  // If somebody else has moved it on meanwhile, the clock shows that, and no more need be said.
  const moveOn = () =>
    session.send({ kind: { case: "setClock", value: next } }).catch((error) => {
      if (Refusal.from(error).reason !== "STALE_CLOCK") throw error;
    });
  return (
    <section class="score-clock" aria-label="Clock">
      <Button label={`${clockTold(clock)}. Set the clock`} onClick={() => setSetting(true)}>
        {clockTold(clock)}
        <span aria-hidden="true">▾</span>
      </Button>
      <Act act={moveOn}>{next.turn > turn ? "Next turn" : "Next impulse"}</Act>
      {isSetting && <Setting start={{ turn, impulse }} onClose={() => setSetting(false)} />}
    </section>
  );
}

function Setting({
  start,
  onClose,
}: {
  start: { turn: number; impulse: number };
  onClose: () => void;
}) {
  const { turnLength } = useSession().state.game;
  const [time, setTime] = useState(start);
  const impulses = Array.from({ length: turnLength }, (_, place) => place + 1);
  return (
    <Dialog title="Set the clock" onClose={onClose}>
      <Confirm command={{ kind: { case: "setClock", value: time } }} label="Set" onDone={onClose}>
        <div class="stack">
          <div class="fact-count">
            <Stepper
              label="Turn"
              min={1}
              value={time.turn}
              onChange={(turn) => setTime({ turn, impulse: Math.min(turnLength, 1) })}
            />
          </div>
          {turnLength > 0 && (
            <Chips
              label="Impulse"
              options={impulses.map((each) => ({ value: each, label: each }))}
              chosen={time.impulse}
              onToggle={(impulse) => setTime({ ...time, impulse })}
            />
          )}
        </div>
      </Confirm>
    </Dialog>
  );
}
