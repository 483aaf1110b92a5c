import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { BoardView } from "#pb/views";
import { BattleLayout } from "../battle/BattleLayout";
import { GridOfTheMap } from "../hex/grid";
import { HexMap } from "../hex/map/HexMap";
import { sceneOf } from "../hex/scene";

/** A table game's ships, where they were last reported. */
export function TableBattlefield(props: { view: BoardView; children: ComponentChildren }) {
  const scene = useMemo(() => sceneOf(props.view), [props.view]);
  const watched = scene.ships.map(({ helm }) => helm.hex);
  return (
    <GridOfTheMap.Provider value={scene.grid}>
      <BattleLayout map={<HexMap scene={scene} watched={watched} />}>{props.children}</BattleLayout>
    </GridOfTheMap.Provider>
  );
}
