import { useMemo, useState } from "preact/hooks";
import { Stage } from "#pb/views";
import type { BattlefieldProps } from "../battle/Battlefield";
import { BattleLayout, isCramped } from "../battle/BattleLayout";
import { NoAction } from "../battle/MainAction";
import { useSession } from "../game/session";
import { least } from "../lists";
import { PlanCard } from "../plans/PlanCard";
import { Paths, PlanPaths } from "../plans/PlanPaths";
import { usePlanning } from "../plans/usePlanning";
import { useSteering } from "../plans/useSteering";
import { GridOfTheMap } from "./grid";
import { HexDefaults } from "./HexDefaults";
import { HexOverride } from "./HexOverride";
import { HexMap, type Tap } from "./map/HexMap";
import { type Desk, hexOf } from "./orders/desk";
import { Orders } from "./orders/Orders";
import { Highlight } from "./orders/parts";
import { useDesk } from "./orders/useDesk";
import { Roster } from "./Roster";
import { type Scene, sceneOf } from "./scene";
import { UnitDialog } from "./UnitDialog";

/** How far off an enemy is still kept in sight, in hexes. */
const horizon = () => (isCramped() ? 5 : 24);

/** A player watches their own units and the nearest enemy. Anybody else watches every ship. */
function watchedBy(player: string | undefined, scene: Scene, desk?: Desk): string[] {
  const everybody = [
    ...scene.ships.map(({ seat, helm }) => ({ seat, hex: helm.hex })),
    ...scene.berths.flatMap(({ berth }) => (berth?.hex ? berth : [])),
  ];
  const mine = everybody.filter(({ seat }) => seat === player).map(({ hex }) => hex);
  const [first] = mine;
  if (!first) return everybody.map(({ hex }) => hex);
  const here = desk?.actor ? hexOf(desk.actor, scene) : first;
  const others = everybody.filter(({ seat }) => scene.areFoes(seat, player)).map(({ hex }) => hex);
  const nearest = least(others, (hex) => scene.grid.range(here, hex)) ?? here;
  return [here, ...mine, nearest].filter((hex) => scene.grid.range(here, hex) <= horizon());
}

export function HexBattlefield({ view, recent, asked, playing, above, below }: BattlefieldProps) {
  const session = useSession();
  const scene = useMemo(() => sceneOf(view), [view]);
  const [shown, show] = useState("");
  const orders = useDesk(asked, scene, show);
  const { desk, asking } = orders ?? {};
  const isLive = view === session.state.board && view.game?.stage === Stage.PLAYING;
  const held = isLive ? session.seats.value : [];
  const seat = asked?.prompt?.seat ?? playing ?? held.at(-1);
  const planning = usePlanning(isLive ? playing : undefined, asked, scene);
  const steering = useSteering(desk);

  /** The first tap on a unit picks it for the order, if it can be. The next opens its sheet. */
  function tap(tapped: Tap) {
    if (planning?.tap(tapped)) return;
    const names = tapped.units.map((unit) => unit.name);
    if (desk) {
      const [first = tapped.hex] = names;
      if (first !== desk.actor && desk.actors.includes(first)) return desk.act(first);
      const target = [...names, tapped.hex].find((each) => desk.targets.includes(each));
      if (target && target !== desk.target) return desk.aim(target);
      if (steering?.pursue(tapped) || asking?.tap?.(desk, tapped) || steering?.draw(tapped)) return;
    }
    show(names[0] ?? scene.berths.find(({ berth }) => berth?.hex === tapped.hex)?.name ?? "");
  }

  const map = (
    <HexMap
      scene={scene}
      recent={recent}
      watched={[
        ...watchedBy(seat, scene, desk),
        ...(planning?.watched ?? []),
        ...(steering?.watched ?? []),
      ]}
      note={desk && asking?.note?.(desk)}
      onTap={tap}
      under={(pixel) => (
        <>
          {planning && <PlanPaths planning={planning} pixel={pixel} />}
          {steering && !planning?.isOpen && <Paths paths={steering.paths} pixel={pixel} />}
          {steering?.goals.map((hex) => (
            <Highlight key={hex} hex={hex} picked />
          ))}
          {desk && desk.actors.length > 1 && <Highlight hex={hexOf(desk.actor, scene)} />}
          {desk && asking?.under?.(desk, pixel)}
        </>
      )}
      over={(pixel) => desk && asking?.over?.(desk, pixel)}
    />
  );
  return (
    <GridOfTheMap.Provider value={scene.grid}>
      <BattleLayout map={map}>
        {above}
        {orders && <Orders {...orders} steering={steering} />}
        {planning && <PlanCard planning={planning} />}
        {planning && !orders && !planning.isSendable && <NoAction />}
        <Roster scene={scene} seat={seat} onPick={show} />
        {below}
        {isLive && seat && <HexDefaults key={seat} view={view} scene={scene} seat={seat} />}
        {isLive && <HexOverride scene={scene} />}
        <UnitDialog scene={scene} name={shown} onPick={show} />
      </BattleLayout>
    </GridOfTheMap.Provider>
  );
}
