import { useState } from "preact/hooks";
import type { LeagueGame } from "#pb/league_views";
import type { Change } from "../commands";
import { WhenFields } from "./AddGame";
import { type Choice, Matches, Unmatched, useMatches } from "./Matches";
import { ChangeForm, Question, TextForm, Tool } from "./Tool";

/** For a game that has been admitted. */
export function GameTools({ game }: { game: LeagueGame }) {
  const { gameId, title } = game;
  return (
    <div class="league-tools">
      <Tool deed="Players" title={`Who played ${title}?`}>
        {(close) => <MatchForm game={game} onDone={close} />}
      </Tool>
      <Tool deed="Move" title={`When was ${title} played?`}>
        {(close) => <MoveForm game={game} onDone={close} />}
      </Tool>
      {game.voidReason ? (
        <Question
          deed="Reinstate"
          title={`Reinstate ${title}?`}
          change={(confirmed) => ({ case: "reinstate", value: { gameId, confirmed } })}
        >
          It will count in the table again.
        </Question>
      ) : (
        <Tool deed="Void" title={`Void ${title}?`}>
          {(close) => (
            <TextForm
              submit="Void the game"
              label="Reason"
              hint="It stops counting, and stays listed with this reason. You can reinstate it."
              change={(reason) => ({ case: "void", value: { gameId, reason } })}
              onDone={close}
            />
          )}
        </Tool>
      )}
    </div>
  );
}

interface FormProps {
  game: LeagueGame;
  onDone: () => void;
}

function MatchForm({ game: { gameId }, onDone }: FormProps) {
  const match = (players: Choice[]): Change => ({ case: "match", value: { gameId, players } });
  const matching = useMatches(gameId, match);
  if (!matching.admission) return <Unmatched {...matching} />;
  return (
    <ChangeForm submit="Save" change={() => match(matching.players)} onDone={onDone}>
      <Matches {...matching} />
    </ChangeForm>
  );
}

function MoveForm({ game: { gameId, date, season }, onDone }: FormProps) {
  const [when, setWhen] = useState({ date, season });
  return (
    <ChangeForm
      submit="Save"
      change={() => ({ case: "move", value: { gameId, ...when } })}
      onDone={onDone}
    >
      <WhenFields value={when} onChange={setWhen} />
    </ChangeForm>
  );
}
