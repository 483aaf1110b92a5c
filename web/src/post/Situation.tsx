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
 * The situation report. Its news begins after the last report that was opened in this browser, or
 * the seat's last answer if that is later. Unless `eager`, nothing is fetched until it is opened.
 */
export function Situation({ seat, eager }: { seat?: string; eager?: boolean }) {
  const session = useSession();
  const { game, board } = session.state;
  const key = `seen.${session.id}.${seat ?? ""}`;
  const [seen, setSeen] = useState(() => Math.min(Number(recall(key)) || 0, game.events));
  const [isOpen, setOpen] = useState(false);
  const answered = board?.seats.find((each) => each.name === seat)?.lastAnswered ?? 0;
  const after = Math.max(seen, answered);
  const asked = { gameId: session.id, seat, public: seat === undefined, after };
  const { value, refusal } = useQuery(
    eager || isOpen ? (options) => games.getReport(asked, options) : undefined,
    [after, game.wait?.prompt],
  );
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
      onToggle={(event) => setOpen(event.currentTarget.open)}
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
          {report && after > answered && (
            <Button kind="quiet" onClick={() => setSeen(0)}>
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
