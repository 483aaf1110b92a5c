import type { Fact } from "#pb/facts";
import { onlySeat } from "../game/rights";
import { useSession } from "../game/session";
import { Button } from "../ui/controls";
import { formOf, type Kind, kindsOf, newFact } from "./facts/happenings";

const IN_MAIN_VIEW: Kind[] = ["hit", "deal"];

interface HappeningsProps {
  onReport: (start: Fact) => void;
  onDraw: () => void;
}

export function Happenings({ onReport, onDraw }: HappeningsProps) {
  const session = useSession();
  const { scenario } = session.state;
  const seat = onlySeat(session);
  const kinds = kindsOf(scenario).filter(
    (kind) => !IN_MAIN_VIEW.includes(kind) && !(seat && formOf(kind, scenario).forOfficials),
  );
  return (
    <section class="card" aria-label="Something else">
      <h2>Something else</h2>
      <div class="score-happenings">
        {kinds.map((kind) => (
          <Button key={kind} onClick={() => onReport(newFact(kind, {}, seat))}>
            {formOf(kind, scenario).title}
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
  const steps = scenario.musters ? (["join", "launch"] as const) : (["launch"] as const);
  return (
    <section class="card" aria-label="To begin">
      <h2>No ship is in play</h2>
      <p>
        {scenario.musters
          ? "Each player takes a side, and then launches their ships."
          : "Launch a ship for each player. A new name joins the game."}
      </p>
      <div class="row">
        {steps.map((kind) => (
          <Button
            key={kind}
            kind="primary"
            onClick={() => onReport(newFact(kind, {}, onlySeat(session)))}
          >
            {formOf(kind, scenario).title}
          </Button>
        ))}
      </div>
    </section>
  );
}
