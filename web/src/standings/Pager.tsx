import { useState } from "preact/hooks";
import { Button } from "../ui/controls";

const PAGE_SIZE = 20;

export interface Paging {
  asked: { pageToken: string; pageSize: number };
  /** Of the pages up to this one, the first aside. */
  tokens: string[];
  setTokens(tokens: string[]): void;
}

export function usePaging(): Paging {
  const [tokens, setTokens] = useState<string[]>([]);
  return { asked: { pageToken: tokens.at(-1) ?? "", pageSize: PAGE_SIZE }, tokens, setTokens };
}

interface PagerProps {
  paging: Paging;
  next: string;
  busy: boolean;
  newestFirst?: boolean;
}

export function Pager({ paging, next, busy, newestFirst }: PagerProps) {
  const { tokens, setTokens } = paging;
  if (!tokens.length && !next) return null;
  const turnTo = (page: string[]) => busy || setTokens(page);
  return (
    <nav class="row spread" aria-label="Pages">
      <Button busy={busy} disabled={!tokens.length} onClick={() => turnTo(tokens.slice(0, -1))}>
        {newestFirst ? "Later" : "Earlier"}
      </Button>
      <span class="muted">Page {tokens.length + 1}</span>
      <Button busy={busy} disabled={!next} onClick={() => turnTo([...tokens, next])}>
        {newestFirst ? "Earlier" : "Later"}
      </Button>
    </nav>
  );
}
