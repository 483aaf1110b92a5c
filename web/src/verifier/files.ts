/** Telling what each given file is, however it was saved. */

import { fromJson, type JsonValue } from "@bufbuild/protobuf";
import { Gunzip } from "fflate";
import { type Contradiction, ContradictionSchema } from "#pb/audit_service";
import { type SignedHead, SignedHeadSchema } from "#pb/record";
import { type GivenFile, Unreadable } from "./findings";

const MOST_BYTES = 256 * 2 ** 20;
/** Small enough that what one piece unpacks to cannot fill the memory. */
const GZIP_PIECE = 2 ** 14;

const HASH = /^[0-9a-f]{64}$/;
const ONE_LINE_HEAD = /\b([a-z0-9]{1,32}):([1-9]\d{0,8}):(\d{1,9}):([0-9a-f]{64})\b/g;

export type Contents =
  | { kind: "export"; text: string }
  | { kind: "head"; signed: SignedHead }
  | { kind: "contradiction"; proof: Contradiction };

/** A file of proofs may hold several, among other words. */
export function contentsOf({ name, bytes }: GivenFile): Contents[] {
  const text = decoded(name, unpacked(name, bytes));
  if (text.slice(0, 200).includes('"starledger-game"')) return [{ kind: "export", text }];
  // No value has a space or a ">", so these are only what mail and chat did to it.
  const plain = text.replace(/[\s>\u00ad\u200b\u2060]/g, "").replace(/[\u201c-\u201e]/g, '"');
  const proofs = objectsIn(plain).map((each) => {
    try {
      return proofIn(JSON.parse(each));
    } catch {
      throw new Unreadable(`${name} is not a whole head or contradiction.`);
    }
  });
  if (proofs.length) return proofs;
  const heads = [...text.toLowerCase().matchAll(ONE_LINE_HEAD)];
  if (!heads.length) {
    throw new Unreadable(`${name} is not an exported game, a head or a contradiction.`);
  }
  return heads.map(([, gameId = "", commits = "", events = "", hash = ""]) =>
    proofIn({ gameId, commits, events, hash }),
  );
}

/** The outermost. No value has a brace. */
function objectsIn(text: string): string[] {
  const found: string[] = [];
  for (let start = text.indexOf('{"'), end = start; start >= 0; start = text.indexOf('{"', end)) {
    end = start + 1;
    for (let depth = 1; depth && end < text.length; end++) {
      depth += Number(text[end] === "{") - Number(text[end] === "}");
    }
    found.push(text.slice(start, end));
  }
  return found;
}

function proofIn(json: Record<string, JsonValue>): Contents {
  const loosely = { ignoreUnknownFields: true };
  if ("kept" in json || "shown" in json) {
    return { kind: "contradiction", proof: fromJson(ContradictionSchema, json, loosely) };
  }
  const within = "hash" in json ? { head: json } : (json.signed_head ?? json.signedHead ?? json);
  const signed = fromJson(SignedHeadSchema, within, loosely);
  const { head } = signed;
  if (!head?.gameId || head.commits < 1 || !HASH.test(head.hash)) throw new TypeError();
  return { kind: "head", signed };
}

/** As somebody typed or pasted it. */
export function keyIn(text: string): string {
  const key = text.replace(/\s/g, "").toLowerCase();
  if (key && !HASH.test(key)) throw new Unreadable("A server's key is 64 hexadecimal digits.");
  return key;
}

function unpacked(name: string, bytes: Uint8Array): Uint8Array[] {
  const pieces: Uint8Array[] = [];
  let size = 0;
  function add(piece: Uint8Array) {
    size += piece.length;
    if (size > MOST_BYTES) throw new Unreadable(`${name} holds more than 256 MiB.`);
    if (piece.length) pieces.push(piece);
  }
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) {
    add(bytes);
    return pieces;
  }
  try {
    const gunzip = new Gunzip(add);
    for (let start = 0; start < bytes.length; start += GZIP_PIECE) {
      gunzip.push(bytes.subarray(start, start + GZIP_PIECE), start + GZIP_PIECE >= bytes.length);
    }
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    throw new Unreadable(`${name} is a gzip file that is damaged or cut short.`);
  }
  return pieces;
}

/** PowerShell's > saves in UTF-16. Every file here begins in ASCII, so its start shows that. */
function decoded(name: string, pieces: Uint8Array[]): string {
  const [first, second] = pieces[0] ?? [];
  if (first === undefined) throw new Unreadable(`${name} is empty.`);
  const wide = first === 0xfe || first === 0 ? "utf-16be" : "utf-16le";
  const decoder = new TextDecoder(first >= 0xfe || !first || second === 0 ? wide : "utf-8");
  const text = pieces.map((each) => decoder.decode(each, { stream: true })).join("");
  const marked = text.endsWith("\x1a") ? text.slice(0, -1) : text; // DOS ends a file so.
  return marked.replace(/^\ufeff+/, "") + decoder.decode();
}
