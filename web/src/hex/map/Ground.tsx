/** What lies under the units: the grid, terrain, the barrier, web and ESG fields. */

import { useMemo } from "preact/hooks";
import { Terrain } from "#pb/hex_space";
import type { Box } from "../../battle/Chart";
import { ACROSS, DOWN, useGrid } from "../grid";
import type { Scene } from "../scene";

/** Each has a colour, and a drawing that repeats in a square of 16. */
const TEXTURES: Record<Terrain, [string, string]> = {
  [Terrain.UNSPECIFIED]: ["#f2e7a0", "M0 0L16 16M16 0L0 16M8 0V16M0 8H16"],
  [Terrain.ASTEROIDS]: ["#d6a468", "M2 3l3-1.5 2 2.5-1.5 3-3-.5zM10 11l2-1.5 2 2-2 2z"],
  [Terrain.HEAT]: ["#ff8a4c", "M4 0q3 4 0 8t0 8M12 0q3 4 0 8t0 8"],
  [Terrain.DRAG]: ["#52b8d8", "M1 3h7M1 6h7M9 11h7M9 14h7"],
  [Terrain.DUST]: ["#d5dae6", "M2 2h1M9 4h1M5 8h1M13 9h1M2 13h1M9 13h1"],
  [Terrain.NEBULA]: ["#c187f5", "M0 8a4 4 0 0 1 8 0M8 16a4 4 0 0 1 8 0"],
  [Terrain.RADIATION]: ["#9be05a", "M4 1v6M1 4h6M12 9v6M9 12h6"],
};

const NUMBERS_FROM_PIXELS = 36;

/** From afar they are coarser, or they would blur into their colours. */
export function Textures({ pixel }: { pixel: number }) {
  return (
    <defs>
      {Object.entries(TEXTURES).map(([terrain, [colour, drawing]]) => (
        <pattern
          key={terrain}
          id={`hex-${terrain}`}
          width="16"
          height="16"
          patternUnits="userSpaceOnUse"
          patternTransform={`scale(${2 ** Math.max(0, Math.round(Math.log2(pixel * 1.2)))})`}
        >
          <rect width="16" height="16" fill={colour} opacity="0.12" />
          <path d={drawing} fill="none" stroke={colour} stroke-linecap="round" opacity="0.55" />
        </pattern>
      ))}
    </defs>
  );
}

export function Swatch({ terrain }: { terrain: Terrain }) {
  const [colour, drawing] = TEXTURES[terrain];
  return <path d={drawing} transform="scale(1.6) translate(-8 -8)" fill="none" stroke={colour} />;
}

function Patch({ terrain, hexes }: { terrain: Terrain; hexes: readonly string[] }) {
  const grid = useGrid();
  return useMemo(
    () => (
      <>
        <path d={grid.hexagons(hexes)} fill={`url(#hex-${terrain})`} />
        <path class="hex-shore" d={grid.border(hexes)} stroke={TEXTURES[terrain][0]} />
      </>
    ),
    [grid, terrain, hexes.join()],
  );
}

export function Ground({ scene }: { scene: Scene }) {
  const { paths } = scene.grid;
  return (
    <>
      <path class="hex-grid" d={paths.lines} />
      {[...scene.terrain].map(([terrain, hexes]) => (
        <Patch key={terrain} terrain={terrain} hexes={hexes} />
      ))}
      {scene.webs.map(({ name, web }) => (
        <g key={name} opacity={scene.tick < (web?.solidAt ?? 0) ? 0.45 : 1}>
          <Patch terrain={Terrain.UNSPECIFIED} hexes={web?.hexes ?? []} />
        </g>
      ))}
      {scene.rings.map(({ ship, weapon, hexes, announced }) => (
        <g key={`${ship} ${weapon}`} class={announced ? "hex-ring announced" : "hex-ring"}>
          <path d={scene.grid.hexagons(hexes)} stroke="none" />
          <path d={scene.grid.border(hexes)} fill="none" />
        </g>
      ))}
      <path class={scene.barrier ? "hex-barrier" : "hex-edge"} d={paths.edge} />
    </>
  );
}

/** Of the hexes in sight, once they are large enough to read. */
export function Numbers({ inSight, pixel }: { inSight: Box; pixel: number }) {
  const grid = useGrid();
  const isLegible = DOWN / pixel >= NUMBERS_FROM_PIXELS;
  const [column, row] = [Math.floor(inSight.x / ACROSS), Math.floor(inSight.y / DOWN)];
  const [columns, rows] = [Math.ceil(inSight.width / ACROSS), Math.ceil(inSight.height / DOWN)];
  return useMemo(() => {
    const hexes = Array.from({ length: isLegible ? (columns + 2) * (rows + 2) : 0 }, (_, place) =>
      grid.label(column + (place % (columns + 2)), row + Math.floor(place / (columns + 2))),
    );
    return (
      <g class="hex-numbers">
        {hexes.filter(Boolean).map((hex) => (
          <text key={hex} x={grid.centre(hex).x} y={grid.centre(hex).y - 9.5}>
            {hex}
          </text>
        ))}
      </g>
    );
  }, [grid, isLegible, column, row, columns, rows]);
}
