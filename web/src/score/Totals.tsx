import { Player } from "../game/players";
import { useSession } from "../game/session";

export function Totals() {
  const { players, sides } = useSession().state.game;
  const shown = (total: string) => total.replace("-", "−");
  if (!players.length) return null;
  return (
    <ul class="score-totals" aria-label="Totals">
      {sides
        .filter((side) => side.players.length > 1)
        .map((side) => (
          <li key={`side ${side.name}`}>
            <bdi>{side.name}</bdi> <b>{shown(side.total)}</b>
          </li>
        ))}
      {players.map((player) => (
        <li key={`player ${player.name}`}>
          <Player name={player.name} /> <b>{shown(player.total)}</b>
        </li>
      ))}
    </ul>
  );
}
