/** Each player has a colour and a shape, and is never told apart by the colour alone. */

import type { SideStanding } from "#pb/views";
import { useSession } from "./session";

const NAMED = ["red", "blue", "gold", "green", "violet", "silver", "orange", "teal"];

// Each fits a square from -1 to 1.
const SHAPES = [
  "M0-1A1 1 0 1 0 0 1A1 1 0 1 0 0-1Z",
  "M-.85-.85H.85V.85H-.85Z",
  "M0-1L1 .85H-1Z",
  "M0-1L1 0L0 1L-1 0Z",
  "M0-1L.3-.35L1-.3L.45.2L.62.95L0 .55L-.62.95L-.45.2L-1-.3L-.3-.35Z",
  "M-.35-1H.35V-.35H1V.35H.35V1H-.35V.35H-1V-.35H-.35Z",
  "M0 1L1-.85H-1Z",
  "M-1-.9H1L.2 0L1 .9H-1L-.2 0Z",
];

export interface Livery {
  /** A CSS colour, which suits both the page and the map. */
  colour: string;
  /** An SVG path. */
  shape: string;
}

const NOBODY: Livery = { colour: "var(--nobody)", shape: "M0-1L.87-.5V.5L0 1L-.87.5V-.5Z" };

/** A player who is called after a colour gets it. The rest keep theirs as others come and go. */
function liveries(names: readonly string[]): (name: string) => Livery {
  const places = new Map<string, number>();
  const named = (name: string) => NAMED.indexOf(name.toLowerCase());
  const inOrder = [...new Set(names)].sort().sort((a, b) => +(named(b) >= 0) - +(named(a) >= 0));
  for (const name of inOrder) {
    const taken = new Set(places.values());
    const round = NAMED.length * Math.floor(places.size / NAMED.length);
    const hash = [...name].reduce((sum, letter) => sum * 31 + letter.charCodeAt(0), 0) % 9973;
    let place = named(name) >= 0 ? named(name) : hash || 0;
    while (taken.has(round + (place % NAMED.length))) place++;
    places.set(name, round + (place % NAMED.length));
  }
  return (name) => {
    const place = places.get(name);
    if (place === undefined) return NOBODY;
    const shape = SHAPES[(place + Math.floor(place / NAMED.length)) % SHAPES.length];
    return { colour: `var(--${NAMED[place % NAMED.length]})`, shape: shape ?? NOBODY.shape };
  };
}

export function useLiveries(): (name: string) => Livery {
  const { game, board } = useSession().state;
  return liveries([...game.players, ...(board?.seats ?? [])].map((each) => each.name));
}

export function Mark({ livery }: { livery: Livery }) {
  return (
    <svg class="mark" viewBox="-1.1 -1.1 2.2 2.2" aria-hidden="true">
      <path d={livery.shape} fill={livery.colour} />
    </svg>
  );
}

export function Player({ name }: { name: string }) {
  return (
    <span class="player">
      <Mark livery={useLiveries()(name)} />
      <bdi>{name}</bdi>
    </span>
  );
}

/** Whoever competes: a side, or a player alone. */
export type Contender = Pick<SideStanding, "name" | "players">;

/** A side has the livery of one of its players, whichever of them leads. */
export function firstPlayer({ players }: Contender): string {
  return [...players].sort()[0] ?? "";
}

export function Side({ side }: { side: Contender }) {
  return (
    <span class="player">
      <Mark livery={useLiveries()(firstPlayer(side))} />
      <bdi>{side.name}</bdi>
    </span>
  );
}
