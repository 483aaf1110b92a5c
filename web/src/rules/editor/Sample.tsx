import type { ReadRulesResponse, SampleLine } from "#pb/league_service";
import { Changes, winnersTold } from "../../disputes/Effect";
import { count, listed, pointsTold } from "../../game/words";
import { timed } from "../../log/lines";
import { Notice } from "../../ui/notices";

/** The sample game under the rules or, until they are sound, all that is wrong with them. */
export function Sample({ answer, isCurrent }: { answer: ReadRulesResponse; isCurrent: boolean }) {
  const { sample, scenario, problems } = answer;
  const differing = sample?.lines.filter((line) => line.differs) ?? [];
  const table = { fewest: scenario?.victory?.fewest, before: "Without", after: "With" };
  return (
    <section class="stack rules-part" aria-label="The sample game" aria-busy={!isCurrent}>
      <h3>A sample game, without these rules and with them</h3>
      {sample ? (
        <>
          <div class="dispute-effect">
            {sample.sides.length > 0 && <Changes {...table} totals={sample.sides} ofSides />}
            <Changes {...table} totals={sample.players} />
          </div>
          <b>{winnersTold(sample.winners)}</b>
          {sample.unearned.length > 0 && (
            <Notice>Nothing in the sample earns {listed(sample.unearned, "or")}.</Notice>
          )}
          {differing.length ? (
            <Lines label="What these rules change" lines={differing} />
          ) : (
            <small>These rules change none of its awards.</small>
          )}
          <details>
            <summary>The whole sample</summary>
            <Lines label="The whole sample" lines={sample.lines} />
          </details>
        </>
      ) : (
        <Notice tone="warning">
          It is scored once the rules are sound.
          <ul class="rules-problems">
            {problems.map((problem) => (
              <li key={problem}>
                <b>{problem.field}</b> {problem.message}
              </li>
            ))}
          </ul>
        </Notice>
      )}
    </section>
  );
}

function Lines({ label, lines }: { label: string; lines: SampleLine[] }) {
  return (
    <ul class="dispute-lines rules-lines" aria-label={label}>
      {lines.map((line) => (
        <li key={line}>
          {line.text}
          {line.unpaid.map((each) => (
            <s key={each}>{timed(each.explanation).words}</s>
          ))}
          {line.awards.map((each) => (
            <span key={each}>{timed(each.explanation).words}</span>
          ))}
          {line.awardCount > line.awards.length && (
            <span>And {line.awardCount - line.awards.length} more.</span>
          )}
        </li>
      ))}
    </ul>
  );
}

/** The same at a glance, for the foot of the form. */
export function Gist({ answer }: { answer?: ReadRulesResponse }) {
  const { sample, problems = [] } = answer ?? {};
  const totals = sample?.sides.length ? sample.sides : sample?.players;
  return (
    <p class="confirm-gist rules-gist" aria-live="polite">
      {problems.length > 0 && <span class="fault">{count(problems.length, "thing")} to mend</span>}
      {totals && <span>Sample:</span>}
      {totals?.map(({ name, after }) => (
        <b key={name}>
          <bdi>{name}</bdi> {pointsTold(after)}
        </b>
      ))}
    </p>
  );
}
