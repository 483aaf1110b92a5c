import type { CallOptions } from "@connectrpc/connect";
import { useState } from "preact/hooks";
import { league } from "../api/clients";
import { useQuery } from "../api/hooks";
import { insist } from "../api/insist";
import { recall, remember } from "../api/storage";

export function useServer() {
  return useQuery((options) => league.getServer({}, options), []);
}

export function useScenarios() {
  return useQuery(async (options) => (await league.listScenarios({}, options)).scenarios, []);
}

/** What this visitor goes by, from one game to the next. */
export function useName(): [string, (name: string) => void] {
  const [name, setName] = useState(recall("name"));
  return [
    name,
    (typed) => {
      remember("name", typed.trim());
      setName(typed);
    },
  ];
}

interface Page<Item> {
  items: Item[];
  nextPageToken: string;
}

/** The first page of a list, and `more` while there is another. New `deps` start it afresh. */
export function usePages<Item>(
  read: (pageToken: string, options: CallOptions) => Promise<Page<Item>>,
  deps: readonly unknown[] = [],
) {
  const first = useQuery((options) => read("", options), deps);
  const [known, setKnown] = useState<Page<Item>[]>([]);
  const pages = first.value && (known[0] === first.value ? known : [first.value]);
  const next = pages?.at(-1)?.nextPageToken;
  const more = async (token: string) => {
    setKnown([...(pages ?? []), await insist((options) => read(token, options))]);
  };
  return {
    items: pages?.flatMap((page) => page.items),
    refusal: first.refusal,
    more: next ? () => more(next) : undefined,
  };
}
