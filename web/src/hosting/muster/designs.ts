/** The designs of both rule systems, seen alike. */

import { isMessage } from "@bufbuild/protobuf";
import { type HexDesign, HexDesignSchema } from "#pb/hex_design";
import type { BpvClass, CatalogueCard, CatalogueFleet } from "#pb/league_service";
import type { ThrustDesign } from "#pb/thrust_design";
import { allPages, league } from "../../api/clients";
import { useQuery } from "../../api/hooks";

export type Design = HexDesign | ThrustDesign;

export function isHex(design: Design): design is HexDesign {
  return isMessage(design, HexDesignSchema);
}

export function isThrust(design: Design): design is ThrustDesign {
  return !isHex(design);
}

export function costOf(design: Design): number {
  return isHex(design) ? design.bpv : design.points;
}

export function costTold(cost: number, system: string): string {
  return system === "hex" ? `BPV ${cost}` : `${cost} points`;
}

export function systemOf(design: Design): string {
  return isHex(design) ? "hex" : "thrust";
}

export function designTold(design: Design): string {
  const kind = isHex(design) ? design.navy : design.type;
  return [kind, costTold(costOf(design), systemOf(design))].filter(Boolean).join(" · ");
}

export interface Catalogue {
  designs: Design[];
  fleets: CatalogueFleet[];
  cards: CatalogueCard[];
  classes: BpvClass[];
}

const fetched = new Map<string, Catalogue>();

export function useCatalogue(system: string): Catalogue | undefined {
  const known = fetched.get(system);
  const { value } = useQuery(
    known
      ? undefined
      : async (options) => {
          const pages = await allPages(
            (paging) => league.listDesigns({ system, ...paging }, options),
            (page) => [page],
          );
          const designs = pages.flatMap((page) => [...page.hexDesigns, ...page.thrustDesigns]);
          const { fleets = [], cards = [], classes = [] } = pages[0] ?? {};
          return fetched.set(system, { designs, fleets, cards, classes }).get(system);
        },
    [system],
  );
  return known ?? value;
}
