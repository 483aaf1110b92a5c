/** The public API. A call that should outlast a bad connection goes through `insist`. */

import type { MessageInitShape } from "@bufbuild/protobuf";
import { type CallOptions, createClient } from "@connectrpc/connect";
import { AuditService } from "#pb/audit_service";
import { CompetitionService } from "#pb/competition_service";
import { DataService } from "#pb/data_service";
import { GameService, type ListEventsRequestSchema } from "#pb/game_service";
import { LeagueService } from "#pb/league_service";
import { NoticeService } from "#pb/notice_service";
import type { Entry } from "#pb/views";
import { signing } from "../device/signing";
import { witnessing } from "../device/witnessing";
import { memory } from "./memory";
import { transportWith } from "./transport";

export { randomId, token } from "./transport";

const transport = transportWith(memory, signing, witnessing);

export const games = createClient(GameService, transport);
export const audit = createClient(AuditService, transport);
export const data = createClient(DataService, transport);
export const league = createClient(LeagueService, transport);
export const competitions = createClient(CompetitionService, transport);
export const notices = createClient(NoticeService, transport);

/** Every item of a paged list. */
export async function allPages<Page extends { nextPageToken: string }, Item>(
  fetchPage: (paging: { pageToken: string; pageSize: number }) => Promise<Page>,
  itemsOf: (page: Page) => Item[],
): Promise<Item[]> {
  const items: Item[] = [];
  let pageToken = "";
  do {
    const page = await fetchPage({ pageToken, pageSize: 1000 });
    items.push(...itemsOf(page));
    pageToken = page.nextPageToken;
  } while (pageToken);
  return items;
}

/** However few are asked for, a page of long ones ends early. */
export function allEvents(
  asked: MessageInitShape<typeof ListEventsRequestSchema>,
  options: CallOptions,
): Promise<Entry[]> {
  return allPages(
    (paging) => games.listEvents({ ...asked, ...paging }, options),
    (page) => page.entries,
  );
}
