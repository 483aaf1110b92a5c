import { useEffect, useRef } from "preact/hooks";
import { gameLink } from "../game/links";
import { useSession } from "../game/session";
import { useStandings } from "../standings/hooks";
import { Ranks } from "../standings/Ranks";
import { resultTold } from "../standings/words";
import { Refused } from "../ui/notices";
import { scrollPanelToTop } from "./BattleLayout";

export function Result() {
  const session = useSession();
  const { value: standings, refusal } = useStandings();
  const ending = session.recent.value.findLast((entry) => entry.kind === "game-ended")?.event?.kind;
  const cause = ending?.case === "gameEnded" ? ending.value.cause : "";
  const card = useRef<HTMLElement>(null);
  useEffect(() => scrollPanelToTop(card.current), [!standings]);
  if (!standings) return <Refused refusal={refusal} />;
  return (
    <section class="card" aria-label="Result" ref={card}>
      <h2>{resultTold(standings)}</h2>
      <p class="muted">
        {cause || "The game is over."}{" "}
        {standings.provisional ? "A dispute may change the result." : "Every secret is open."}
      </p>
      <Ranks players={standings.players} sides={standings.sides} />
      <a class="button primary" href={gameLink(session.id, "replay")}>
        Watch the replay
      </a>
    </section>
  );
}
