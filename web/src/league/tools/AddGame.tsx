import { timestampDate } from "@bufbuild/protobuf/wkt";
import { useState } from "preact/hooks";
import { allPages, competitions, league as server } from "../../api/clients";
import { useQuery } from "../../api/hooks";
import { stageTold } from "../../game/words";
import { usePages } from "../../home/hooks";
import { go } from "../../route";
import { Act, Button, Check, Day, Select } from "../../ui/controls";
import { Empty, Loading, Refused } from "../../ui/notices";
import type { Change } from "../commands";
import { ALL_TIME, useLeague } from "../league";
import { type Choice, Matches, Unmatched, useMatches } from "./Matches";
import { ChangeForm, Tool } from "./Tool";

const PAGE_SIZE = 30;

export function AddGame() {
  return (
    <Tool deed="Add a game" kind="primary">
      {(close) => <Steps onDone={close} />}
    </Tool>
  );
}

function Steps({ onDone }: { onDone: () => void }) {
  const [game, setGame] = useState<{ gameId: string; title?: string }>();
  if (!game) return <Candidates onPick={setGame} />;
  function show(page: string) {
    onDone();
    go(page);
  }
  return (
    <>
      <div class="row spread">
        <h3>
          <bdi class="hosting-wrap">{game.title}</bdi>
        </h3>
        <Button kind="quiet" onClick={() => setGame(undefined)}>
          Another game
        </Button>
      </div>
      <AdmitForm gameId={game.gameId} onDone={show} />
    </>
  );
}

/** The games that the organiser can read, and the league does not have. */
function Candidates({ onPick }: { onPick: (game: { gameId: string; title?: string }) => void }) {
  const { access } = useLeague();
  const [mine, setMine] = useState(false);
  const admitted = useQuery(
    (options) =>
      allPages(
        (paging) => competitions.listLeagueGames({ ...access, ...paging }, options),
        (page) => page.games.map((each) => each.gameId),
      ),
    [],
  );
  const { items, more, ...listing } = usePages(
    async (pageToken, options) => {
      const page = await server.listGames({ mine, pageToken, pageSize: PAGE_SIZE }, options);
      return { items: page.games, nextPageToken: page.nextPageToken };
    },
    [mine],
  );
  const refusal = admitted.refusal ?? listing.refusal;
  if (!items || !admitted.value) return refusal ? <Refused refusal={refusal} /> : <Loading />;
  const games = items.filter((each) => !admitted.value?.includes(each.gameId));
  return (
    <>
      <Check label="Only games that I have a part in" value={mine} onChange={setMine} />
      {!games.length && !more && <Empty>There is no game to add. Play one, or import one.</Empty>}
      {games.map(({ gameId, setup, scenarioTitle, createTime, stage, players, parent }) => {
        const day = createTime && timestampDate(createTime);
        const facts = [
          day?.toLocaleDateString("en", { day: "numeric", month: "short" }),
          scenarioTitle,
          stageTold(stage),
          parent && "Fork",
        ];
        return (
          <button
            key={gameId}
            type="button"
            class="league-candidate"
            onClick={() => onPick({ gameId, title: setup?.title })}
          >
            <bdi>{setup?.title}</bdi>
            <small>{facts.filter(Boolean).join(" · ")}</small>
            <small>{players.map((each) => each.name).join(", ")}</small>
          </button>
        );
      })}
      {more && <Act act={more}>Show older games</Act>}
    </>
  );
}

interface AdmitFormProps {
  gameId: string;
  /** It is given the address of the page on which the game is now listed. */
  onDone: (page: string) => void;
}

export function AdmitForm({ gameId, onDone }: AdmitFormProps) {
  const league = useLeague();
  const { seasons } = league.about;
  const [given, setGiven] = useState<Partial<When>>({});
  const season = given.season ?? (league.season ?? seasons.at(-1))?.name ?? "";
  const utcOffsetMinutes = -new Date().getTimezoneOffset();
  const admit = (players: Choice[], confirmed: boolean, date?: string): Change => ({
    case: "admit",
    value: { gameId, date, season, players, confirmed, utcOffsetMinutes },
  });
  const matching = useMatches(gameId, (players) => admit(players, true));
  if (!matching.admission) return <Unmatched {...matching} />;
  const date = given.date ?? matching.admission.date;
  const seasonId = seasons.find((each) => each.name === season)?.id;
  return (
    <ChangeForm
      submit="Add the game"
      change={(confirmed) => admit(matching.players, confirmed, date)}
      onDone={() => onDone(league.page(["games"], { season: seasonId ?? ALL_TIME }))}
    >
      <WhenFields value={{ date, season }} onChange={setGiven} />
      <Matches {...matching} />
    </ChangeForm>
  );
}

interface When {
  date: string;
  season: string;
}

export function WhenFields({ value, onChange }: { value: When; onChange: (when: When) => void }) {
  const seasons = useLeague().about.seasons.map(({ name }) => ({ value: name, label: name }));
  return (
    <div class="columns league-pair">
      <Day label="Played on" value={value.date} onChange={(date) => onChange({ ...value, date })} />
      {seasons.length > 0 && (
        <Select
          label="In the season"
          options={[...seasons.reverse(), { value: "", label: "No season" }]}
          value={value.season}
          onChange={(season) => onChange({ ...value, season })}
        />
      )}
    </div>
  );
}
