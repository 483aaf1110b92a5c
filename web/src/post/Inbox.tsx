import type { CallOptions } from "@connectrpc/connect";
import { useEffect, useState } from "preact/hooks";
import { Role } from "#pb/access";
import { type GameSummary, Stage } from "#pb/views";
import { allPages, games, league } from "../api/clients";
import { useQuery } from "../api/hooks";
import { gameLink } from "../game/links";
import { clockTold, listed } from "../game/words";
import { Deadline } from "./Deadline";

const REFRESH_MS = 60_000;

interface Due {
  game: GameSummary;
  seats: string[];
}

/** A list of games does not say which seats are the visitor's, so each is asked, once a visit. */
async function dueGames(held: Map<string, string[]>, options: CallOptions): Promise<Due[]> {
  const playing = await allPages(
    (paging) => league.listGames({ mine: true, stage: Stage.PLAYING, ...paging }, options),
    (page) => page.games,
  );
  const due: Due[] = [];
  for (const game of playing.filter((each) => each.waitingFor.length)) {
    const { gameId } = game;
    if (!held.has(gameId)) {
      const { myGrants } = await games.getGame({ gameId }, options);
      held.set(
        gameId,
        myGrants.flatMap((each) => (each.role === Role.SEAT ? each.name : [])),
      );
    }
    const seats = game.waitingFor.filter((name) => held.get(gameId)?.includes(name));
    if (seats.length) due.push({ game, seats });
  }
  const end = ({ game }: Due) => Number(game.wait?.deadline?.seconds ?? Number.MAX_SAFE_INTEGER);
  return due.sort((a, b) => end(a) - end(b));
}

/** The visitor's games that wait for them, the most urgent first. */
export function Inbox() {
  const [held] = useState(() => new Map<string, string[]>());
  const [looks, setLooks] = useState(0);
  useEffect(() => {
    const look = () => document.hidden || setLooks((times) => times + 1);
    const timer = setInterval(look, REFRESH_MS);
    document.addEventListener("visibilitychange", look);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", look);
    };
  }, []);
  const { value: due } = useQuery((options) => dueGames(held, options), [looks]);
  if (!due?.length) return null;
  return (
    <section class="card post-inbox" aria-label="Waiting for you">
      <h2>Waiting for you</h2>
      <ul class="home-games">
        {due.map(({ game, seats }) => (
          <li key={game.gameId}>
            <a href={gameLink(game.gameId, "battle")}>
              <span class="home-summary">
                <strong>
                  <bdi>{game.setup?.title}</bdi>
                </strong>
                <small>
                  {clockTold(game.clock)} · as <bdi>{listed(seats)}</bdi>
                </small>
                <small>
                  <Deadline wait={game.wait} />
                </small>
              </span>
              <span class="home-verb">Play</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
