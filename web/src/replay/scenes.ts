import type { CallOptions } from "@connectrpc/connect";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Ship } from "#pb/scorecard";
import type { BoardView, Entry, GameSummary } from "#pb/views";
import { allPages, games } from "../api/clients";
import { insist } from "../api/insist";
import { Refusal } from "../api/refusal";
import type { Session } from "../game/session";
import type { Stretch } from "./Stretch";

const EVENTS_FOR_TRAILS = 200;
const EVENTS_FOR_THE_LOG = 30;

/** A game just after one event. */
export interface Scene {
  at: number;
  game?: GameSummary;
  /** Those that led up to it, oldest first. */
  entries: Entry[];
  /** A refereed game has a board, and a table game ships. */
  board?: BoardView;
  ships?: Ship[];
}

async function read(session: Session, stretch: Stretch, at: number, options: CallOptions) {
  const asked = { gameId: session.id, at: { place: { case: "event" as const, value: at } } };
  const before = (events: number) => stretch.read(Math.max(at - events, 0), at, options);
  if (session.state.board) {
    const [{ view }, entries] = await Promise.all([
      games.getBoard(asked, options),
      before(EVENTS_FOR_TRAILS),
    ]);
    return { at, game: view?.game, entries, board: view };
  }
  const [{ game }, entries, ships] = await Promise.all([
    games.getGame(asked, options),
    before(EVENTS_FOR_THE_LOG),
    allPages(
      (paging) => games.listShips({ ...asked, ...paging }, options),
      (page) => page.ships,
    ),
  ]);
  return { at, game, entries, ships };
}

/** One scene is fetched at a time, and then the latest that is wanted, so none ever queue. */
export function useScene(session: Session, stretch: Stretch, at: number) {
  const [shown, setShown] = useState<{
    scene?: Scene;
    refusal?: Refusal;
    at?: number;
    stretch?: Stretch;
  }>({});
  const fetching = useRef<AbortController>(undefined);
  useEffect(() => {
    if (fetching.current || (shown.at === at && shown.stretch === stretch)) return;
    fetching.current = new AbortController();
    insist((options) => read(session, stretch, at, options), fetching.current.signal)
      .then(
        (scene) => ({ scene }),
        (error) => ({ scene: shown.scene, refusal: Refusal.from(error) }),
      )
      .then((outcome) => {
        fetching.current = undefined;
        setShown({ ...outcome, at, stretch });
      });
  }, [session, stretch, at, shown]);
  useEffect(() => () => fetching.current?.abort(), []);
  return shown;
}
