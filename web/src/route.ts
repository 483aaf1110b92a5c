/** Where the page is. All of it is in the fragment, which no server or referrer ever sees. */

import { computed, signal } from "@preact/signals";

const hash = signal(location.hash);
addEventListener("hashchange", () => {
  hash.value = location.hash;
});

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

// What a link picks up from the sentence around it. Our own paths end in a letter or a digit, and
// our own queries may end in a name's full stop, but have all the rest escaped.
const AFTER_A_PATH = /[^\p{L}\p{N}]+$/u;
const AFTER_A_QUERY = /[/)\],;!'][/)\],;!'.]*$/;

export const route = computed(() => {
  const [path = "", query = ""] = hash.value.replace(/^#\/?/, "").split("?");
  const parts = path.split("/").map((part) => decoded(part).replace(AFTER_A_PATH, ""));
  return {
    path: parts.filter(Boolean),
    query: new URLSearchParams(query.replace(AFTER_A_QUERY, "")),
  };
});

export type Parameters = Record<string, string | number | undefined>;

export function link(path: string[], parameters: Parameters = {}): string {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString();
  return `#/${path.map(encodeURIComponent).join("/")}${query && `?${query}`}`;
}

/** With `replace`, the Back button skips where we were. */
export function go(to: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", to);
  hash.value = location.hash;
}
