import "./statistics.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { data } from "../api/clients";
import { useQuery } from "../api/hooks";
import { disputesLink } from "../game/links";
import { useSession } from "../game/session";
import { Button } from "../ui/controls";
import { Loading, Refused } from "../ui/notices";
import { BattleReport } from "./BattleReport";
import { Behind, type Figure } from "./Behind";
import { Damage } from "./Damage";
import { Luck } from "./Luck";
import { Points } from "./Points";

const PAUSE_MS = 2000;

/** Each reading is of the whole game, so there is a pause between them however busy it is. */
function useStatistics() {
  const { id, state } = useSession();
  const [asOf, setAsOf] = useState(state.game.events);
  const query = useQuery(
    async (options) => (await data.getStatistics({ gameId: id }, options)).statistics,
    [asOf],
  );
  const isStale = query.isCurrent && asOf !== state.game.events;
  const latest = useRef(asOf);
  latest.current = state.game.events;
  useEffect(() => {
    if (!isStale) return;
    const timer = setTimeout(() => setAsOf(latest.current), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [isStale]);
  return query;
}

export function Statistics() {
  const { id } = useSession();
  const { value: figures, refusal } = useStatistics();
  const [opened, open] = useState<Figure>();
  const [isReporting, setReporting] = useState(false);
  return (
    <div class="page">
      <div class="row spread">
        <p class="muted">With every correction. Tap a figure for what it is made of.</p>
        <Button kind="primary" onClick={() => setReporting(true)}>
          Battle report
        </Button>
      </div>
      <Refused refusal={refusal} />
      {figures?.provisional && (
        <p class="notice warning">
          These may change: <a href={disputesLink(id)}>a dispute is open</a>.
        </p>
      )}
      {figures?.abridged && <p class="notice">Only the largest figures are shown.</p>}
      {figures ? (
        <div class="columns">
          <Damage damage={figures.damage} open={open} />
          <Points figures={figures} open={open} />
          <Luck luck={figures.luck} open={open} />
        </div>
      ) : (
        !refusal && <Loading />
      )}
      {opened && <Behind figure={opened} onClose={() => open(undefined)} />}
      {isReporting && <BattleReport onClose={() => setReporting(false)} />}
    </div>
  );
}
