import { useMemo } from "preact/hooks";
import type { BattlefieldProps } from "../battle/Battlefield";
import { BattleLayout } from "../battle/BattleLayout";
import { HexMap } from "./map/HexMap";
import { sceneOf } from "./scene";

export function HexBattlefield({ view, recent, above, below }: BattlefieldProps) {
  const scene = useMemo(() => sceneOf(view), [view]);
  const watched = scene.ships.map((ship) => ship.helm.hex);
  return (
    <BattleLayout map={<HexMap scene={scene} recent={recent} watched={watched} onTap={() => {}} />}>
      {above}
      {below}
    </BattleLayout>
  );
}
