/** Who may speak for a seat. */

import { type Grant, Role } from "#pb/access";
import type { CommitBody } from "#pb/record";

/** An id that is the same for all the grants of one token. */
export const tokenOf = (grant: Grant) => grant.holder || grant.id;

/** The seat that a command was sent for under some other grant, if only its player may do so. */
export function spokenFor({ actor, command }: CommitBody): string {
  const { grant, seat = "" } = actor ?? {};
  if (grant?.role === Role.REFEREE) {
    return ["vote", "vouch"].includes(command?.kind.case ?? "") ? seat : "";
  }
  return grant?.role === Role.SEAT && grant.name === seat ? "" : seat;
}
