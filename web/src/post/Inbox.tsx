import { timestampDate } from "@bufbuild/protobuf/wkt";
import type { CallOptions } from "@connectrpc/connect";
import { useEffect, useState } from "preact/hooks";
import { type Notice, NoticeKind } from "#pb/notice_service";
import { isRestoreChecked } from "../alerts/Restored";
import { notices } from "../api/clients";
import { useQuery } from "../api/hooks";
import { caseLink, gameLink } from "../game/links";
import { clockTold, listed } from "../game/words";
import { grouped } from "../lists";
import { Countdown } from "./Deadline";

const REFRESH_MS = 60_000;

/** The stream is not held open, since a browser allows few connections to one server. */
async function standingNotices(options: CallOptions): Promise<Notice[]> {
  const found: Notice[] = [];
  const stream = new AbortController();
  const { signal } = stream;
  options.signal?.addEventListener("abort", () => stream.abort(), { signal });
  for await (const { kind } of notices.watchPrompts({}, { ...options, signal })) {
    if (kind.case !== "notice") break;
    found.push(kind.value);
  }
  stream.abort();
  return found;
}

function taskOf({ kind, gameId, about, clock, time }: Notice) {
  switch (kind) {
    case NoticeKind.PROMPT:
      return { what: clockTold(clock), verb: "Play", to: gameLink(gameId, "battle") };
    case NoticeKind.CONSENT:
      return { what: "Your consent is asked", verb: "Answer", to: gameLink(gameId) };
    case NoticeKind.VOTE:
      return { what: `Dispute ${about}`, verb: "Vote", to: caseLink(gameId, about) };
    case NoticeKind.RESTORED:
      if (isRestoreChecked(gameId, time)) return undefined;
      return { what: "Restored from a backup", verb: "Check", to: gameLink(gameId, "table") };
    default:
      return undefined;
  }
}

/** What waits for the visitor in any of their games, the most urgent first. */
export function Inbox() {
  const [looks, setLooks] = useState(0);
  useEffect(() => {
    const look = () => document.hidden || setLooks((times) => times + 1);
    const timer = setInterval(look, REFRESH_MS);
    document.addEventListener("visibilitychange", look);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", look);
    };
  }, []);
  const { value: standing = [] } = useQuery(standingNotices, [looks]);
  const end = ({ deadline }: Notice) => Number(deadline?.seconds ?? Number.MAX_SAFE_INTEGER);
  const byUrgency = [...standing].sort((a, b) => end(a) - end(b));
  const due = grouped(byUrgency, (each) => [each.gameId, each.kind, each.about].join()).flatMap(
    ([key, alike]) => {
      const [notice] = alike;
      const task = notice && taskOf(notice);
      return task ? { ...task, key, notice, seats: alike.flatMap((each) => each.seat || []) } : [];
    },
  );
  if (!due.length) return null;
  return (
    <section class="card post-inbox" aria-label="Waiting for you">
      <h2>Waiting for you</h2>
      <ul class="home-games">
        {due.map(({ key, notice, seats, what, verb, to }) => (
          <li key={key}>
            <a href={to}>
              <span class="home-summary">
                <strong>
                  <bdi>{notice.title}</bdi>
                </strong>
                <small>
                  {what}
                  {seats.length > 0 && " · as "}
                  <bdi>{listed(seats)}</bdi>
                </small>
                <small>
                  {notice.deadline && <Countdown due={timestampDate(notice.deadline)} />}
                </small>
              </span>
              <span class="home-verb">{verb}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
