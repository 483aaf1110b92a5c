import type { Fact } from "#pb/facts";
import { FieldType } from "#pb/forms";
import type { Ship } from "#pb/scorecard";
import { Player } from "../game/players";
import { isOfficial } from "../game/rights";
import { useSession } from "../game/session";
import { Button } from "../ui/controls";
import { formAsking, newFact } from "./facts/happenings";

interface SidelessProps {
  ships: readonly Ship[];
  onReport: (start: Fact) => void;
}

/** Where sides decide: the players who have yet to take one, and for whom the visitor can. */
export function Sideless({ ships, onReport }: SidelessProps) {
  const session = useSession();
  const { players, sides, clock } = session.state.game;
  // After the first turn, somebody who has ships and no side means to play alone.
  const playsAlone = (name: string) =>
    (clock?.turn ?? 1) > 1 && ships.some((ship) => ship.owner === name);
  const waiting = players.filter(
    ({ name, side, left }) =>
      !side && !left && !playsAlone(name) && (isOfficial(session) || name === session.seat.value),
  );
  const form = formAsking(FieldType.SIDE, session.state.scenario);
  if (!form || !sides.length || !waiting.length) return null;
  return (
    <section class="card" aria-label="On no side yet">
      <h2>On no side yet</h2>
      {waiting.map(({ name }) => (
        <div key={name} class="row spread">
          <Player name={name} />
          <Button
            kind="primary"
            label={`Choose a side for ${name}`}
            onClick={() => onReport(newFact(form, {}, name))}
          >
            Choose a side
          </Button>
        </div>
      ))}
    </section>
  );
}
