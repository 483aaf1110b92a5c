/** Changing a league. Each change is an errand, so it is stored once however often it is sent. */

import type { MessageInitShape } from "@bufbuild/protobuf";
import type { CallOptions } from "@connectrpc/connect";
import { signal } from "@preact/signals";
import type { LeagueCommandSchema } from "#pb/league_commands";
import type { LeagueReceipt } from "#pb/league_views";
import { keepWarnings } from "../alerts/Warnings";
import { competitions, randomId } from "../api/clients";
import { errand } from "../api/errand";
import { insist } from "../api/insist";
import { recall, remember } from "../api/storage";

type CommandInit = Exclude<MessageInitShape<typeof LeagueCommandSchema>, { $typeName: string }>;
export type Change = NonNullable<CommandInit["kind"]>;

/** How many changes this page has made. Whatever shows a league reads it again after each. */
export const changes = signal(0);

async function stored<Answer extends { receipt?: LeagueReceipt }>(
  wish: unknown,
  call: (requestId: string, options: CallOptions) => Promise<Answer>,
): Promise<Answer> {
  const answer = await errand(JSON.stringify(wish), (id) => insist((options) => call(id, options)));
  changes.value++;
  return answer;
}

/** Gives its id. */
export async function found(name: string, organiser: string): Promise<string> {
  const league = { name, organiser };
  const { receipt } = await stored(league, (requestId, options) =>
    competitions.createLeague({ league, requestId }, options),
  );
  return receipt?.leagueId ?? "";
}

/** Gives the league's id. */
export async function join(code: string, name: string): Promise<string> {
  const { receipt } = await stored([code, name], (requestId, options) =>
    competitions.joinLeague({ code, name, requestId }, options),
  );
  return receipt?.leagueId ?? "";
}

const keyOf = (leagueId: string, id?: number) => `code.${leagueId}.${id}`;

/** The server keeps no codes, so the browser that made one remembers it. */
export function knownCode(leagueId: string, id: number): string {
  return recall(keyOf(leagueId, id));
}

export async function send(leagueId: string, kind: Change): Promise<LeagueReceipt | undefined> {
  const { receipt, code } = await stored([leagueId, kind], (requestId, options) =>
    competitions.submitLeagueCommand({ leagueId, requestId, command: { kind } }, options),
  );
  if (code) remember(keyOf(leagueId, receipt?.entries[0]?.number), code);
  keepWarnings(receipt && { head: receipt.signedHead?.head, warnings: receipt.warnings });
  return receipt;
}

/** What a change would do. */
export async function rehearse(leagueId: string, kind: Change, options: CallOptions) {
  const asked = { leagueId, requestId: randomId(), validateOnly: true, command: { kind } };
  return (await competitions.submitLeagueCommand(asked, options)).receipt;
}
