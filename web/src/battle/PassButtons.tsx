import type { CallOptions } from "@connectrpc/connect";
import { useState } from "preact/hooks";
import type { Prompt } from "#pb/prompts";
import { useAction, useQuery } from "../api/hooks";
import { insist } from "../api/insist";
import { useSession } from "../game/session";
import { Button } from "../ui/controls";
import { Refused } from "../ui/notices";
import { PassDialog } from "./PassDialog";
import { habitsOf, type Passing, passCommand, usualPass } from "./passing";

/** The usual pass in one tap, any other in a dialog, and a way to stop. */
export function PassButtons({ seat, open }: { seat: string; open?: Prompt }) {
  const session = useSession();
  const { board } = session.state;
  const isPassing = board?.seats.some((each) => each.name === seat && each.passing);
  const canSkip = !open || habitsOf(session).askable.some((each) => each.value === open.question);
  const [choosing, setChoosing] = useState<Passing>();
  const suggest = (options: CallOptions) => usualPass(session, seat, open?.question, options);
  const { value: usual } = useQuery(canSkip ? suggest : undefined, [
    seat,
    board?.prompts[0]?.prompt?.id,
  ]);
  const { run, busy, refusal } = useAction((work: () => Promise<unknown>) => work());
  const send = (pass: Passing) => session.send(passCommand(pass), seat);
  return (
    <>
      <div class="pass-buttons">
        {isPassing && (
          <Button busy={busy} onClick={() => run(() => send({ cancel: true }))}>
            Stop passing
          </Button>
        )}
        {canSkip && (open || !isPassing) && (
          <Button busy={busy} onClick={() => run(async () => send(await insist(suggest)))}>
            {usual?.range === undefined ? "Pass the turn" : `Pass to range ${usual.range}`}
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
