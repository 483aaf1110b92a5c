import { useState } from "preact/hooks";
import type { RulingEffect, WeighRulingsResponse } from "#pb/audit_service";
import type { Ruling } from "#pb/league_service";
import { audit } from "../api/clients";
import { insist } from "../api/insist";
import { remedyLink, rulingLink } from "../game/links";
import { isPlayable, takesPart } from "../game/rights";
import { useSession } from "../game/session";
import { count, listed } from "../game/words";
import { inForce, meaningOf, openRulings } from "../rules/readings";
import { SCORING, useLatest } from "../score/latest";
import { Act } from "../ui/controls";
import { Notice } from "../ui/notices";

export function Rulings() {
  const session = useSession();
  const rulings = openRulings(session.state);
  // It scores the whole game once for each reading, so it waits to be asked.
  const [weighed, setWeighed] = useState<{ at: number; answer: WeighRulingsResponse }>();
  const at = useLatest(SCORING);
  const answer = weighed?.at === at ? weighed.answer : undefined;
  async function weigh() {
    setWeighed({
      at,
      answer: await insist((options) => audit.weighRulings({ gameId: session.id }, options)),
    });
  }
  if (!isPlayable(session) || !session.state.scenario.forms.length) return null;
  const upsets = answer?.effects.filter((each) => each.changesWinner).length;
  const upsetsOf = ({ name }: Ruling) =>
    answer?.effects.filter((each) => each.changesWinner && each.ruling?.name === name) ?? [];
  const lines = (some: Ruling[]) =>
    some.length > 0 && (
      <ul class="dispute-rulings">
        {some.map((ruling) => (
          <Line key={ruling.name} ruling={ruling} upsets={upsetsOf(ruling)} />
        ))}
      </ul>
    );
  return (
    <section class="card" aria-label="Rulings">
      <h2>Rulings</h2>
      {answer ? (
        <Notice>
          Ahead now: {listed(answer.winners) || "nobody"}.{" "}
          {upsets
            ? `${count(upsets, "other reading")} would change that.`
            : "No other reading would change that."}
        </Notice>
      ) : (
        <Act act={weigh}>Would another ruling change the winner?</Act>
      )}
      {lines(rulings.filter((each) => upsetsOf(each).length))}
      <a class="button" href={remedyLink(session.id, "rules")}>
        Who would win under other rules?
      </a>
      <details>
        <summary>
          {upsets ? "The other rulings and numbers" : "The rulings and numbers in force"}
        </summary>
        {lines(rulings.filter((each) => !upsetsOf(each).length))}
      </details>
    </section>
  );
}

function Line({ ruling, upsets }: { ruling: Ruling; upsets: RulingEffect[] }) {
  const session = useSession();
  const verb = takesPart(session) ? "Dispute" : "Try";
  return (
    <li>
      <div>
        <b>{ruling.question}</b>
        <p class="muted">{meaningOf(ruling, inForce(session.state, ruling))}</p>
      </div>
      <a
        class="button quiet"
        href={rulingLink(session.id, ruling.name, upsets[0]?.ruling?.value)}
        aria-label={`${verb}: ${ruling.question}`}
      >
        {verb}
      </a>
      {upsets.map(({ ruling: other, winners }) => (
        <Notice key={other?.value} tone="warning">
          <b>{listed(winners) || "Nobody"} would lead</b> with:{" "}
          {meaningOf(ruling, other?.value ?? "")}
        </Notice>
      ))}
    </li>
  );
}
