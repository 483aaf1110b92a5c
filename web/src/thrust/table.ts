/** What lies on the table, as its reader knows it. */

import { create } from "@bufbuild/protobuf";
import type { Piece } from "#pb/board";
import { type OpenTable, OpenTableSchema } from "#pb/geometry";
import { type GraveYard, GraveYardSchema } from "#pb/grave_yard";
import type { FiringArc } from "#pb/league_service";
import { type ShipBrief, type ThrustUnit, ThrustUnitSchema } from "#pb/thrust_briefs";
import type { Track } from "#pb/thrust_pieces";
import type { BoardView } from "#pb/views";
import { piecesOf } from "../battle/board";
import { entry } from "../lists";
import { bearing, bearingTo, CENTRE, type Point, range, TURNED_ARCS } from "./geometry";

export interface Unit {
  name: string;
  kind: "ship" | "group" | "salvo";
  piece: Piece;
  brief?: ShipBrief;
  /** The server's words for it. */
  told: ThrustUnit;
  /** Empty unless a player commands it. */
  player: string;
  /** Empty if nobody commands it. An automaton is a side of its own. */
  side: string;
  /** Under its cloak too, if the reader may know. */
  track: Track;
  at: Point;
  /** The way that it faces, in degrees clockwise from north. */
  heading: number;
  /** The way that it goes, likewise. They differ only under vector movement. */
  course: number;
}

export interface Table {
  geometry: OpenTable;
  /** In degrees clockwise from north. */
  headingOf(course: number | undefined): number;
  yard: GraveYard;
  units: Unit[];
  find(name: string): Unit | undefined;
  sideOf(seat: string): string;
}

export function tableOf(view: BoardView): Table {
  const pieces = piecesOf(view);
  const sides = new Map(view.seats.map((seat) => [seat.name, seat.side]));
  const sideOf = (seat: string) => sides.get(seat) ?? seat;
  const geometry =
    view.geometry.case === "openTable" ? view.geometry.value : create(OpenTableSchema);
  const headingOf = (course = 0) => geometry.courses[course - 1]?.degrees ?? 0;
  const units = [...pieces.values()].flatMap((piece): Unit[] => {
    const { name } = piece;
    const track = (piece.stance?.cloaked && piece.hideout?.track) || piece.track;
    if (!track) return [];
    const seat = piece.colours?.seat ?? "";
    const kind = piece.group ? "group" : piece.salvo ? "salvo" : "ship";
    const brief = view.briefs.find((each) => each.ship === name);
    const told =
      view.thrustBrief?.units.find((each) => each.name === name) ?? create(ThrustUnitSchema);
    const player = sides.has(seat) ? seat : "";
    const at = track.at ?? CENTRE;
    return [
      {
        name,
        kind,
        piece,
        brief,
        told,
        player,
        side: sideOf(seat),
        track,
        at,
        ...waysOf(track, headingOf),
      },
    ];
  });
  return {
    geometry,
    headingOf,
    yard: pieces.get("")?.graveYard ?? create(GraveYardSchema),
    units,
    find: (name) => units.find((unit) => unit.name === name),
    sideOf,
  };
}

export function waysOf(
  track: Track,
  headingOf: Table["headingOf"],
): Pick<Unit, "heading" | "course"> {
  const heading = headingOf(track.facing || track.course);
  return { heading, course: track.direction ? bearingTo(CENTRE, track.direction) : heading };
}

/** Where it will be if it flies straight on. */
export function boundFor({ at, course, track }: Pick<Unit, "at" | "course" | "track">): Point {
  return bearing(at, course, track.velocity);
}

/** The bearings on the table between which one of a ship's arcs lies, clockwise. */
export function spanOf(
  { start, end }: FiringArc,
  { piece, track, heading: ahead }: Unit,
): [number, number] {
  const skew = piece.sheet?.turnedArcs ? TURNED_ARCS : 0;
  return track.rolled
    ? [ahead - end - skew, ahead - start - skew]
    : [ahead + start + skew, ahead + end + skew];
}

export function isDerelict(unit: Unit): boolean {
  return !!unit.piece.salvage?.derelict;
}

export function isFaceDown(unit: Unit): boolean {
  return isDerelict(unit) && !unit.piece.sheet;
}

export function isPrivateer(unit: Unit | undefined): boolean {
  return !!unit?.player && !unit.brief?.prize;
}

export function isAutomaton(unit: Unit): boolean {
  return unit.kind === "ship" && !!unit.side && !unit.player;
}

/** Whether only its marker is known. */
export function isUnseen(unit: Unit): boolean {
  return !!unit.piece.stance?.cloaked && unit.track === unit.piece.track;
}

/** The side that holds it, or else tows it. */
export function claimantOf(unit: Unit, table: Table): string {
  return unit.side || (table.find(unit.piece.tow?.tug ?? "")?.side ?? "");
}

/** 0 if it has none. */
export function entryOf(map: Record<string, number> | undefined, name: string): number {
  return entry(map, name) ?? 0;
}

/** The ships and groups in sight that another side commands, the nearest first. */
export function enemiesOf(unit: Unit, table: Table): Unit[] {
  return table.units
    .filter(
      (each) =>
        each.side &&
        each.side !== unit.side &&
        each.kind !== "salvo" &&
        !each.piece.stance?.cloaked,
    )
    .sort((one, other) => range(unit.at, one.at) - range(unit.at, other.at));
}
