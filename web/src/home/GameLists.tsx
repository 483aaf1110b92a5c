import { timestampDate } from "@bufbuild/protobuf/wkt";
import type { ComponentChildren } from "preact";
import { type GameSummary, Stage } from "#pb/views";
import { allPages, league } from "../api/clients";
import { useQuery } from "../api/hooks";
import { gameLink } from "../game/links";
import { clockTold, count, isOver, stageTold } from "../game/words";
import { Act } from "../ui/controls";
import { Empty, Loading, Refused } from "../ui/notices";
import { usePages } from "./hooks";

const PAGE_SIZE = 12;
const NAMES_SHOWN = 4;

type Games = ReturnType<typeof useGames>;

function useGames(mine: boolean) {
  return usePages(async (pageToken, options) => {
    const page = await league.listGames({ mine, pageToken, pageSize: PAGE_SIZE }, options);
    return { items: page.games, nextPageToken: page.nextPageToken };
  });
}

/** The children go between the visitor's games and the others. */
export function GameLists(props: { children: ComponentChildren }) {
  const mine = useGames(true);
  const all = useGames(false);
  const ownIds = useOwnIds(mine);
  const others = ownIds && all.items?.filter((each) => !ownIds.has(each.gameId));
  return (
    <div class="columns home-lists">
      <div class="stack">
        {mine.items?.length !== 0 && <GameList title="Your games" isOwn {...mine} />}
        {props.children}
      </div>
      <GameList title="Other games" {...all} items={others} />
    </div>
  );
}

/** A game that is not on the first page of the visitor's own is still not somebody else's. */
function useOwnIds(mine: Games): Set<string> | undefined {
  const { value: whole } = useQuery(
    mine.more &&
      ((options) =>
        allPages(
          (paging) => league.listGames({ mine: true, ...paging }, options),
          (page) => page.games,
        )),
    [],
  );
  const own = whole ?? mine.items;
  return own && new Set(own.map((each) => each.gameId));
}

interface ListProps extends Games {
  title: string;
  isOwn?: boolean;
}

function GameList({ title, items, refusal, more, isOwn }: ListProps) {
  return (
    <section class="card" aria-label={title}>
      <h2>{title}</h2>
      <Refused refusal={refusal} />
      {!items && !refusal && <Loading />}
      {items?.length === 0 && !more && <Empty>Public games appear here, to watch or replay.</Empty>}
      {!!items?.length && (
        <ul class="home-games">
          {items.map((game) => (
            <li key={game.gameId}>
              <a href={gameLink(game.gameId)}>
                <Summary game={game} />
                <span class="home-verb">
                  {isOver(game.stage) ? "Replay" : isOwn ? "Open" : "Watch"}
                </span>
              </a>
            </li>
          ))}
        </ul>
      )}
      {more && <Act act={more}>Show older games</Act>}
    </section>
  );
}

function Summary({ game }: { game: GameSummary }) {
  const day = game.updateTime && timestampDate(game.updateTime);
  const facts = [
    game.scenarioTitle,
    game.setup?.refereed ? "" : "at a table",
    day?.toLocaleDateString("en", { day: "numeric", month: "short" }),
  ];
  const unnamed = game.players.length - NAMES_SHOWN;
  return (
    <span class="home-summary">
      <span class="row">
        <strong>
          <bdi>{game.setup?.title}</bdi>
        </strong>
        <span class="tag">
          {game.stage === Stage.PLAYING ? clockTold(game.clock) : stageTold(game.stage)}
        </span>
        {game.setup?.private && <span class="tag">Private</span>}
        {game.parent && <span class="tag">Fork</span>}
      </span>
      <small>{facts.filter(Boolean).join(" · ")}</small>
      <small class="home-scores">
        {game.players.slice(0, NAMES_SHOWN).map((player) => (
          <span key={player.name}>
            <bdi>{player.name}</bdi> {game.stage !== Stage.MUSTERING && <b>{player.total}</b>}
          </span>
        ))}
        {unnamed > 0 && <span>and {count(unnamed, "other")}</span>}
      </small>
    </span>
  );
}
