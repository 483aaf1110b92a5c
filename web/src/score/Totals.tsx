import { Player } from "../game/players";
import { useSession } from "../game/session";
import { pointsTold } from "../game/words";

export function Totals() {
  const { players, sides } = useSession().state.game;
  if (!players.length) return null;
  return (
    <ul class="score-totals" aria-label="Totals">
      {sides
        .filter((side) => side.players.some((name) => name !== side.name))
        .map((side) => (
          <li key={`side ${side.name}`}>
            <bdi>{side.name}</bdi> <b>{pointsTold(side.total)}</b>
          </li>
        ))}
      {players.map((player) => (
        <li key={`player ${player.name}`}>
          <Player name={player.name} /> <b>{pointsTold(player.total)}</b>
        </li>
      ))}
    </ul>
  );
}
