import { create, toJsonString } from "@bufbuild/protobuf";
import { type Amendment, RemedySchema } from "#pb/corrections";
import type { Difference, TotalChange } from "#pb/views";
import { audit } from "../api/clients";
import { type Query, useQuery } from "../api/hooks";
import { Player } from "../game/players";
import { useSession } from "../game/session";
import { count, pointsTold, signed } from "../game/words";
import { SCORING, useLatest } from "../score/latest";
import { Refused } from "../ui/notices";

const TYPING_MS = 200;
const MOST_AWARDS = 50;

/** What some amendments would do to the standings, kept current as play goes on. */
export function useEffectOf(amendments: Amendment[] | undefined): Query<Difference | undefined> {
  const gameId = useSession().id;
  const remedy = create(RemedySchema, { amendments });
  return useQuery(
    amendments?.length
      ? async (options) => (await audit.whatIf({ gameId, remedy }, options)).difference
      : undefined,
    [toJsonString(RemedySchema, remedy), useLatest(SCORING)],
    TYPING_MS,
  );
}

export function Effect({ effect }: { effect: Query<Difference | undefined> }) {
  const { value, refusal, isCurrent } = effect;
  if (!value) return <Refused refusal={refusal} />;
  const unlisted = value.awardCount - MOST_AWARDS;
  return (
    <div class="dispute-effect" aria-busy={!isCurrent}>
      {value.sides.length > 0 && <Changes totals={value.sides} ofSides />}
      <Changes totals={value.players} />
      {value.awardCount > 0 && (
        <details>
          <summary>{count(value.awardCount, "award changes", "awards change")}</summary>
          <ul class="dispute-lines">
            {value.awards.slice(0, MOST_AWARDS).map((award) => (
              <li key={award}>{award.explanation}</li>
            ))}
            {unlisted > 0 && <li>And {unlisted} more.</li>}
          </ul>
        </details>
      )}
    </div>
  );
}

function Changes({ totals, ofSides }: { totals: TotalChange[]; ofSides?: boolean }) {
  return (
    <table aria-label={ofSides ? "The sides' totals" : "Before and after"}>
      <thead>
        <tr>
          <th>{ofSides ? "Side" : "Player"}</th>
          <th class="number">Before</th>
          <th class="number">After</th>
          <th class="number">Change</th>
        </tr>
      </thead>
      <tbody>
        {totals.map(({ name, formerName, before, after, change }) => (
          <tr key={name}>
            <td>
              {ofSides ? <bdi>{name}</bdi> : <Player name={name} />}
              {formerName && (
                <small>
                  {" "}
                  was <bdi>{formerName}</bdi>
                </small>
              )}
            </td>
            <td class="number muted">{pointsTold(before)}</td>
            <td class="number">
              <b>{pointsTold(after)}</b>
            </td>
            <td class="number" data-sign={Math.sign(Number(change))}>
              {Number(change) ? signed(change) : "none"}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
