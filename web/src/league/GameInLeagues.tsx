import { useState } from "preact/hooks";
import type { LeagueSummary } from "#pb/league_views";
import { useQuery } from "../api/hooks";
import { useSession } from "../game/session";
import { go } from "../route";
import { Button } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Loading, Refused } from "../ui/notices";
import { organised } from "./LeagueList";
import { LeagueContext, useLeagueQuery } from "./league";
import { AdmitForm } from "./tools/AddGame";

/** On a game's own page, for somebody who organises a league. */
export function GameInLeagues() {
  const { value: leagues } = useQuery(organised, []);
  const [chosen, setChosen] = useState<LeagueSummary>();
  if (!leagues?.length) return null;
  return (
    <section class="card">
      <h2>Add it to a league</h2>
      <div class="row">
        {leagues.map((each) => (
          <Button key={each.leagueId} onClick={() => setChosen(each)}>
            <bdi class="hosting-wrap">{each.name}</bdi>
          </Button>
        ))}
      </div>
      {chosen && (
        <Dialog title={`Add it to ${chosen.name}`} onClose={() => setChosen(undefined)}>
          <Admit leagueId={chosen.leagueId} />
        </Dialog>
      )}
    </section>
  );
}

function Admit({ leagueId }: { leagueId: string }) {
  const gameId = useSession().id;
  const { value: league, refusal } = useLeagueQuery(leagueId);
  if (!league) return refusal ? <Refused refusal={refusal} /> : <Loading />;
  return (
    <LeagueContext.Provider value={league}>
      <AdmitForm gameId={gameId} onDone={go} />
    </LeagueContext.Provider>
  );
}
