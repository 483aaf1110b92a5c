import type { Livery } from "../../game/players";
import { ORIGIN, RADIUS, toward, useGrid, written } from "../grid";
import type { Scene } from "../scene";
import type { Traces } from "./traces";

const STAR = `M${Array.from({ length: 20 }, (_, point) =>
  written(toward(ORIGIN, point * 18, point % 2 ? 0.45 : 1)),
).join("L")}Z`;

const fading = (age: number) => 1 / (1 + age);

export function Trails(props: {
  traces: Traces;
  scene: Scene;
  liveryOf: (seat: string) => Livery;
}) {
  const { grid } = props.scene;
  return [...props.traces.trails].map(([name, hexes]) => {
    const unit = props.scene.units.get(name);
    const shown = unit?.kind === "ship" ? hexes : hexes.slice(-4);
    return (
      unit && (
        <g key={name} class="hex-trail" stroke={props.liveryOf(unit.seat).colour}>
          {shown.slice(1).map((hex, place) => {
            const from = shown[place] ?? hex;
            return (
              grid.range(from, hex) === 1 && (
                <path
                  key={place}
                  d={`M${written(grid.centre(from))}L${written(grid.centre(hex))}`}
                  opacity={0.15 + (0.6 * (place + 1)) / shown.length}
                  stroke-width={unit.kind === "ship" ? 3 : 1.2}
                />
              )
            );
          })}
        </g>
      )
    );
  });
}

export function Fire({ traces: { shots, blasts } }: { traces: Traces }) {
  const grid = useGrid();
  return (
    <>
      {shots.map(({ key, age, from, to, isHit }) => (
        <g key={key} opacity={fading(age)} class="hex-flash">
          <path
            class={isHit ? "hex-shot" : "hex-shot miss"}
            d={`M${written(grid.centre(from))}L${written(grid.centre(to))}`}
          />
          {isHit && <Blast hex={to} radius={1.25 * RADIUS} />}
        </g>
      ))}
      {blasts.map(({ key, age, hex, isShip }) => (
        <g key={key} opacity={fading(age)} class="hex-flash">
          <Blast hex={hex} radius={(isShip ? 2.6 : 1.5) * RADIUS} />
        </g>
      ))}
    </>
  );
}

function Blast({ hex, radius }: { hex: string; radius: number }) {
  const grid = useGrid();
  return (
    <path
      class="hex-blast"
      d={STAR}
      transform={`translate(${written(grid.centre(hex))}) scale(${radius})`}
    />
  );
}
