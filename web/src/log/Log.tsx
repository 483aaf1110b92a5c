import "./log.css";
import { useState } from "preact/hooks";
import type { Entry } from "#pb/views";
import { signed } from "../game/words";
import { ExplanationDialog } from "../standings/Explanation";
import { Button, Check } from "../ui/controls";
import { Empty } from "../ui/notices";
import { LineLinks } from "./LineLinks";
import { hasNews, isRoutine, secretsOf, timed } from "./lines";

interface LogProps {
  /** They are shown in this order. */
  entries: readonly Entry[];
  /** How many to show until more are asked for. */
  most?: number;
  /** The event that a replay is at. It is shown even if it is routine. */
  current?: number;
}

const MORE = 30;

/** The server's lines. Each opens to its links, and an award's points to their explanation. */
export function Log({ entries, most = entries.length, current }: LogProps) {
  const [withRoutine, setWithRoutine] = useState(false);
  const [extra, setExtra] = useState(0);
  const [opened, setOpened] = useState<number>();
  const [explained, setExplained] = useState<number>();
  const isWhole = (entry: Entry) => withRoutine || entry.number === current;
  const shown = entries.filter((entry) => isWhole(entry) || hasNews(entry));
  const hasMore = shown.length > most + extra;
  const hasRoutine = entries.some((entry) => [entry, ...secretsOf(entry)].some(isRoutine));
  return (
    <div class="log">
      {shown.length === 0 && <Empty>Nothing has happened yet.</Empty>}
      <ol>
        {shown.slice(0, most + extra).map((entry) => {
          const { number, event } = entry;
          return (
            <li key={number} data-kind={entry.kind} aria-current={number === current || undefined}>
              <button
                type="button"
                class="log-line"
                aria-expanded={number === opened}
                onClick={() => setOpened(number === opened ? undefined : number)}
              >
                <Words entry={entry} isWhole={isWhole(entry)} />
              </button>
              {event?.kind.case === "pointsAwarded" && (
                <Button
                  kind="quiet"
                  label={`Explain ${signed(event.kind.value.points)} for ${event.kind.value.player}`}
                  onClick={() => setExplained(number)}
                >
                  {signed(event.kind.value.points)}
                </Button>
              )}
              {number === opened && (
                <div class="log-links">
                  <small>Event {number.toLocaleString("en")}</small>
                  <LineLinks event={number} />
                </div>
              )}
            </li>
          );
        })}
      </ol>
      {(hasMore || hasRoutine) && (
        <div class="row spread">
          {hasRoutine && (
            <Check label="Routine lines too" value={withRoutine} onChange={setWithRoutine} />
          )}
          {hasMore && (
            <Button kind="quiet" onClick={() => setExtra(extra + MORE)}>
              More lines
            </Button>
          )}
        </div>
      )}
      {explained && (
        <ExplanationDialog about={{ event: explained }} onClose={() => setExplained(undefined)} />
      )}
    </div>
  );
}

function Words({ entry, isWhole }: { entry: Entry; isWhole: boolean }) {
  const secrets = secretsOf(entry).filter((each) => isWhole || !isRoutine(each));
  const { time, words } = timed(entry.text);
  return (
    <>
      <span class="log-time">{time || timed(secrets[0]?.text ?? "").time} </span>
      <span class="log-words">
        {(isWhole || !isRoutine(entry)) && <span>{words}</span>}
        {secrets.map((secret) => (
          <span key={secret} class="muted">
            <span class="tag">{secret.seat ? `${secret.seat}'s secret` : "Secret"}</span>{" "}
            {timed(secret.text).words}
          </span>
        ))}
      </span>
    </>
  );
}
