import { allEvents } from "../../api/clients";
import { useQuery } from "../../api/hooks";
import { isJudge } from "../../game/rights";
import { useSession } from "../../game/session";
import { Act } from "../../ui/controls";
import { seatsTaken } from "../seats";

export function Insurance() {
  const { game, scenario } = useSession().state;
  const applies =
    scenario.declarations.includes("insure") && game.setup?.rulings.insurance === "on";
  return applies ? <Policies /> : null;
}

function Policies() {
  const session = useSession();
  const seats = seatsTaken(session.state);
  const asked = { gameId: session.id, kinds: ["insure"] };
  const { value } = useQuery((options) => allEvents(asked, options), [session.state.game.events]);
  const named = (value ?? []).flatMap(({ event }) => {
    const fact = event?.kind.case === "factRecorded" ? event.kind.value.fact : undefined;
    return fact?.happening.case === "insure" ? [fact.happening.value.player] : [];
  });
  const isOfficial = isJudge(session);
  return (
    <section class="card" aria-label="Insurance">
      <h2>Insurance</h2>
      <p class="muted">Each side names the one player whose ships are insured.</p>
      <ul class="hosting-list">
        {seats.map(({ name: player, side }) => {
          const isOwn = session.seats.value.includes(player);
          const team = seats.filter((each) => each.side === side).map((each) => each.name);
          const report = { happening: { case: "insure" as const, value: { player } } };
          return (
            <li key={player}>
              <bdi>{player}</bdi>
              {named.findLast((each) => team.includes(each)) === player ? (
                <span class="tag">Insured</span>
              ) : (
                (isOwn || isOfficial) && (
                  <Act
                    label={`Insure ${player}`}
                    act={() =>
                      session.send({ kind: { case: "report", value: report } }, isOwn ? player : "")
                    }
                  >
                    Insure
                  </Act>
                )
              )}
            </li>
          );
        })}
      </ul>
    </section>
  );
}
