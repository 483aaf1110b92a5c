import "./post.css";
import { useLayoutEffect, useState } from "preact/hooks";
import type { ReportSection } from "#pb/reports";
import { games } from "../api/clients";
import { useQuery } from "../api/hooks";
import { recall, remember } from "../api/storage";
import { useSession } from "../game/session";
import { Button } from "../ui/controls";
import { Loading, Refused } from "../ui/notices";

/** Shown after the news. What is due and the plan are on the screen already. */
const SECTIONS = ["position", "score"];

/**
 * The situation report. Its news begins after the last report that was opened in this browser or,
 * before any was, after the seat's last answer when the browser first came. Answering does not move
 * that. Unless `eager`, nothing is fetched until it is opened.
 */
export function Situation({ seat, eager }: { seat?: string; eager?: boolean }) {
  const session = useSession();
  const { game, board } = session.state;
  const key = `seen.${session.id}.${seat ?? ""}`;
  const answered = board?.seats.find((each) => each.name === seat)?.lastAnswered ?? 0;
  const bookmark = () => Math.min(Number(recall(key) || answered), game.events);
  const [after, setAfter] = useState(bookmark);
  const [isOpen, setOpen] = useState(false);
  const [whole, setWhole] = useState(false);
  useLayoutEffect(() => remember(key, String(after)), []);
  const asked = { gameId: session.id, seat, public: seat === undefined, after, whole };
  const { value, refusal, isCurrent } = useQuery(
    eager || isOpen ? (options) => games.getReport(asked, options) : undefined,
    [after, whole, game.wait?.prompt],
  );
  function toggle(opens: boolean) {
    setOpen(opens);
    if (opens) return;
    setAfter(bookmark());
    setWhole(false);
  }
  const report = value?.report;
  useLayoutEffect(() => {
    if (isOpen && report) remember(key, String(report.until));
  }, [isOpen, report]);
  const news = report?.sections.find((each) => each.name === "news");
  const isRead = Number(recall(key)) >= (report?.until ?? 0);
  return (
    <details
      class="card post-report"
      open={isOpen}
      onToggle={(event) => toggle(event.currentTarget.open)}
    >
      <summary>
        Since you last looked{" "}
        {news && !isOpen && !isRead && <span class="badge">{news.lines.length}</span>}
      </summary>
      {isOpen && (
        <section class="stack" aria-label="Since you last looked">
          <Refused refusal={refusal} />
          {!report && !refusal && <Loading />}
          {news ? <Lines section={news} /> : report && <p class="muted">Nothing is new.</p>}
          {report?.abridged && !(whole && isCurrent) && (
            <Button busy={whole} onClick={() => setWhole(true)}>
              Show what was left out
            </Button>
          )}
          {report && after > answered && (
            <Button kind="quiet" onClick={() => setAfter(answered)}>
              {seat === undefined ? "Show earlier news" : "Show all since my last answer"}
            </Button>
          )}
          {report?.sections
            .filter((each) => SECTIONS.includes(each.name))
            .map((section) => (
              <div key={section.name}>
                <h3>{section.heading}</h3>
                <Lines section={section} />
              </div>
            ))}
        </section>
      )}
    </details>
  );
}

function Lines({ section }: { section: ReportSection }) {
  return (
    <ul>
      {section.lines.map((line, place) => (
        <li key={place}>{line}</li>
      ))}
    </ul>
  );
}
