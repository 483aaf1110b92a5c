/** The public API. A call that should outlast a bad connection goes through `insist`. */

import type { MessageInitShape } from "@bufbuild/protobuf";
import { type CallOptions, createClient, type Interceptor } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { AuditService } from "#pb/audit_service";
import { GameService, type ListEventsRequestSchema } from "#pb/game_service";
import { LeagueService } from "#pb/league_service";
import { NoticeService } from "#pb/notice_service";
import type { Entry } from "#pb/views";
import { localTimes } from "../log/times";
import { memory } from "./memory";
import { recall, remember } from "./storage";

/** `crypto.randomUUID` is missing over plain HTTP. */
export function randomId(bytes = 16): string {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function token(): string {
  if (!recall("token")) remember("token", randomId(32));
  return recall("token");
}

const identify: Interceptor = (next) => (request) => {
  request.header.set("authorization", `Bearer ${token()}`);
  const operatorKey = recall("operator-key");
  if (operatorKey) request.header.set("x-operator-key", operatorKey);
  return next(request);
};

const transport = createConnectTransport({
  baseUrl: new URL(".", location.href).href,
  useBinaryFormat: true,
  interceptors: [memory, identify, localTimes],
});

export const games = createClient(GameService, transport);
export const audit = createClient(AuditService, transport);
export const league = createClient(LeagueService, transport);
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
