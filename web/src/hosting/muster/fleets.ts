/** A fleet of either rule system, as it is edited and as it is sent. */

import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Muster, MusterSchema } from "#pb/seats";
import { league } from "../../api/clients";
import { insist } from "../../api/insist";
import type { State } from "../../game/session";
import { seatsTaken } from "../seats";
import { costOf, type Design, isHex, isThrust } from "./designs";

export interface Ship {
  key: number;
  design: Design;
  name: string;
  refits: string[];
  /** Unless it is set, the server goes by the ship's drive. */
  tug?: boolean;
  hex: string;
  facing: string;
}

let keys = 0;

export function newShip(design: Design, known: Partial<Ship> = {}): Ship {
  return { name: "", refits: [], hex: "", facing: "", ...known, design, key: keys++ };
}

export function shipsOf(muster: Muster | undefined): Ship[] {
  const { fleet } = muster ?? {};
  if (fleet?.case === "hex") {
    return fleet.value.ships.flatMap(({ source, name, hex, facing }) =>
      source.case === "design" ? [newShip(source.value, { name, hex, facing })] : [],
    );
  }
  return (fleet?.value?.ships ?? []).flatMap(({ design, name, tug }) =>
    design ? [newShip(design, { name, tug })] : [],
  );
}

export function fleetOf(
  ships: Ship[],
  system: string,
): MessageInitShape<typeof MusterSchema>["fleet"] {
  if (system === "hex") {
    const commissions = ships.flatMap(({ design, name, refits, hex, facing }) =>
      isHex(design)
        ? [{ source: { case: "design" as const, value: design }, name, refits, hex, facing }]
        : [],
    );
    return { case: "hex", value: { ships: commissions } };
  }
  const privateers = ships.flatMap(({ design, name, tug }) =>
    isThrust(design) ? [{ design, name, tug }] : [],
  );
  return { case: "thrust", value: { ships: privateers } };
}

export function worthOf(ships: Ship[]): number {
  const refits = ships.flatMap(({ design, refits }) =>
    isHex(design) ? design.refits.filter((each) => refits.includes(each.name)) : [],
  );
  const costs = [...ships.map((each) => costOf(each.design)), ...refits.map((each) => each.bpv)];
  return costs.reduce((sum, each) => sum + each, 0);
}

/** What each side has mustered, leaving out any one player. */
export function sideWorths(state: State, without?: string): Map<string, number> {
  const worths = new Map<string, number>();
  for (const { name, side } of seatsTaken(state).filter((each) => each.name !== without)) {
    const muster = state.board?.musters.find((each) => each.player === name);
    worths.set(side, (worths.get(side) ?? 0) + worthOf(shipsOf(muster)));
  }
  return worths;
}

/** For a side. 0: there is none. */
export function pointsLimit({ game }: State): number {
  return Number(game.setup?.rulings["points-limit"]) || 0;
}

const USUAL_WORTH = 400;

/** What a player would have to bring for their side to match the strongest. */
export function fairWorth(state: State, side: string, player?: string): number {
  const worths = sideWorths(state, player);
  const allies = worths.get(side) ?? 0;
  worths.delete(side);
  const rivals = Math.max(0, ...worths.values()) || pointsLimit(state) || USUAL_WORTH;
  const room = pointsLimit(state) ? pointsLimit(state) - allies : rivals;
  return rivals > allies ? rivals - allies : Math.max(room, 0);
}

export async function suggestFleet(scenario: string, points: number): Promise<Ship[]> {
  const asked = { scenario, points, players: 2, seed: Math.floor(Math.random() * 2 ** 31) };
  const { musters } = await insist((options) => league.suggestFleets(asked, options));
  return shipsOf(musters[0]);
}
