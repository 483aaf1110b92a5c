import { useState } from "preact/hooks";
import { Pacing } from "#pb/pacing";
import type { PlannedPath } from "#pb/plans";
import { useSession } from "../game/session";
import type { Tap } from "../hex/map/HexMap";
import type { Scene, Unit } from "../hex/scene";
import { hasEndlessCourse, lineFor, spelled, type Verb, type Wish, withLine } from "./notation";
import { OFFERS } from "./verbs";

/** The controls that add a line to a plan. */
export interface Builder {
  scene: Scene;
  units: Unit[];
  unit?: Unit;
  pick(unit: string): void;
  foes: Unit[];
  verbs: Verb[];
  begin(verb: Verb | undefined): void;
  wish?: Wish;
  set(change: Partial<Wish>): void;
  now: number;
  /** The impulses on which the unit would move. */
  moves: number[];
  line: string;
  /** The hex of whatever the line is aimed at. */
  aim?: string;
  add(): void;
  tap(tap: Tap): boolean;
}

interface Surroundings {
  seat: string;
  scene: Scene;
  paths: readonly PlannedPath[];
  text: string;
  write(text: string): void;
}

const AIMED: readonly Verb[] = ["pursue", "flee", "fire", "launch"];

export const isAimed = (verb: Verb) => AIMED.includes(verb);

export function useBuilder({ seat, scene, paths, text, write }: Surroundings): Builder {
  const { clock, setup } = useSession().state.game;
  const [picked, pick] = useState("");
  const [chosen, setChosen] = useState<Wish>();
  const vessels = [...scene.units.values()].filter((each) => each.design);
  const units = vessels.filter((each) => each.seat === seat);
  const unit = units.find((each) => each.name === picked) ?? units[0];
  const foes = vessels.filter((each) => scene.areFoes(each.seat, seat));
  const now = clock?.impulse || 1;
  const points = paths.find((each) => each.ship === unit?.name)?.points ?? [];
  const moves = points.flatMap((point) => point.impulse || []);
  const waysOf = (verb: Verb) => unit && OFFERS[verb].ways?.(unit).map((each) => each.value);
  const verbs = (Object.keys(OFFERS) as Verb[]).filter(
    (verb) => waysOf(verb)?.length !== 0 && (verb !== "break" || setup?.pacing === Pacing.BREAKS),
  );

  /** The game moves on, and another unit may be picked, while a line is half made. */
  function fitted(wish: Wish): Wish {
    const ways = waysOf(wish.verb) ?? [];
    return {
      ...wish,
      how: ways.includes(wish.how) ? wish.how : (ways[0] ?? ""),
      target: foes.some((each) => each.name === wish.target) ? wish.target : "",
      impulse: Math.max(wish.impulse, now),
    };
  }
  const wish = chosen && verbs.includes(chosen.verb) ? fitted(chosen) : undefined;
  const set = (change: Partial<Wish>) => setChosen(wish && { ...wish, ...change });

  function begin(verb: Verb | undefined) {
    const impulse = (verb === "turn" && moves[0]) || now;
    const blank = { target: "", place: "", how: "", timing: "closing" } as const;
    setChosen(verb && { ...blank, verb, impulse, range: OFFERS[verb].range });
  }

  function tap({ hex, units: tapped }: Tap): boolean {
    const foe = tapped.find((each) => foes.includes(each));
    const own = tapped.find((each) => units.includes(each) && each !== unit);
    const place = tapped.find((each) => each.kind === "shop")?.name ?? hex;
    if (wish?.verb === "head" && place) set({ place });
    else if (wish && isAimed(wish.verb) && foe) set({ target: foe.name });
    else if (wish && own) pick(own.name);
    else return false;
    return true;
  }

  const whose = unit && units.length > 1 && wish?.verb !== "break" ? `${spelled(unit.name)}: ` : "";
  const isFromNow = wish?.impulse === now && !hasEndlessCourse(text);
  const line = wish ? whose + lineFor(wish, { isFromNow }) : "";
  const goal = wish?.target || wish?.place || "";
  return {
    ...{ scene, units, unit, pick, foes, verbs, begin, wish, set, now, moves, line, tap },
    aim: scene.units.get(goal)?.helm.hex ?? (/^\d{4}$/.test(goal) ? goal : undefined),
    add() {
      write(withLine(text, line));
      begin(undefined);
    },
  };
}
