/** What the server adds to a prompt's options, for the ship that the form is showing. */

import { create, equals, type MessageInitShape, toJsonString } from "@bufbuild/protobuf";
import { useRef } from "preact/hooks";
import { OrderSchema } from "#pb/prompts";
import type { Ship } from "#pb/scorecard";
import type { PlotForecast, Prospect, ThrustLayout } from "#pb/thrust_briefs";
import { PlotSchema, type Volley } from "#pb/thrust_orders";
import { allPages, games, league } from "../../api/clients";
import { type Action, TYPING_MS, useAction, useQuery } from "../../api/hooks";
import type { Refusal } from "../../api/refusal";
import type { Draft } from "../../battle/OrderCard";
import { useSession } from "../../game/session";
import type { Unit } from "../table";

export interface Insight {
  /** Every move that the ship has, and advice. */
  survey?: PlotForecast;
  /** Where its written order leads, or why it cannot be flown. */
  ordered?: Prospect;
  refusal?: Refusal;
  /** Where the player's other ships are going. */
  others: Prospect[];
  /** When it is to fire. */
  layout?: ThrustLayout;
  /** Then too, the score's ships. They have the points and hull boxes of a secret sheet. */
  scored: Ship[];
  /** Asks for the broadside with everything else aimed at a further target. */
  fireAll: Action<[target: string, use: (volleys: Volley[]) => void]>;
}

type Orders = NonNullable<MessageInitShape<typeof PlotSchema>["ships"]>;

function useForecast(draft: Draft | undefined, ships?: Orders, survey = "", delayMs = 0) {
  const { id: gameId } = useSession();
  const { id, seat } = draft?.asked.prompt ?? {};
  const plot = create(PlotSchema, { ships });
  const { value, refusal, isCurrent } = useQuery(
    ships && ((options) => games.forecastPlot({ gameId, seat, plot, survey }, options)),
    [id, seat, survey, toJsonString(PlotSchema, plot)],
    delayMs,
  );
  return isCurrent ? { forecast: value?.forecast, refusal } : {};
}

export function useInsight(draft: Draft | undefined, unit: Unit | undefined): Insight {
  const kind = draft?.order.kind;
  const ship = unit?.name ?? "";
  const written = kind?.case === "plot" && unit ? kind.value.ships : undefined;
  const own = written?.find((each) => each.ship === ship);
  const survey = useForecast(draft, written && [{ ship, release: own?.release }], ship).forecast;
  const { forecast, refusal } = useForecast(draft, own && [own], "", TYPING_MS);
  const rest = written?.filter((each) => each !== own);
  const others = useForecast(draft, rest?.length ? rest : undefined).forecast?.ordered ?? [];
  const design = kind?.case === "broadside" ? unit?.piece.sheet : undefined;
  const sheet = useQuery(design && ((options) => league.layOutSheet({ design }, options)), [ship]);
  const { id: gameId } = useSession();
  const scored = useQuery(
    design &&
      ((options) =>
        allPages(
          (paging) => games.listShips({ gameId, ...paging }, options),
          (page) => page.ships,
        )),
    [gameId],
  );
  const latest = useRef(draft?.order);
  latest.current = draft?.order;
  const fireAll = useAction(async (target: string, use: (volleys: Volley[]) => void) => {
    const [order, seat] = [draft?.order, draft?.asked.prompt?.seat];
    const read = (await games.readOrder({ gameId, seat, order, fireAll: { target } })).order?.kind;
    // If the player has changed the order meanwhile, theirs stands.
    const stands = order && latest.current && equals(OrderSchema, order, latest.current);
    if (stands && read?.case === "broadside") use(read.value.volleys);
  });
  return {
    fireAll,
    scored: scored.value ?? [],
    survey,
    ordered:
      forecast?.ordered.find((each) => each.ship === ship) ??
      survey?.moves.find((each) => each.move === (own?.move || "-")),
    refusal,
    others: others.filter((each) => rest?.some((order) => order.ship === each.ship)),
    layout: sheet.isCurrent ? sheet.value?.layout : undefined,
  };
}
