import type { CallOptions } from "@connectrpc/connect";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Ship } from "#pb/scorecard";
import type { BoardView, Entry, GameSummary } from "#pb/views";
import { allPages, games } from "../api/clients";
import { insist } from "../api/insist";
import { Refusal } from "../api/refusal";
import type { Session } from "../game/session";
import { useLatest } from "../score/latest";
import { corrected } from "./corrected";
import type { Stretch } from "./Stretch";

const EVENTS_FOR_TRAILS = 200;
const EVENTS_FOR_THE_LOG = 30;

/** A game just after one event. */
export interface Scene {
  at: number;
  /** Whether every later correction is applied. */
  asCorrected: boolean;
  game?: GameSummary;
  /** Those that led up to it, oldest first. */
  entries: Entry[];
  /** A table game has ships, and a board only while some have a hex. */
  board?: BoardView;
  ships?: Ship[];
}

type Moment = Pick<Scene, "at" | "asCorrected">;

async function read(session: Session, stretch: Stretch, moment: Moment, options: CallOptions) {
  const { at, asCorrected } = moment;
  const place = { case: "event" as const, value: at };
  const asked = { gameId: session.id, at: { place, asCorrected } };
  const before = (events: number) => stretch.read(Math.max(at - events, 0), at, options);
  const logOf = (entries: Entry[], game: GameSummary | undefined) =>
    asCorrected ? corrected(session.id, entries, game?.clock, options) : entries;
  if (session.state.board) {
    const [{ view }, entries] = await Promise.all([
      games.getBoard(asked, options),
      before(EVENTS_FOR_TRAILS),
    ]);
    return { ...moment, game: view?.game, entries: await logOf(entries, view?.game), board: view };
  }
  const [{ game }, entries, ships] = await Promise.all([
    games.getGame(asked, options),
    before(EVENTS_FOR_THE_LOG),
    allPages(
      (paging) => games.listShips({ ...asked, ...paging }, options),
      (page) => page.ships,
    ),
  ]);
  const [log, placed] = await Promise.all([
    logOf(entries, game),
    ships.some((ship) => ship.hex) ? games.getBoard(asked, options) : undefined,
  ]);
  return { ...moment, game, entries: log, ships, board: placed?.view };
}

/** One scene is fetched at a time, and then the latest that is wanted, so none ever queue. */
export function useScene(session: Session, stretch: Stretch, { at, asCorrected }: Moment) {
  // A correction that comes meanwhile changes the past, too.
  const correction = useLatest(["rescored"]);
  const wanted = `${at} ${asCorrected && correction}`;
  const [shown, setShown] = useState<{
    scene?: Scene;
    refusal?: Refusal;
    wanted?: string;
    stretch?: Stretch;
  }>({});
  const fetching = useRef<AbortController>(undefined);
  useEffect(() => {
    if (fetching.current || (shown.wanted === wanted && shown.stretch === stretch)) return;
    fetching.current = new AbortController();
    insist(
      (options) => read(session, stretch, { at, asCorrected }, options),
      fetching.current.signal,
      (scene) => setShown({ scene, wanted, stretch }),
    )
      .then(
        (scene) => ({ scene }),
        (error) => ({ scene: shown.scene, refusal: Refusal.from(error) }),
      )
      .then((outcome) => {
        fetching.current = undefined;
        setShown({ ...outcome, wanted, stretch });
      });
  }, [session, stretch, wanted, shown]);
  useEffect(() => () => fetching.current?.abort(), []);
  return shown;
}
