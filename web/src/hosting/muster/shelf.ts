/** The visitor's own designs, which this browser keeps. */

import { create, fromJsonString, toJsonString } from "@bufbuild/protobuf";
import { computed } from "@preact/signals";
import { ReadShipFileResponseSchema } from "#pb/league_service";
import { recall, remember } from "../../api/storage";
import { type Design, isHex, isThrust, systemOf } from "./designs";

function recalled(): Design[] {
  try {
    const kept = fromJsonString(ReadShipFileResponseSchema, recall("ships") || "{}");
    return [...kept.hexDesigns, ...kept.thrustDesigns];
  } catch {
    return [];
  }
}

const shelf = computed(recalled);

function keep(designs: Design[]): void {
  const both = { hexDesigns: designs.filter(isHex), thrustDesigns: designs.filter(isThrust) };
  remember(
    "ships",
    toJsonString(ReadShipFileResponseSchema, create(ReadShipFileResponseSchema, both)),
  );
}

/** With no system, those of both. */
export function useShelf(system?: string): Design[] {
  return shelf.value.filter((each) => !system || systemOf(each) === system);
}

/** A design takes the place of an older one of its name. */
export function shelve(designs: Design[]): void {
  const key = (design: Design) => `${systemOf(design)} ${design.name}`;
  keep([...new Map([...shelf.value, ...designs].map((each) => [key(each), each])).values()]);
}

export function unshelve(design: Design): void {
  keep(shelf.value.filter((each) => each !== design));
}
