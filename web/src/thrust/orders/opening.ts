/** The order that a form opens with: what a player would most often want, for them to change. */

import { create, type MessageInitShape } from "@bufbuild/protobuf";
import type { FiringArc } from "#pb/league_service";
import { type Order, OrderSchema } from "#pb/prompts";
import type { Advice } from "#pb/thrust_briefs";
import type { ThrustOptions } from "#pb/thrust_options";
import type { Crossing } from "#pb/thrust_orders";
import type { PromptView } from "#pb/views";
import { games } from "../../api/clients";
import { useQuery } from "../../api/hooks";
import { useSession } from "../../game/session";
import { least } from "../../lists";
import { range } from "../geometry";
import { boundFor, claimantOf, entryOf, isPrivateer, type Table } from "../table";
import { expected, isWorthKeeping, type Shot, shotsIn, volleysOf } from "./gunnery";
import { marksFor } from "./marks";

type Kind = MessageInitShape<typeof OrderSchema>["kind"];

export interface Opening {
  /** None if it is the default. */
  order?: Order;
  /** The purpose of each move that it has. */
  suggested: Advice[];
  /** Until it is, what the main button would send is not settled. */
  isKnown: boolean;
}

export function useOpening(asked: PromptView | undefined, table: Table): Opening {
  const { id: gameId, state } = useSession();
  const { id, seat = "" } = asked?.prompt ?? {};
  const options = asked?.options.case === "thrust" ? asked.options.value : undefined;
  const isPlot = !!options?.plots.length;
  const { value, isCurrent } = useQuery(
    isPlot ? (call) => games.forecastPlot({ gameId, seat, suggest: true }, call) : undefined,
    [id, seat],
  );
  const suggested = (isCurrent && value?.forecast?.suggested) || [];
  const kind =
    options &&
    (moves(suggested) ??
      salvos(options, table, state.scenario.arcs) ??
      volley(options, table) ??
      boarders(options, table, seat));
  const order = kind && create(OrderSchema, { prompt: id, kind });
  return { order, suggested, isKnown: !isPlot || isCurrent };
}

function moves(suggested: readonly Advice[]): Kind {
  const ships = suggested.map(({ ship, move, tow }) => ({ ship, move, tow }));
  return ships.length ? { case: "plot", value: { ships } } : undefined;
}

/**
 * Salvos are few, so one from each ship: at where the nearest enemy privateer is heading. A plasma
 * bolt may hit a friend, so it is left to the player.
 */
function salvos({ launchers }: ThrustOptions, table: Table, arcs: readonly FiringArc[]): Kind {
  const aims = launchers.flatMap((launcher) => {
    const target = !launcher.bolt && marksFor(launcher, table, arcs).find(isPrivateer);
    return target ? [{ ship: launcher.ship, weapon: launcher.weapon, at: boundFor(target) }] : [];
  });
  const salvos = aims.filter((aim) => aim === aims.find((each) => each.ship === aim.ship));
  return salvos.length ? { case: "missiles", value: { salvos } } : undefined;
}

/** The one that does most harm to an enemy privateer. */
function volley({ broadsides }: ThrustOptions, table: Table): Kind {
  const isWorthIt = ({ bearing }: Shot) => !isWorthKeeping(bearing);
  const volleys = broadsides.flatMap((option) =>
    option.everything
      .filter(({ target }) => isPrivateer(table.find(target)))
      .map((all) => ({ ship: option.ship, shots: shotsIn([all], option).filter(isWorthIt) }))
      .filter(({ shots }) => shots.length),
  );
  const best = least(volleys, ({ shots }) => -expected(shots.map((each) => each.bearing)));
  return best && { case: "broadside", value: { ship: best.ship, volleys: volleysOf(best.shots) } };
}

/**
 * From each ship that can spare them, enough to take the nearest prize that is not its side's. A tug
 * leaves alone what it has matched for a tow.
 */
function boarders(options: ThrustOptions, table: Table, seat: string): Kind {
  const ways = options.crossings.flatMap(({ ship, target }) => {
    const [from, to] = [table.find(ship), table.find(target)];
    if (!from || !to?.brief?.prize || claimantOf(to, table) === table.sideOf(seat)) return [];
    const willTow = !to.side && from.piece.matching?.ships.includes(target);
    const isTowing = table.units.some((each) => each.piece.tow?.tug === ship);
    const spare = entryOf(from.brief?.parties, seat) - entryOf(options.keepAboard, ship);
    const defenders = Object.values(to.brief.parties).reduce((sum, each) => sum + each, 0);
    if ((willTow && !isTowing) || spare <= defenders) return [];
    return [{ ship, target, parties: defenders ? spare : 1, range: range(from.at, to.at) }];
  });
  const crossings: Pick<Crossing, "ship" | "target" | "parties">[] = [];
  for (const { ship, target, parties } of ways.sort((a, b) => a.range - b.range)) {
    if (!crossings.some((each) => each.ship === ship || each.target === target))
      crossings.push({ ship, target, parties });
  }
  return crossings.length ? { case: "boarding", value: { crossings } } : undefined;
}
