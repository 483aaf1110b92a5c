import type { Fact } from "#pb/facts";
import { FieldType, type HappeningForm } from "#pb/forms";
import { onlySeat } from "../game/rights";
import { useSession } from "../game/session";
import { Button } from "../ui/controls";
import { formAsking, formCalled, newFact } from "./facts/happenings";

interface HappeningsProps {
  /** Those that have a place of their own on the page. */
  except: readonly (HappeningForm | undefined)[];
  onReport: (start: Fact) => void;
  onDraw: () => void;
}

export function Happenings({ except, onReport, onDraw }: HappeningsProps) {
  const session = useSession();
  const seat = onlySeat(session);
  const forms = session.state.scenario.forms.filter(
    (form) => !except.includes(form) && !(seat && form.forOfficials),
  );
  return (
    <section class="card" aria-label="Something else">
      <h2>Something else</h2>
      <div class="score-happenings">
        {forms.map((form) => (
          <Button key={form.name} onClick={() => onReport(newFact(form, {}, seat))}>
            {form.title}
          </Button>
        ))}
        <Button onClick={onDraw}>Dice and draws</Button>
      </div>
    </section>
  );
}

export function Beginning({ onReport }: { onReport: (start: Fact) => void }) {
  const session = useSession();
  const { scenario } = session.state;
  const takingASide = formAsking(FieldType.SIDE, scenario);
  const launch = formCalled("launch", scenario);
  const joining = takingASide ?? (launch ? undefined : formCalled("join", scenario));
  const steps = [joining, launch].filter((form) => !!form);
  const withShips = takingASide
    ? "Each player takes a side, and then launches their ships."
    : "Launch a ship for each player. A new name joins the game.";
  return (
    <section class="card" aria-label="To begin">
      <h2>{launch ? "No ship is in play" : "Who is playing?"}</h2>
      <p>{launch ? withShips : "Enter each player, or invite them on the Table tab."}</p>
      <div class="row">
        {steps.map((form) => (
          <Button
            key={form.name}
            kind="primary"
            onClick={() => onReport(newFact(form, {}, onlySeat(session)))}
          >
            {form.title}
          </Button>
        ))}
      </div>
    </section>
  );
}
