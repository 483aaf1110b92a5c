import type { CatalogueCard } from "#pb/league_service";
import type { Ship } from "#pb/scorecard";
import { allPages, games, league } from "../api/clients";
import { type Query, useQuery } from "../api/hooks";
import { useSession } from "../game/session";
import { SCORING, useLatest } from "./latest";

function useListed(includeDeparted: boolean, wanted: boolean, version: number): Query<Ship[]> {
  const gameId = useSession().id;
  return useQuery(
    wanted
      ? (options) =>
          allPages(
            (paging) => games.listShips({ gameId, includeDeparted, ...paging }, options),
            (page) => page.ships,
          )
      : undefined,
    [version],
  );
}

export function useShipsInPlay(): Query<Ship[]> {
  return useListed(false, true, useSession().state.game.events);
}

/** With those that have left play. The server reads the whole game for it, so ask only in need. */
export function useEveryShip(wanted: boolean): Query<Ship[]> {
  return useListed(true, wanted, useLatest(SCORING));
}

let cards: CatalogueCard[] | undefined;

/** The cards that derelicts are dealt from. */
export function useCards(): CatalogueCard[] {
  const { system } = useSession().state.scenario;
  const asked = useQuery(
    cards ? undefined : (options) => league.listDesigns({ system, pageSize: 1 }, options),
    [],
  );
  if (asked.value?.cards.length) cards = asked.value.cards;
  return cards ?? [];
}

/** Whether a ship is this player's to report for: they hold it or tow it, or nobody does. */
export function concerns(seat: string, ship: Ship, ships: readonly Ship[]): boolean {
  const tug = ships.find((each) => each.name === ship.towedBy);
  const holders = [ship.controller, tug?.controller].filter(Boolean);
  return !holders.length || holders.includes(seat);
}
