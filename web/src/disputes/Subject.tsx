import { useState } from "preact/hooks";
import type { FactView } from "#pb/views";
import { audit } from "../api/clients";
import { type Query, useQuery } from "../api/hooks";
import { eventLink } from "../game/links";
import { useSession } from "../game/session";
import { inForce, meaningOf, rulingNamed } from "../rules/readings";
import { useLatest } from "../score/latest";
import { Explanation } from "../standings/Explanation";
import { Refused } from "../ui/notices";
import { type About, entryAt } from "./lines";

export interface Disputed {
  /** The fact, or the one that earned the award. */
  fact?: FactView;
  /** The award's line. */
  award?: string;
}

export function useDisputed(about: About): Query<Disputed> {
  const gameId = useSession().id;
  return useQuery(
    async (options) => {
      const read = async (id: number) => (await audit.getFact({ gameId, id }, options)).fact;
      if (about.case === "fact") return { fact: await read(about.value) };
      const entry =
        about.case === "award" ? await entryAt(gameId, about.value, options) : undefined;
      const kind = entry?.event?.kind;
      if (kind?.case !== "pointsAwarded") return {};
      return { award: entry?.text, fact: await read(kind.value.fact) };
    },
    [about.case, about.value, useLatest(["rescored"])],
  );
}

/** What is disputed, as it now stands, and the evidence for it. */
export function Subject({ about, disputed }: { about: About; disputed: Query<Disputed> }) {
  const session = useSession();
  const [showsEvidence, setShowsEvidence] = useState(false);
  const { fact, award } = disputed.value ?? {};
  if (about.case === "ruling") {
    const ruling = rulingNamed(session.state, about.value);
    return (
      <blockquote class="dispute-subject">
        <b>{ruling?.question ?? about.value}</b>
        {ruling && <p>Now: {meaningOf(ruling, inForce(session.state, ruling))}</p>}
      </blockquote>
    );
  }
  if (about.case === "other") {
    return (
      <p class="muted">It is about no one fact or ruling. The remedy says what would change.</p>
    );
  }
  if (!fact || !about.value) return <Refused refusal={disputed.refusal} />;
  return (
    <div>
      <blockquote class="dispute-subject">
        <b>{award ?? fact.text}</b>
        {award && <p>For: {fact.text}</p>}
        <small>
          {fact.struck ? "Struck out. " : fact.trail.length > 1 && "As corrected. "}
          <bdi>{fact.credits[0]}</bdi>.{" "}
          <a href={eventLink(session.id, about.value)}>See it in the replay</a>
        </small>
      </blockquote>
      <details onToggle={(event) => setShowsEvidence(event.currentTarget.open)}>
        <summary>The evidence</summary>
        {showsEvidence && <Explanation about={{ event: about.value }} />}
      </details>
    </div>
  );
}
