import type { Livery } from "../../game/players";
import { bow, hexagon, ORIGIN, useGrid } from "../grid";
import { type Kind, type Shield, shieldsOf, type Unit } from "../scene";

export const HULLS: Record<Kind, string> = {
  ship: "M0-13.5L9 9L0 6L-9 9Z",
  fighter: "M0-8L2-2L7 6L0 3L-7 6L-2-2Z",
  shuttle: "M0-7L4.5-2V6H-4.5V-2Z",
  drone: "M0-8L2-4V3L4.5 7H-4.5L-2 3V-4Z",
  plasma: "M-5.5-2A5.5 5.5 0 1 1 5.5-2L3.5 7L1.5 3L0 10L-1.5 3L-3.5 7Z",
  shop: hexagon(ORIGIN, 17),
};

/** At a table, a hex can be reported with no facing. */
const FACING_NO_WAY = hexagon(ORIGIN, 10);

/** A shield thins as it weakens, and one that is down is a row of dots. */
function ShieldArc({ shield: { number, boxes, up } }: { shield: Shield }) {
  const [middle, share] = [60 * (number - 1), up / (boxes || 1)];
  const state = !up ? "down" : share < 0.5 ? "weak" : "";
  return (
    <path
      class={`hex-shield ${state}`}
      d={bow(ORIGIN, 16, middle - 24, middle + 24)}
      stroke-width={up ? 0.6 + 2.4 * share : 1.2}
    />
  );
}

export function Shop() {
  return (
    <g class="hex-shop">
      <path d={HULLS.shop} />
      <path d="M-6 9V-2A6 6 0 0 1 6-2V9ZM0-8V9" />
    </g>
  );
}

export function Jamming() {
  return <circle class="hex-jamming" r="20" />;
}

export function Exhaust() {
  return <path class="hex-exhaust" d="M-5 7L-3.5 17L0 9L3.5 17L5 7Z" />;
}

/** One unit, about the origin. */
export function Counter({ unit, livery }: { unit: Unit; livery: Livery }) {
  const { kind, helm, design, piece } = unit;
  const grid = useGrid();
  if (kind === "shop") return <Shop />;
  const isShip = kind === "ship";
  return (
    <g
      class={piece.readiness?.cloaked ? "hex-counter cloaked" : "hex-counter"}
      style={{ color: livery.colour }}
    >
      {isShip && <circle r="17" fill="var(--space)" opacity="0.8" />}
      {!!piece.readiness?.circuits?.ecm && <Jamming />}
      <g transform={`rotate(${grid.degrees(helm.facing)})`}>
        {isShip &&
          design &&
          shieldsOf(design, unit).map((each) => <ShieldArc key={each.number} shield={each} />)}
        {!!piece.readiness?.doubled.length && <Exhaust />}
        <path class="hex-hull" d={helm.facing ? HULLS[kind] : FACING_NO_WAY} />
      </g>
      <path
        class={isShip ? "hex-emblem" : "hex-pennant"}
        d={livery.shape}
        transform={isShip ? "scale(3.6)" : "translate(9 7) scale(3)"}
      />
    </g>
  );
}
