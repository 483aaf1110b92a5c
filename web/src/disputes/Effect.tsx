import { create, toJsonString } from "@bufbuild/protobuf";
import type { ComponentChildren } from "preact";
import { type Amendment, RemedySchema } from "#pb/corrections";
import type { Victory } from "#pb/house_rules";
import type { Difference, TotalChange } from "#pb/views";
import { audit } from "../api/clients";
import { type Query, useQuery } from "../api/hooks";
import { Player } from "../game/players";
import { useSession } from "../game/session";
import { count, listed, pointsTold, signed } from "../game/words";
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

export function winnersTold(winners: readonly string[]): string {
  return `${listed(winners) || "Nobody"} would win.`;
}

interface EffectProps {
  effect: Query<Difference | undefined>;
  /** Whether it has come to pass. */
  isPast?: boolean;
  /** Who would win afterwards, if that changes. */
  victory?: Victory;
}

export function Effect({ effect, isPast, victory }: EffectProps) {
  const { value, refusal, isCurrent } = effect;
  const { scenario } = useSession().state;
  const { fewest } = victory ?? scenario.victory ?? {};
  const shown = (name: string) => <Player name={name} />;
  if (!value) return <Refused refusal={refusal} />;
  const unlisted = value.awardCount - MOST_AWARDS;
  return (
    <div class="dispute-effect" aria-busy={!isCurrent}>
      {value.sides.length > 0 && <Changes totals={value.sides} fewest={fewest} ofSides />}
      <Changes totals={value.players} {...{ fewest, shown }} />
      {!isPast && <p class="dispute-winners">{winnersTold(value.winners)}</p>}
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

interface ChangesProps {
  totals: TotalChange[];
  ofSides?: boolean;
  /** Whether the fewest points win, so that more is worse. */
  fewest?: boolean;
  shown?: (name: string) => ComponentChildren;
  /** The headings of the two columns. */
  before?: string;
  after?: string;
}

export function Changes({ totals, ofSides, fewest, shown, ...headings }: ChangesProps) {
  return (
    <table aria-label={ofSides ? "The sides' totals" : "Before and after"}>
      <thead>
        <tr>
          <th>{ofSides ? "Side" : "Player"}</th>
          <th class="number">{headings.before ?? "Before"}</th>
          <th class="number">{headings.after ?? "After"}</th>
          <th class="number">Change</th>
        </tr>
      </thead>
      <tbody>
        {totals.map(({ name, formerName, before, after, change }) => (
          <tr key={name}>
            <td>
              {shown?.(name) ?? <bdi>{name}</bdi>}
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
            <td class="number" data-sign={Math.sign(Number(change)) * (fewest ? -1 : 1)}>
              {Number(change) ? signed(change) : "none"}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
