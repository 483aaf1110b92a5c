import { useState } from "preact/hooks";
import type { Fact } from "#pb/facts";
import { FieldType } from "#pb/forms";
import type { Ship } from "#pb/scorecard";
import type { Receipt } from "#pb/views";
import { onlySeat } from "../game/rights";
import { useSession } from "../game/session";
import { Button } from "../ui/controls";
import { Confirm } from "./Confirm";
import { FactFields } from "./facts/FactFields";
import { fieldOfType, formOf, missingFrom, valuesOf } from "./facts/happenings";
import { useEveryShip } from "./ships";
import { useReportDraft } from "./useReportDraft";

interface ReportProps {
  /** The form as it opens. */
  start: Fact;
  ships: readonly Ship[];
  onDone: (receipt: Receipt | undefined) => void;
}

export function Report({ start, ships, onDone }: ReportProps) {
  const session = useSession();
  const { game, scenario } = session.state;
  const { key, fact, setFact, isBegun } = useReportDraft(start);
  const [attempt, setAttempt] = useState(0);
  function startAgain() {
    setFact(undefined);
    setAttempt(attempt + 1);
  }
  // A late report may be of a ship that has left play since.
  const earlier = useEveryShip(!!fact.at).value?.filter(
    ({ departure }) => !departure || (departure.at?.turn ?? 0) >= (fact.at?.turn ?? 0),
  );
  const players = game.players
    .filter((each) => !each.left)
    .map((each) => each.name)
    .sort();
  const roster = { players, ships: earlier ?? ships, seat: onlySeat(session) };
  const form = formOf(fact, scenario);
  const newcomer = fieldOfType(form, FieldType.ANY_PLAYER);
  // It is timed here, since a bad connection may deliver it after the clock has moved on.
  const timed = { ...fact, at: fact.at ?? game.clock };
  return (
    <Confirm
      command={{ kind: { case: "report", value: timed } }}
      missing={missingFrom(fact, scenario)}
      newName={newcomer && String(valuesOf(fact, form)[newcomer.name])}
      drafts={[key]}
      label="Record"
      onDone={onDone}
    >
      <FactFields key={attempt} fact={fact} onChange={setFact} roster={roster}>
        <Button disabled={!isBegun} onClick={startAgain}>
          Clear the form
        </Button>
      </FactFields>
    </Confirm>
  );
}
