import type { BattlefieldProps } from "../battle/Battlefield";

export function ThrustBattlefield(_: BattlefieldProps) {
  return null;
}
