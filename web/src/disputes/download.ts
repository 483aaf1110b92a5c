import { audit } from "../api/clients";
import { insist } from "../api/insist";

const KEPT_MS = 60_000;

export function download(name: string, parts: BlobPart[]): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}

export async function downloadGame(gameId: string): Promise<void> {
  const chunks = await insist(async (options) => {
    const parts: BlobPart[] = [];
    for await (const { chunk } of audit.exportGame({ gameId }, options))
      parts.push(new Uint8Array(chunk));
    return parts;
  });
  download(`${gameId}.starledger`, chunks);
}
