import { useState } from "preact/hooks";
import { useQuery } from "../api/hooks";
import { useSession } from "../game/session";
import { Figure } from "../score/facts/inputs";
import { Button } from "../ui/controls";
import { Empty, Loading, Refused } from "../ui/notices";
import { factsUntil } from "./lines";

interface FactListProps {
  /** The latest event to show at first. */
  from?: number;
  onPick: (fact: number) => void;
}

/** The game's facts to choose from, a few at a time and the latest first. */
export function FactList({ from, onPick }: FactListProps) {
  const session = useSession();
  const { events } = session.state.game;
  const [first] = useState(from ?? events);
  const [earlier, setEarlier] = useState<number[]>([]);
  const [typed, setTyped] = useState<number>();
  const until = earlier.at(-1) ?? Math.min(typed || first, events);
  const { value, refusal, isCurrent } = useQuery(
    (options) => factsUntil(session.id, until, options),
    [until],
    typed ? 200 : 0,
  );
  if (!value) return refusal ? <Refused refusal={refusal} /> : <Loading />;
  return (
    <div class="stack">
      {!value.facts.length && <Empty>No fact was recorded here.</Empty>}
      <ul class="dispute-choices" aria-label="Facts">
        {value.facts.map(({ number, text }) => (
          <li key={number}>
            <button type="button" onClick={() => onPick(number)}>
              <span>{text}</span> <small>{number}</small>
            </button>
          </li>
        ))}
      </ul>
      <div class="row dispute-paging">
        <Button
          disabled={!value.rest}
          busy={!isCurrent}
          onClick={() => isCurrent && setEarlier([...earlier, value.rest])}
        >
          Earlier
        </Button>
        <Button disabled={!earlier.length} onClick={() => setEarlier(earlier.slice(0, -1))}>
          Later
        </Button>
        <Figure
          label="Go to number"
          value={typed}
          onChange={(number) => {
            setTyped(number);
            setEarlier([]);
          }}
        />
      </div>
    </div>
  );
}
