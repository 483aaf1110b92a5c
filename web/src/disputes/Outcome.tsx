import { Verdict } from "#pb/disputes";
import type { DisputeView } from "#pb/views";
import { audit } from "../api/clients";
import { useQuery } from "../api/hooks";
import { useSession } from "../game/session";
import { stampTold } from "../log/times";
import { Effect } from "./Effect";

/** How a dispute ended, and what that did to the standings at the time. */
export function Outcome({ view }: { view: DisputeView }) {
  const gameId = useSession().id;
  const { number = 0, text, time } = view.trail.at(-1) ?? {};
  const isUpheld = view.verdict === Verdict.UPHELD;
  // An event within a correction stands for the end of it.
  const at = (value: number) => ({ place: { case: "event" as const, value } });
  const asked = { gameId, start: at(number - 1), end: at(number + 1) };
  const effect = useQuery(
    isUpheld ? async (options) => (await audit.compareGame(asked, options)).difference : undefined,
    [number],
  );
  return (
    <section class="card" aria-label="The outcome">
      <h2>The outcome</h2>
      <p role="status">
        {text} {!isUpheld && "The record stands."}
      </p>
      <p class="muted">
        Closed by <bdi>{view.closedBy}</bdi>, {stampTold(time)}.
      </p>
      {isUpheld && (
        <ul class="dispute-lines" aria-label="What changed">
          {view.changes.map((change) => (
            <li key={change.number}>{change.text}</li>
          ))}
        </ul>
      )}
      <Effect effect={effect} isPast />
    </section>
  );
}
