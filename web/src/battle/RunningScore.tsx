import "./score.css";
import { Player } from "../game/players";
import { useSession } from "../game/session";
import { pointsTold } from "../game/words";

/** Best first, by sides where they pool their points. */
export function RunningScore({ seat }: { seat?: string }) {
  const { players, sides } = useSession().state.game;
  const isPooled = sides.some((side) => side.players.length > 1);
  const rows = isPooled ? sides : players.map((each) => ({ ...each, players: [each.name] }));
  return (
    <ol class="running-score" aria-label="Score">
      {rows.map(({ name, total, players }) => (
        <li key={name} aria-current={(seat !== undefined && players.includes(seat)) || undefined}>
          {isPooled ? <bdi>{name}</bdi> : <Player name={name} />} <b>{pointsTold(total)}</b>
        </li>
      ))}
    </ol>
  );
}
