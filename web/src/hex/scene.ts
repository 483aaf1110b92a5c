/** A hex board, sorted into what is drawn and listed. */

import type { Piece } from "#pb/board";
import { Boundary } from "#pb/geometry";
import type { UnitBrief } from "#pb/hex_briefs";
import type { HexDesign } from "#pb/hex_design";
import type { Ring } from "#pb/hex_fields";
import type { Helm, Link } from "#pb/hex_pieces";
import type { Terrain } from "#pb/hex_space";
import type { BoardView } from "#pb/views";
import { piecesOf } from "../battle/board";
import { type Grid, gridOf } from "./grid";

export type Kind = "ship" | "fighter" | "shuttle" | "drone" | "plasma" | "shop";

export interface Unit {
  name: string;
  kind: Kind;
  seat: string;
  helm: Helm;
  piece: Piece;
  design?: HexDesign;
  brief?: UnitBrief;
}

export interface Scene {
  grid: Grid;
  pieces: Map<string, Piece>;
  /** What the server says of each unit, web and berth. */
  briefs: Map<string, UnitBrief>;
  units: Map<string, Unit>;
  ships: Unit[];
  terrain: Map<Terrain, string[]>;
  webs: Piece[];
  /** The ESG fields that are up or announced. */
  rings: (Ring & { ship: string })[];
  berths: Piece[];
  links: Link[];
  barrier: boolean;
  areFoes(seat: string | undefined, other: string | undefined): boolean;
  turnLength: number;
  /** Impulses since the start of the game. */
  tick: number;
}

function kindOf({ ship, craft, seeker }: Piece): Kind {
  if (ship) return "ship";
  if (craft) return craft.fighter ? "fighter" : "shuttle";
  if (seeker) return seeker.kind === "drone" ? "drone" : "plasma";
  return "shop";
}

export function sceneOf(view: BoardView): Scene {
  const pieces = piecesOf(view);
  const all = [...pieces.values()];
  const briefs = new Map(view.hexBrief?.units.map((brief) => [brief.name, brief]));
  const units = all.flatMap((piece): Unit[] => {
    const { name, helm, ship, craft, seeker } = piece;
    const seat = (ship ?? craft ?? seeker)?.seat ?? "";
    const design = (ship ?? craft)?.design;
    const brief = briefs.get(name);
    return helm ? [{ name, kind: kindOf(piece), seat, helm, piece, design, brief }] : [];
  });
  const { space, links } = pieces.get("") ?? {};
  const terrain = new Map<Terrain, string[]>();
  for (const zone of space?.zones ?? []) {
    terrain.set(zone.terrain, [...new Set([...(terrain.get(zone.terrain) ?? []), ...zone.hexes])]);
  }
  const grid = gridOf(view.geometry.case === "hexGrid" ? view.geometry.value : undefined);
  const { clock, turnLength = 0 } = view.game ?? {};
  const sides = new Map(view.seats.map(({ name, side }) => [name, side || name]));
  return {
    grid,
    pieces,
    briefs,
    units: new Map(units.map((unit) => [unit.name, unit])),
    ships: units.filter((unit) => unit.kind === "ship"),
    terrain,
    webs: all.filter((piece) => piece.web),
    rings: units.flatMap(
      ({ name, brief }) => brief?.rings.map((x) => ({ ...x, ship: name })) ?? [],
    ),
    berths: all.filter((piece) => piece.berth),
    links: links?.links ?? [],
    barrier: grid.described.boundary === Boundary.BARRIER,
    areFoes: (seat, other) => !!seat && !!other && sides.get(seat) !== sides.get(other),
    turnLength,
    tick: tickOf(clock, turnLength),
  };
}

export function tickOf(time: { turn: number; impulse: number } | undefined, turnLength: number) {
  return time ? (time.turn - 1) * turnLength + time.impulse : 0;
}

export interface Shield {
  number: number;
  boxes: number;
  marked: number;
  isDropped: boolean;
  /** Its boxes that are whole, powered and raised. */
  up: number;
}

export function shieldsOf(design: HexDesign, unit?: Unit): Shield[] {
  const { piece, brief } = unit ?? {};
  return design.shields.map((boxes, place) => {
    const marked = piece?.damage?.shields[place] ?? 0;
    const isDropped = place + 1 in (piece?.readiness?.dropped ?? {});
    return { number: place + 1, boxes, marked, isDropped, up: brief?.shields[place] ?? boxes };
  });
}
