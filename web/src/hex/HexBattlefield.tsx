import type { BattlefieldProps } from "../battle/Battlefield";

export function HexBattlefield(_: BattlefieldProps) {
  return null;
}
