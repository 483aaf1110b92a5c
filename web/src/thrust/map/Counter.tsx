import type { Livery } from "../../game/players";
import { line } from "../geometry";
import { boundFor, isAutomaton, isDerelict, isFaceDown, isUnseen, type Unit } from "../table";
import { At, HULL } from "./marks";

const FIGHTERS = "M0-9L4-1H-4ZM-5.5 0L-1.5 8H-9.5ZM5.5 0L9.5 8H1.5Z";
const SALVO = "M0-8L2-2L8 0L2 2L0 8L-2 2L-8 0L-2-2Z";
const HULK = "M0-13L9-4V10H-9V-4Z";

interface CounterProps {
  unit: Unit;
  livery: Livery;
  pixel: number;
}

export function colourOf(unit: Unit, livery: Livery): string {
  return isAutomaton(unit) ? "var(--starlight)" : livery.colour;
}

/** A unit where it is. A derelict is a hulk with its number, hollow while it is face down. */
export function Counter({ unit, livery, pixel }: CounterProps) {
  const { piece, at } = unit;
  const shape = { group: FIGHTERS, salvo: SALVO, ship: isDerelict(unit) ? HULK : HULL }[unit.kind];
  const state = piece.stance?.cloaked ? "cloaked" : isFaceDown(unit) ? "face-down" : "plain";
  const marker = piece.stance?.cloaked && piece.track?.at;
  return (
    <g
      class="ft-counter"
      data-unit={unit.name}
      data-state={state}
      style={{ color: colourOf(unit, livery) }}
    >
      {unit.told.blast > 0 && <circle class="ft-burst" cx={at.x} cy={-at.y} r={unit.told.blast} />}
      {piece.stance?.shrouded && (
        <At point={at} pixel={pixel}>
          <circle class="ft-shroud" r="18" />
        </At>
      )}
      {marker && (
        <At point={marker} pixel={pixel}>
          <circle class="ft-cloak" r="12" />
          <text class="ft-centred">?</text>
        </At>
      )}
      {!isUnseen(unit) && (
        <At point={at} pixel={pixel} heading={unit.heading}>
          <path d={shape} />
          {isAutomaton(unit) && <circle class="ft-cloak" r="16" />}
        </At>
      )}
      {isDerelict(unit) && !isUnseen(unit) && (
        <At point={at} pixel={pixel}>
          <text class="ft-centred">{unit.name.split(" ").at(-1)}</text>
        </At>
      )}
    </g>
  );
}

/** To where it will be if it flies straight on. */
export function Vector({ unit, livery, pixel }: CounterProps) {
  if (!unit.track.velocity || isUnseen(unit)) return null;
  const end = boundFor(unit);
  return (
    <g class="ft-vector" style={{ color: colourOf(unit, livery) }}>
      <path d={line([unit.at, end])} />
      <At point={end} pixel={pixel} heading={unit.course}>
        <path class="ft-arrow" d="M-4 6L0 0L4 6" />
      </At>
    </g>
  );
}
