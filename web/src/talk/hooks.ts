import { useRef, useState } from "preact/hooks";
import type { Entry } from "#pb/views";
import { allEvents } from "../api/clients";
import { type Action, useAction } from "../api/hooks";
import { insist } from "../api/insist";
import { useSession } from "../game/session";

const EVENTS_PER_SEARCH = 10_000;

export interface Remark {
  event: number;
  speaker: string;
  text: string;
  toSide: boolean;
}

export interface Conversation {
  /** Oldest first. */
  remarks: Remark[];
  /** Looks further back, if there is any further. */
  earlier?: Action<[]>;
}

/** Of a word with another side, which the reader may not hear, there is nothing to show. */
function remarksIn(entries: readonly Entry[]): Remark[] {
  return entries.flatMap((entry) =>
    [entry, ...entry.secrets].flatMap(({ event }) => {
      if (event?.kind.case !== "talked" || !event.kind.value.text) return [];
      const { text, toSide } = event.kind.value;
      const speaker = entry.actor?.seat || entry.actor?.grant?.name || "";
      return [{ event: entry.number, speaker, text, toSide }];
    }),
  );
}

/** What has been said since the page opened, and before that as far back as has been asked for. */
export function useConversation(): Conversation {
  const session = useSession();
  const recent = session.recent.value;
  const [, redraw] = useState(0);
  const heard = useRef({ remarks: [] as Remark[], after: 0, until: 0 }).current;
  const first = recent[0]?.number ?? 1;
  if (first > heard.until + 1) Object.assign(heard, { remarks: [], after: first - 1 });
  heard.remarks = [...heard.remarks, ...remarksIn(recent.filter((e) => e.number > heard.until))];
  heard.until = recent.at(-1)?.number ?? heard.until;

  const earlier = useAction(async () => {
    for (let found: Remark[] = []; heard.after > 0 && found.length === 0; ) {
      const [after, until] = [Math.max(heard.after - EVENTS_PER_SEARCH, 0), heard.after];
      const asked = { gameId: session.id, after, until, kinds: ["talked"] };
      const entries = await insist((options) => allEvents(asked, options));
      if (heard.after !== until) return;
      found = remarksIn(entries);
      Object.assign(heard, { remarks: [...found, ...heard.remarks], after });
      redraw(after + 1);
    }
  });
  return { remarks: heard.remarks, earlier: heard.after > 0 ? earlier : undefined };
}
