import { concatBytes } from "@noble/hashes/utils.js";
import { audit } from "../api/clients";
import { insist } from "../api/insist";
import { download } from "./download";

export function exported(gameId: string): Promise<Uint8Array<ArrayBuffer>> {
  return insist(async (options) => {
    const chunks: Uint8Array[] = [];
    for await (const { chunk } of audit.exportGame({ gameId }, options)) chunks.push(chunk);
    return concatBytes(...chunks);
  });
}

export async function downloadGame(gameId: string): Promise<void> {
  download(`${gameId}.starledger`, [await exported(gameId)]);
}
