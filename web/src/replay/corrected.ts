/** A replay's log with its later corrections worked in. */

import type { CallOptions } from "@connectrpc/connect";
import type { Entry } from "#pb/views";
import { audit } from "../api/clients";

const isFact = ({ event }: Entry) =>
  event?.kind.case === "factRecorded" || event?.kind.case === "factAdded";

/** Awards are worked out afresh, so those that were paid at the time have no line. */
export const isSuperseded = ({ kind }: Entry) => kind === "award";

export async function corrected(
  gameId: string,
  entries: Entry[],
  options: CallOptions,
): Promise<Entry[]> {
  const told = entries.filter(isFact);
  const asked = { gameId, until: told.at(-1)?.number, pageSize: told.length };
  const facts = told.length ? (await audit.listFacts(asked, options)).facts : [];
  const byId = new Map(facts.map((view) => [view.fact?.id, view]));
  return entries
    .filter((entry) => !isSuperseded(entry))
    .map((entry) => {
      const view = byId.get(entry.number);
      if (!view) return entry;
      const mark = view.struck ? " (Struck out.)" : view.trail.length > 1 ? " (Corrected.)" : "";
      return { ...entry, text: view.text + mark };
    });
}
