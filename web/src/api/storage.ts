/** What this browser remembers. Where storage is switched off, it lasts until the page is left. */

import { type Signal, signal } from "@preact/signals";

const PREFIX = "starledger.";

const fallback = new Map<string, string>();
const changes = new Map<string, Signal<number>>();
const anyChange = signal(0);

function noteChange(key: string): void {
  anyChange.value = anyChange.peek() + 1;
  const count = changes.get(key);
  if (count) count.value = count.peek() + 1;
}

addEventListener("storage", ({ key }) => key && noteChange(key.slice(PREFIX.length)));

/** Whatever reads it is drawn again when it changes, in this tab or another. */
export function recall(key: string): string {
  if (!changes.has(key)) changes.set(key, signal(0));
  changes.get(key)?.value; // Reading a signal subscribes to it.
  try {
    return fallback.get(key) ?? localStorage.getItem(PREFIX + key) ?? "";
  } catch {
    return "";
  }
}

export function remember(key: string, value: string): void {
  try {
    if (value) localStorage.setItem(PREFIX + key, value);
    else localStorage.removeItem(PREFIX + key);
    fallback.delete(key);
  } catch {
    fallback.set(key, value);
  }
  noteChange(key);
}

function storedKeys(): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** As with `recall`, whatever reads them is drawn again when they change. */
export function rememberedKeys(prefix: string): string[] {
  anyChange.value;
  const keys = new Set([...storedKeys(), ...fallback.keys()]);
  return [...keys].filter((key) => key.startsWith(prefix) && recall(key)).sort();
}
