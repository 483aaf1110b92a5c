import type { Standings } from "#pb/views";
import { listed } from "../game/words";

export function resultTold({ winners, sides }: Standings): string {
  if (winners.length === 0) return "Nobody wins";
  const won = sides.filter((side) => side.players.some((name) => winners.includes(name)));
  const names = won.length ? won.map((side) => side.name) : winners;
  return names.length > 1 ? `${listed(names)} share the win` : `${names[0]} wins`;
}
