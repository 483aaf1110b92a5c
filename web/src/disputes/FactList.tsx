import { useState } from "preact/hooks";
import { audit } from "../api/clients";
import { useQuery } from "../api/hooks";
import { useSession } from "../game/session";
import { Figure } from "../score/facts/inputs";
import { useLatest } from "../score/latest";
import { Button } from "../ui/controls";
import { Empty, Loading, Refused } from "../ui/notices";

const FACTS_SHOWN = 8;

interface FactListProps {
  /** The latest event to show at first. */
  from?: number;
  onPick: (fact: number) => void;
}

/** The game's facts as they now stand, a few at a time and the latest first. */
export function FactList({ from, onPick }: FactListProps) {
  const session = useSession();
  const { events } = session.state.game;
  const [first] = useState(from ?? events);
  const [earlier, setEarlier] = useState<string[]>([]);
  const [typed, setTyped] = useState<number>();
  const until = Math.min(typed || first, events);
  const asked = { gameId: session.id, until, pageSize: FACTS_SHOWN, pageToken: earlier.at(-1) };
  const { value, refusal, isCurrent } = useQuery(
    (options) => audit.listFacts(asked, options),
    [until, asked.pageToken, useLatest(["rescored"])],
    typed ? 200 : 0,
  );
  if (!value) return refusal ? <Refused refusal={refusal} /> : <Loading />;
  return (
    <div class="stack">
      {!value.facts.length && <Empty>No fact was recorded here.</Empty>}
      <ul class="dispute-choices" aria-label="Facts">
        {value.facts.map(({ fact, text, struck, trail }) => (
          <li key={fact?.id}>
            <button type="button" onClick={() => onPick(fact?.id ?? 0)}>
              <span>
                {struck ? <s>{text}</s> : text}
                {trail.length > 1 && <small>{struck ? "Struck out" : "As corrected"}</small>}
              </span>{" "}
              <small>{fact?.id}</small>
            </button>
          </li>
        ))}
      </ul>
      <div class="row dispute-paging">
        <Button
          disabled={!value.nextPageToken}
          busy={!isCurrent}
          onClick={() => isCurrent && setEarlier([...earlier, value.nextPageToken])}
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
