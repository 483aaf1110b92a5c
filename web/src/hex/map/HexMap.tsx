import "./map.css";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Entry } from "#pb/views";
import { apart, Chart, type Spot } from "../../battle/Chart";
import { useLiveries } from "../../game/players";
import { least } from "../../lists";
import { RADIUS } from "../grid";
import type { Scene, Unit } from "../scene";
import { useSteadyFocus } from "./focus";
import { Ground, Numbers, Textures } from "./Ground";
import { Labels, type Note } from "./Labels";
import { Legend } from "./Legend";
import { place, pointersTo } from "./layout";
import { tracesOf } from "./traces";
import { Pointers, Units } from "./Units";
import { Fire, Trails } from "./Wake";

export interface Tap {
  spot: Spot;
  /** Empty off the map. */
  hex: string;
  /** The unit under the finger, and then the others in its hex. */
  units: Unit[];
}

interface HexMapProps {
  scene: Scene;
  recent?: readonly Entry[];
  /** The hexes to keep in sight. */
  watched: readonly string[];
  note?: Note;
  onTap?: (tap: Tap) => void;
  /** What an order draws, given the size of a pixel. */
  under?: (pixel: number) => ComponentChildren;
  over?: (pixel: number) => ComponentChildren;
}

const FINGER_PIXELS = 22;

export function HexMap({ scene, recent, watched, note, onTap, under, over }: HexMapProps) {
  const liveryOf = useLiveries();
  const [isWhole, setWhole] = useState(false);
  const placed = useMemo(() => place(scene), [scene]);
  const traces = useMemo(() => tracesOf(recent ?? [], scene), [recent, scene]);
  const backdrop = useMemo(
    () => (
      <>
        <Ground scene={scene} />
        <Trails traces={traces} scene={scene} liveryOf={liveryOf} />
        <Fire traces={traces} />
      </>
    ),
    [traces],
  );
  const focus = useSteadyFocus(
    isWhole ? [] : watched.map((hex) => scene.grid.centre(hex)),
    scene.grid.whole,
  );
  let reach = RADIUS;

  function tap(spot: Spot) {
    const near = placed.filter(({ at }) => apart(at, spot) < reach).reverse();
    const first = least(near, ({ at }) => apart(at, spot))?.unit;
    const others = [...scene.units.values()].filter(
      (unit) => unit !== first && unit.helm.hex === first?.helm.hex,
    );
    onTap?.({ spot, hex: scene.grid.hexAt(spot), units: first ? [first, ...others] : [] });
  }

  const tools = (
    <>
      <Legend scene={scene} />
      <button type="button" onClick={() => setWhole(!isWhole)}>
        {isWhole ? "Close in" : "Whole map"}
      </button>
    </>
  );
  return (
    <div class="hex-map">
      <Chart
        view={isWhole}
        label="Map"
        tools={tools}
        focus={focus}
        scales={[0.18, 3.5]}
        onTap={tap}
      >
        {(inSight, pixel) => {
          reach = Math.max(RADIUS, FINGER_PIXELS * pixel);
          const pointers = pointersTo(scene, inSight, pixel);
          return (
            <>
              <Textures pixel={pixel} />
              {backdrop}
              <Numbers inSight={inSight} pixel={pixel} />
              {under?.(pixel)}
              <Units scene={scene} placed={placed} liveryOf={liveryOf} pixel={pixel} />
              {over?.(pixel)}
              <Pointers {...{ pointers, liveryOf, pixel }} />
              <Labels {...{ placed, pointers, note, inSight, pixel }} wounds={traces.wounds} />
            </>
          );
        }}
      </Chart>
    </div>
  );
}
