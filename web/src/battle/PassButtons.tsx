import type { CallOptions } from "@connectrpc/connect";
import { useState } from "preact/hooks";
import { type Prompt, Question } from "#pb/prompts";
import { useAction, useQuery } from "../api/hooks";
import { insist } from "../api/insist";
import { useSession } from "../game/session";
import { Button } from "../ui/controls";
import { Refused } from "../ui/notices";
import { PassDialog } from "./PassDialog";
import {
  habitsOf,
  type Passing,
  passCommand,
  stopsWhenNeeded,
  stopWhenNeeded,
  usualPass,
} from "./passing";

/** In the Grave Yard, a pass still stops for the turn's other chances, but gives this one up. */
const FORGONE: Partial<Record<Question, string>> = {
  [Question.BROADSIDE]: "Hold fire",
  [Question.BOARDING]: "Send nobody",
};

/** The usual pass in one tap, any other in a dialog, and a way to stop. */
export function PassButtons({ seat, open }: { seat: string; open?: Prompt }) {
  const session = useSession();
  const { board } = session.state;
  const isPassing = board?.seats.some((each) => each.name === seat && each.passing);
  // Then each order passes, and the order's own card has the controls.
  const isQuick = stopsWhenNeeded(session, seat);
  const isAskable = habitsOf(session).askable.some((each) => each.value === open?.question);
  const canSkip = !isQuick && (!open || isAskable);
  const [choosing, setChoosing] = useState<Passing>();
  const suggest = (options: CallOptions) => usualPass(session, seat, open?.question, options);
  const { value: usual } = useQuery(canSkip ? suggest : undefined, [
    seat,
    board?.prompts[0]?.prompt?.id,
  ]);
  const { run, busy, refusal } = useAction((work: () => Promise<unknown>) => work());
  const send = (pass: Passing) => session.send(passCommand(pass), seat);
  const usualTold = usual?.range === undefined ? "Pass the turn" : `Pass to range ${usual.range}`;
  async function stop() {
    await send({ cancel: true });
    if (isQuick) stopWhenNeeded(session, false);
  }
  return (
    <>
      <div class="pass-buttons">
        {isPassing && !(isQuick && open) && (
          <Button busy={busy} onClick={() => run(stop)}>
            Stop passing
          </Button>
        )}
        {canSkip && (open || !isPassing) && (
          <Button busy={busy} onClick={() => run(async () => send(await insist(suggest)))}>
            {FORGONE[open?.question ?? Question.UNSPECIFIED] ?? usualTold}
          </Button>
        )}
        {canSkip && !isPassing && (
          <Button
            kind="quiet"
            label="Pass until…"
            busy={busy}
            onClick={() => run(() => insist(suggest).then(setChoosing))}
          >
            Until…
          </Button>
        )}
      </div>
      <Refused refusal={refusal} />
      {choosing && (
        <PassDialog seat={seat} usual={choosing} onClose={() => setChoosing(undefined)} />
      )}
    </>
  );
}
