/** Saying who a game's players are. The server's own matches come from a dry run. */

import { useRef, useState } from "preact/hooks";
import type { Admission } from "#pb/league";
import type { LeagueReceipt } from "#pb/league_views";
import { games } from "../../api/clients";
import { TYPING_MS, useQuery } from "../../api/hooks";
import { Refusal } from "../../api/refusal";
import { pointsTold } from "../../game/words";
import { replaced } from "../../lists";
import { Select, Text } from "../../ui/controls";
import { Loading, Notice, Refused } from "../../ui/notices";
import { type Change, rehearse } from "../commands";
import { useLeague } from "../league";

export interface Choice {
  player: string;
  /** Empty for a guest. */
  member: string;
  /** Whether the name is being typed, and not picked from the members. */
  isTyped?: boolean;
}

const [GUEST, NEWCOMER] = [0, -1];

function admissionIn(receipt: LeagueReceipt | undefined): Admission | undefined {
  const kind = receipt?.entries.at(-1)?.event?.kind;
  return kind?.case === "gameAdmitted" || kind?.case === "playersMatched" ? kind.value : undefined;
}

/** `change` makes the command from the organiser's choices. */
export function useMatches(gameId: string, change: (players: Choice[]) => Change) {
  const league = useLeague();
  const [choices, setChoices] = useState<Choice[]>([]);
  const [doubts, setDoubts] = useState<string[]>([]);
  const players = choices.map(({ player, member }) => ({ player, member }));
  const trial = useQuery(
    (options) =>
      rehearse(league.id, change(players), options).catch(async (error) => {
        const { field, message } = Refusal.from(error);
        if (choices.length || !["players", "member"].includes(field)) throw error;
        // The server cannot tell who somebody is, so the organiser says who everybody is.
        const { game } = await games.getGame({ gameId }, options);
        setDoubts([message]);
        setChoices(game?.players.map(({ name }) => ({ player: name, member: "" })) ?? []);
        return undefined;
      }),
    [choices],
    choices.length && TYPING_MS,
  );
  // A choice that is refused must stay in sight, to be mended.
  const last = useRef<LeagueReceipt>(undefined);
  last.current = trial.value ?? last.current;
  return {
    players,
    choices,
    choose: (choice: Choice) =>
      setChoices(replaced(choices, (each) => each.player === choice.player, choice)),
    admission: admissionIn(last.current),
    warnings: [...doubts, ...(trial.value?.warnings ?? [])],
    refusal: trial.refusal,
  };
}

type Matching = ReturnType<typeof useMatches>;

/** Until the server has first answered. */
export function Unmatched({ refusal }: Matching) {
  return refusal ? <Refused refusal={refusal} /> : <Loading />;
}

export function Matches({ admission, choices, choose, warnings, refusal }: Matching) {
  const { members, about } = useLeague();
  const options = [
    ...members.map(({ id, name }) => ({ value: id, label: name })),
    { value: NEWCOMER, label: "A new member…" },
    { value: GUEST, label: "A guest, with no record" },
  ];
  function standing(id: number): number {
    const member = about.members.find((each) => each.id === id);
    return member?.mergedInto ? standing(member.mergedInto) : member ? id : id && NEWCOMER;
  }
  return (
    <>
      {admission?.sighting?.result?.players.map(({ name: player, total, bot }) => {
        const label = `${player}${bot ? " (a bot)" : ""}, who scored ${pointsTold(total)}, is`;
        const choice = choices.find((each) => each.player === player);
        const matched = admission.matches.find((each) => each.player === player)?.member ?? GUEST;
        const picked = members.find((each) => each.name === choice?.member)?.id ?? GUEST;
        const value = !choice ? standing(matched) : choice.isTyped ? NEWCOMER : picked;
        function pick(id: number) {
          const isTyped = id === NEWCOMER;
          const member = members.find((each) => each.id === id)?.name ?? "";
          choose({ player, isTyped, member: isTyped ? player : member });
        }
        return (
          <div key={player} class="stack">
            <Select {...{ label, options, value }} onChange={pick} />
            {value === NEWCOMER && (
              <Text
                label={`Name for ${player}`}
                required
                value={choice?.member ?? player}
                onChange={(member) => choose({ player, member, isTyped: true })}
              />
            )}
          </div>
        );
      })}
      {warnings.map((each) => (
        <Notice key={each} tone="warning">
          {each}
        </Notice>
      ))}
      <Refused refusal={refusal} />
    </>
  );
}
