import { useMemo } from "preact/hooks";
import type { Box, Spot } from "../../battle/Chart";
import { apart } from "../../battle/Chart";
import type { Livery } from "../../game/players";
import { shortened } from "../../game/words";
import { angleTo, centre, hexagon, ORIGIN, toward, written } from "../grid";
import type { Scene, Unit } from "../scene";
import { Counter } from "./Counter";
import { captions, LONGEST_NAME, NAME_PIXELS, type Placed } from "./layout";

interface UnitsProps {
  scene: Scene;
  placed: readonly Placed[];
  liveryOf: (seat: string) => Livery;
  pixel: number;
}

/** Seen from afar, a counter outgrows its hex so that it can still be read. */
function growth(pixel: number): number {
  return Math.max(1, 0.62 * pixel);
}

export function Units({ scene, placed, liveryOf, pixel }: UnitsProps) {
  const grown = growth(pixel);
  const spotOf = (name: string) => placed.find(({ unit }) => unit.name === name)?.at ?? ORIGIN;
  return useMemo(() => {
    const named = placed.filter(({ unit }) => unit.kind === "ship");
    if (pixel < 1) named.push(...placed.filter(({ unit }) => unit.kind !== "ship"));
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
              <g key={name} transform={`translate(${written(centre(berth.hex))}) scale(${grown})`}>
                <Berth livery={liveryOf(berth.seat)} />
              </g>
            ),
        )}
        <g class="hex-names" font-size={NAME_PIXELS * pixel} stroke-width={3 * pixel}>
          {captions(named, pixel, 21 * grown).map(({ name, text, x, y }) => (
            <text
              key={name}
              x={x}
              y={y}
              class={scene.units.get(name)?.kind === "ship" ? "" : "minor"}
            >
              {text}
            </text>
          ))}
        </g>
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

interface PointersProps {
  ships: readonly Unit[];
  liveryOf: (seat: string) => Livery;
  inSight: Box;
  pixel: number;
}

/** At the edge, toward each ship that is out of sight. */
export function Pointers({ ships, liveryOf, inSight, pixel }: PointersProps) {
  const middle: Spot = { x: inSight.x + inSight.width / 2, y: inSight.y + inSight.height / 2 };
  const named: Spot[] = [];
  return ships.map(({ name, seat, helm }) => {
    const at = centre(helm.hex);
    const [right, down] = [at.x - middle.x, at.y - middle.y];
    const share = (inset: number) =>
      Math.min(
        (inSight.width / 2 - inset) / Math.abs(right),
        (inSight.height / 2 - inset) / Math.abs(down),
      );
    if (share(0) >= 1) return null;
    const edge = {
      x: middle.x + right * share(16 * pixel),
      y: middle.y + down * share(16 * pixel),
    };
    const { colour, shape } = liveryOf(seat);
    const isCrowded = named.some((other) => apart(other, edge) < 60 * pixel);
    if (!isCrowded) named.push(edge);
    return (
      <g key={name} transform={`translate(${written(edge)}) scale(${pixel})`} fill={colour}>
        <path d="M-5-9L0-15L5-9Z" transform={`rotate(${angleTo(middle, at)})`} />
        <path d={shape} transform="scale(5)" />
        <g class="hex-names" font-size="11" stroke-width="3">
          <text
            class="minor"
            x={right > 0 ? 6 : -6}
            y={down > 0 ? -14 : 14}
            text-anchor={right > 0 ? "end" : "start"}
          >
            {!isCrowded && shortened(name, LONGEST_NAME)}
          </text>
        </g>
      </g>
    );
  });
}
