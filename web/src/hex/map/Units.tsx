import { useMemo } from "preact/hooks";
import type { Spot } from "../../battle/Chart";
import { apart } from "../../battle/Chart";
import type { Livery } from "../../game/players";
import { angleTo, hexagon, ORIGIN, toward, written } from "../grid";
import type { Scene } from "../scene";
import { Counter } from "./Counter";
import { growth, type Placed, type Pointer } from "./layout";

interface UnitsProps {
  scene: Scene;
  placed: readonly Placed[];
  liveryOf: (seat: string) => Livery;
  pixel: number;
}

export function Units({ scene, placed, liveryOf, pixel }: UnitsProps) {
  const grown = growth(pixel);
  const spotOf = (name: string) => placed.find(({ unit }) => unit.name === name)?.at ?? ORIGIN;
  return useMemo(() => {
    return (
      <>
        {placed.map(({ unit, at, scale }) => (
          <g
            key={unit.name}
            class="hex-glide"
            style={{ transform: `translate(${at.x}px, ${at.y}px)` }}
          >
            <g transform={`scale(${scale * (unit.kind === "shop" ? 1 : grown)})`}>
              <Counter unit={unit} livery={liveryOf(unit.seat)} />
            </g>
          </g>
        ))}
        {scene.links.map(({ holder, held }) => (
          <Beam key={`${holder} ${held}`} from={spotOf(holder)} to={spotOf(held)} />
        ))}
        {scene.berths.map(
          ({ name, berth }) =>
            berth?.hex && (
              <g
                key={name}
                transform={`translate(${written(scene.grid.centre(berth.hex))}) scale(${grown})`}
              >
                <Berth livery={liveryOf(berth.seat)} />
              </g>
            ),
        )}
      </>
    );
  }, [placed, pixel]);
}

/** Over the counters, which would hide it at range 1, but short of their middles. */
function Beam({ from, to }: { from: Spot; to: Spot }) {
  const [angle, inset] = [angleTo(from, to), Math.min(7, apart(from, to) / 4)];
  const ends = [toward(from, angle, inset), toward(to, angle, -inset)];
  return <path class="hex-tractor" d={`M${ends.map(written).join("L")}`} />;
}

export function Berth({ livery }: { livery: Livery }) {
  return (
    <g style={{ color: livery.colour }}>
      <path class="hex-berth" d={hexagon(ORIGIN, 18)} />
      <path d={livery.shape} transform="scale(6)" fill="currentColor" />
    </g>
  );
}

/** At the edge, toward each ship that is out of sight. */
export function Pointers(props: {
  pointers: readonly Pointer[];
  liveryOf: (seat: string) => Livery;
  pixel: number;
}) {
  return props.pointers.map(({ unit, at, angle }) => {
    const { colour, shape } = props.liveryOf(unit.seat);
    return (
      <g
        key={unit.name}
        transform={`translate(${written(at)}) scale(${props.pixel})`}
        fill={colour}
      >
        <path d="M-5-9L0-15L5-9Z" transform={`rotate(${angle})`} />
        <path d={shape} transform="scale(5)" />
      </g>
    );
  });
}
