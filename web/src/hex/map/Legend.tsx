import type { ComponentChildren } from "preact";
import { Terrain } from "#pb/hex_space";
import { useSession } from "../../game/session";
import { capital } from "../../game/words";
import { ORIGIN, toward } from "../grid";
import type { Kind, Scene } from "../scene";
import { TERRAINS } from "../words";
import { Exhaust, HULLS, Jamming, Shop } from "./Counter";
import { Swatch } from "./Ground";
import { Berth } from "./Units";

const SMALL: Kind[] = ["fighter", "shuttle", "drone", "plasma"];

/** Of what is on this map now. */
export function Legend({ scene }: { scene: Scene }) {
  const kinds = new Set([...scene.units.values()].map((unit) => unit.kind));
  const terrains = [...scene.terrain.keys(), ...(scene.webs.length ? [Terrain.UNSPECIFIED] : [])];
  const states = [...scene.units.values()].map((unit) => unit.piece.readiness);
  const isRefereed = useSession().state.board !== undefined;
  const line = (style: string) => <path class={style} d="M-14 0H14" stroke-width="3" />;
  const ring = (style: string) => (
    <g class={style}>
      <circle r="12" />
    </g>
  );
  const items: [string, ComponentChildren][] = [
    ...terrains.map((each): [string, ComponentChildren] => [
      capital(TERRAINS[each]),
      <Swatch key={each} terrain={each} />,
    ]),
    ["Chop Shop", kinds.has("shop") && <Shop />],
    ["Barrier", scene.barrier && line("hex-barrier")],
    [
      "Ship to come",
      scene.berths.length > 0 && <Berth livery={{ colour: "inherit", shape: "" }} />,
    ],
    ...SMALL.map((kind): [string, ComponentChildren] => [
      capital(kind),
      kinds.has(kind) && <path d={HULLS[kind]} transform="scale(1.6)" fill="currentColor" />,
    ]),
    [
      "ECM",
      states.some((each) => each?.circuits?.ecm) && (
        <g transform="scale(0.7)">
          <Jamming />
        </g>
      ),
    ],
    [
      "Doubled engines",
      states.some((each) => each?.doubled.length) && (
        <g transform="scale(2) translate(0 -12)">
          <Exhaust />
        </g>
      ),
    ],
    ["ESG field", scene.rings.some((each) => !each.announced) && ring("hex-ring")],
    ["ESG announced", scene.rings.some((each) => each.announced) && ring("hex-ring announced")],
    ["Tractor", scene.links.length > 0 && line("hex-tractor")],
    ["Fire", isRefereed && line("hex-shot")],
    ["Shield", isRefereed && line("hex-shield")],
    ["Under half", isRefereed && line("hex-shield weak")],
    ["Down", isRefereed && line("hex-shield down")],
  ];
  return (
    <details class="hex-legend">
      <summary>Key</summary>
      <ul>
        {items.map(
          ([name, drawing]) =>
            drawing && (
              <li key={name}>
                <svg viewBox="-18 -18 36 36" aria-hidden="true">
                  {drawing}
                </svg>
                {name}
              </li>
            ),
        )}
        <li>
          <svg class="rose hex-names" viewBox="-24 -24 48 48" font-size="12" aria-hidden="true">
            {scene.grid.facings.map((each) => (
              <text key={each} {...toward(ORIGIN, scene.grid.degrees(each), 17)}>
                {each}
              </text>
            ))}
          </svg>
          Facings
        </li>
      </ul>
    </details>
  );
}
