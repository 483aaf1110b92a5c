import { useRef, useState } from "preact/hooks";
import type { Entry } from "#pb/views";
import { allEvents } from "../api/clients";
import { type Action, useAction } from "../api/hooks";
import { insist } from "../api/insist";
import { useSession } from "../game/session";
import { erasuresIn } from "./erased";

const EVENTS_PER_SEARCH = 10_000;

export interface Remark {
  event: number;
  speaker: string;
  /** The grant that it was said under, and any that lent that. */
  grants: number[];
  /** Empty if the reader was not there to hear it, or it is erased. */
  text: string;
  toSide: boolean;
  erasedBy?: string;
}

export interface Conversation {
  /** Oldest first. */
  remarks: Remark[];
  /** Looks further back, if there is any further. */
  earlier?: Action<[]>;
}

function nameOf({ actor }: Entry): string {
  return actor?.seat || actor?.grant?.name || "";
}

function remarksIn(entries: readonly Entry[]): Remark[] {
  return entries
    .filter((entry) => entry.kind === "talked")
    .map((entry) => {
      const kind = (entry.secrets[0] ?? entry).event?.kind;
      const { text = "", toSide = false } = kind?.case === "talked" ? kind.value : {};
      const { id = 0, lentBy = 0 } = entry.actor?.grant ?? {};
      return { event: entry.number, speaker: nameOf(entry), grants: [id, lentBy], text, toSide };
    });
}

/** What has been said since the page opened, and before that as far back as has been asked for. */
export function useConversation(): Conversation {
  const session = useSession();
  const recent = session.recent.value;
  const [, redraw] = useState(0);
  const heard = useRef({ remarks: [] as Remark[], after: 0, until: 0 }).current;
  const erasers = useRef(new Map<number, string>()).current;
  const keep = (remarks: Remark[], entries: readonly Entry[]) => {
    for (const [event, entry] of erasuresIn(entries)) {
      erasers.set(event, nameOf(entry) || "the server's operator");
    }
    for (const event of session.erasedUnseen) erasers.set(event, "you");
    heard.remarks = remarks.map((each) =>
      erasers.has(each.event) ? { ...each, text: "", erasedBy: erasers.get(each.event) } : each,
    );
  };
  const first = recent[0]?.number ?? 1;
  if (first > heard.until + 1) Object.assign(heard, { remarks: [], after: first - 1 });
  const news = recent.filter((each) => each.number > heard.until);
  keep([...heard.remarks, ...remarksIn(news)], news);
  heard.until = recent.at(-1)?.number ?? heard.until;

  const earlier = useAction(async () => {
    for (let found: Remark[] = []; heard.after > 0 && found.length === 0; ) {
      const [after, until] = [Math.max(heard.after - EVENTS_PER_SEARCH, 0), heard.after];
      const asked = { gameId: session.id, after, until, kinds: ["talked", "talk-erased"] };
      const entries = await insist((options) => allEvents(asked, options));
      if (heard.after !== until) return;
      found = remarksIn(entries);
      keep([...found, ...heard.remarks], entries);
      heard.after = after;
      redraw(after + 1);
    }
  });
  return { remarks: heard.remarks, earlier: heard.after > 0 ? earlier : undefined };
}
