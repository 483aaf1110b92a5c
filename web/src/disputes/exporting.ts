import type { CallOptions } from "@connectrpc/connect";
import { concatBytes } from "@noble/hashes/utils.js";
import { audit } from "../api/clients";
import { insist } from "../api/insist";
import { download } from "./download";

/** A file that comes as a stream. */
export function gathered(
  stream: (options: CallOptions) => AsyncIterable<{ chunk: Uint8Array }>,
): Promise<Uint8Array<ArrayBuffer>> {
  return insist(async (options) => {
    const chunks: Uint8Array[] = [];
    for await (const { chunk } of stream(options)) chunks.push(chunk);
    return concatBytes(...chunks);
  });
}

export function exported(gameId: string): Promise<Uint8Array<ArrayBuffer>> {
  return gathered((options) => audit.exportGame({ gameId }, options));
}

export async function downloadGame(gameId: string): Promise<void> {
  download(`${gameId}.starledger`, [await exported(gameId)]);
}
