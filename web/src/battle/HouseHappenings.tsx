import { useCallback, useState } from "preact/hooks";
import type { HappeningForm } from "#pb/forms";
import type { Receipt } from "#pb/views";
import { isJudge } from "../game/rights";
import { useSession } from "../game/session";
import { newFact } from "../score/facts/happenings";
import { Recorded } from "../score/Recorded";
import { Report } from "../score/Report";
import { useShipsInPlay } from "../score/ships";
import { Button } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Loading, Refused } from "../ui/notices";

/** What a rules file adds to a refereed game. The server cannot see it happen, so a judge says. */
export function HouseHappenings() {
  const session = useSession();
  const { forms, houseHappenings } = session.state.scenario;
  const [opened, open] = useState<HappeningForm>();
  const [recorded, setRecorded] = useState<Receipt>();
  const dismiss = useCallback(() => setRecorded(undefined), []);
  if (!houseHappenings.length || !isJudge(session)) return null;
  function done(receipt: Receipt | undefined) {
    open(undefined);
    setRecorded(receipt);
  }
  return (
    <section class="card" aria-label="House rules">
      <h2>House rules</h2>
      <small>Starledger cannot see these happen, so you report them.</small>
      <div class="score-happenings">
        {forms
          .filter((form) => houseHappenings.includes(form.name))
          .map((form) => (
            <Button key={form.name} onClick={() => open(form)}>
              {form.title}
            </Button>
          ))}
      </div>
      <div role="status">{recorded && <Recorded receipt={recorded} onGone={dismiss} />}</div>
      {opened && (
        <Dialog title={opened.title} onClose={() => open(undefined)}>
          <Reporting form={opened} onDone={done} />
        </Dialog>
      )}
    </section>
  );
}

function Reporting({ form, onDone }: { form: HappeningForm; onDone: (receipt?: Receipt) => void }) {
  const { value: ships, refusal } = useShipsInPlay();
  if (!ships) return refusal ? <Refused refusal={refusal} /> : <Loading />;
  return <Report start={newFact(form)} {...{ ships, onDone }} />;
}
