import "./score.css";
import { useCallback, useState } from "preact/hooks";
import type { Fact } from "#pb/facts";
import { FieldType, type HappeningForm } from "#pb/forms";
import type { Receipt } from "#pb/views";
import { reachable } from "../api/insist";
import { disputesLink } from "../game/links";
import { isJudge, isPlayable, takesPart } from "../game/rights";
import { SeatChoice } from "../game/SeatChoice";
import { useSession } from "../game/session";
import { count, isOver } from "../game/words";
import { Log } from "../log/Log";
import { waitingIn } from "../outbox/outbox";
import { Button } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Empty, Loading, Notice, Refused } from "../ui/notices";
import { Clock } from "./Clock";
import { Confirm } from "./Confirm";
import { Draws } from "./Draws";
import { fieldOfType, formOf, hasShips } from "./facts/happenings";
import { Beginning, Happenings } from "./Happenings";
import type { EventKind } from "./latest";
import { Prizes } from "./Prizes";
import { Recorded } from "./Recorded";
import { Report } from "./Report";
import { Sideless } from "./Sideless";
import { useShipsInPlay } from "./ships";
import { Totals } from "./Totals";
import { Usual, usualForms } from "./Usual";

const LATEST = 6;
const LOGGED: EventKind[] = [
  "factRecorded",
  "factAdded",
  "factCorrected",
  "factStruck",
  "rulingChanged",
  "rulesChanged",
  "pointsAwarded",
  "duplicateSuspected",
  "lotsDrawn",
  "playerRenamed",
  "playerRemoved",
  "gameEnded",
  "gameReopened",
  "gameRestored",
];

type Opened = Fact | "undo" | "draws";

export function Scorekeeper() {
  const session = useSession();
  const { game, scenario } = session.state;
  const { value: ships, refusal } = useShipsInPlay();
  const [opened, open] = useState<Opened>();
  const [recorded, setRecorded] = useState<Receipt>();
  const dismiss = useCallback(() => setRecorded(undefined), []);
  if (!ships)
    return <div class="page">{refusal ? <Refused refusal={refusal} /> : <Loading />}</div>;

  const canReport = takesPart(session) && !isOver(game.stage) && isPlayable(session);
  const usual = usualForms(scenario);
  const needsShip = ({ fields }: HappeningForm) =>
    fields.some(({ type, required }) => required && type === FieldType.SHIP);
  const possible = usual.filter((form) => (needsShip(form) ? ships : game.players).length);
  const hasBegun = hasShips(scenario) ? ships.length > 0 : game.players.length > 1;
  const deal = scenario.forms.find((form) => !form.custom && fieldOfType(form, FieldType.CARD));
  const waiting = waitingIn(session.id);
  const latest = session.recent.value.filter((each) => LOGGED.includes(each.event?.kind.case));
  const close = () => open(undefined);
  function done(receipt: Receipt | undefined) {
    close();
    setRecorded(receipt);
  }
  return (
    <div class="page score-page">
      {waiting > 0 && !reachable.value && (
        <Notice tone="warning">
          {count(waiting, "entry is", "entries are")} on the way. There is no need to enter anything
          again.
        </Notice>
      )}
      <div class="stack">
        {canReport ? <Clock /> : <Onlooker />}
        <Totals />
        {canReport && <SeatChoice label="Report as" />}
        {canReport && <Sideless ships={ships} onReport={open} />}
        {canReport && !hasBegun && <Beginning onReport={open} />}
        {canReport && <Usual forms={possible} ships={ships} onDone={setRecorded} />}
        {deal && <Prizes deal={deal} ships={ships} onReport={canReport ? open : undefined} />}
      </div>
      <div class="stack">
        {canReport && (
          <Happenings except={[...usual, deal]} onReport={open} onDraw={() => open("draws")} />
        )}
        <section class="card" aria-label="Latest">
          <header class="row spread">
            <h2>Latest</h2>
            {canReport && latest.length > 0 && (
              <Button onClick={() => open("undo")}>Undo my last</Button>
            )}
          </header>
          {latest.length ? (
            <Log entries={[...latest].reverse()} most={LATEST} />
          ) : (
            <Empty>Nothing has been reported yet.</Empty>
          )}
        </section>
      </div>
      <div role="status" class="score-status">
        {recorded && (
          <Recorded
            receipt={recorded}
            onGone={dismiss}
            onUndo={
              recorded.entries[0]?.event?.kind.case === "factStruck"
                ? undefined
                : () => open("undo")
            }
          />
        )}
      </div>
      {opened === "undo" && (
        <Dialog title="Undo your last entry" onClose={close}>
          <SeatChoice label="Whose" />
          <Confirm
            command={{ kind: { case: "undo", value: {} } }}
            label="Strike it out"
            onDone={done}
          />
        </Dialog>
      )}
      {opened === "draws" && (
        <Dialog title="Dice and draws" onClose={close}>
          <SeatChoice label="Draw as" />
          <Draws onReport={open} />
        </Dialog>
      )}
      {typeof opened === "object" && (
        <Dialog title={formOf(opened, scenario).title} onClose={close}>
          <p class="muted">{formOf(opened, scenario).help}</p>
          <SeatChoice label="Report as" />
          <Report start={opened} ships={ships} onDone={done} />
        </Dialog>
      )}
    </div>
  );
}

function Onlooker() {
  const session = useSession();
  if (!isPlayable(session)) return null;
  return (
    <Notice>
      {isOver(session.state.game.stage) ? (
        <>
          The game has ended. Only a <a href={disputesLink(session.id)}>dispute</a> can change its
          score now.
          {isJudge(session) && " If that was a mistake, reopen it on the Table tab."}
        </>
      ) : (
        "You are watching. To keep score, ask the host for an invitation."
      )}
    </Notice>
  );
}
