/**
 * Drafts: whatever somebody has filled in and not yet sent. They outlast their form and a reload,
 * and go when the command that was made from them is stored, or after long neglect.
 */

import { type DescMessage, fromJson, isMessage, toJson } from "@bufbuild/protobuf";
import { useMemo } from "preact/hooks";
import { recall, remember, rememberedKeys } from "./storage";

const PREFIX = "kept.";
const LIFE_MS = 90 * 24 * 3600 * 1000;

interface Stored {
  /** When it was last changed. */
  at: number;
  /** As JSON. */
  written: string;
  /** The id of the request that was made from it, unless it has changed since. */
  sentAs?: string;
}

function stored(key: string): Stored | undefined {
  const text = recall(PREFIX + key);
  return text ? JSON.parse(text) : undefined;
}

function keptKeys(): string[] {
  return rememberedKeys(PREFIX).map((key) => key.slice(PREFIX.length));
}

function write(value: unknown, schemas: readonly DescMessage[]): string {
  return JSON.stringify(value, (_, part) => {
    const schema = schemas.find((each) => isMessage(part, each));
    return schema ? { $message: schema.typeName, json: toJson(schema, part) } : part;
  });
}

function read<T>(written: string, schemas: readonly DescMessage[]): T {
  return JSON.parse(written, (_, part) => {
    const schema = schemas.find((each) => each.typeName === part?.$message);
    return schema ? fromJson(schema, part.json, { ignoreUnknownFields: true }) : part;
  });
}

export function kept<T>(key: string, ...schemas: DescMessage[]): T | undefined {
  const written = stored(key)?.written;
  return written ? read<T>(written, schemas) : undefined;
}

/** To keep `undefined` is to forget. */
export function keep(key: string, value: unknown, ...schemas: DescMessage[]): void {
  const draft: Stored = { at: Date.now(), written: write(value, schemas) };
  remember(PREFIX + key, value === undefined ? "" : JSON.stringify(draft));
}

export function forget(key: string): void {
  remember(PREFIX + key, "");
}

/**
 * Like `useState`, but under a key, which should name the game and whatever else the value belongs
 * to. The value is JSON, and may be or hold messages of `schemas`. It is `initial` until it is set,
 * and again once it is forgotten.
 */
export function useKept<T>(
  key: string,
  initial: T,
  ...schemas: DescMessage[]
): [T, (next: T | ((last: T) => T)) => void] {
  const written = stored(key)?.written;
  const value = useMemo(() => written && read<T>(written, schemas), [written]);
  function set(next: T | ((last: T) => T)) {
    const last = stored(key) ? (kept(key, ...schemas) as T) : initial;
    keep(key, next instanceof Function ? next(last) : next, ...schemas);
  }
  return [written ? (value as T) : initial, set];
}

export function markSent(keys: readonly string[], requestId: string): void {
  for (const key of keys) {
    const draft = stored(key);
    if (draft) remember(PREFIX + key, JSON.stringify({ ...draft, sentAs: requestId }));
  }
}

/** The id of the request that was made from a draft as it now stands. */
export function sentAs(key: string): string | undefined {
  return stored(key)?.sentAs;
}

/** Whatever was changed while the request was on its way is still a draft. */
export function forgetSent(requestId: string): void {
  for (const key of keptKeys()) if (sentAs(key) === requestId) forget(key);
}

export function forgetNeglected(): void {
  for (const key of keptKeys()) if (Date.now() - (stored(key)?.at ?? 0) > LIFE_MS) forget(key);
}
