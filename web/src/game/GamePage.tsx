import type { FunctionComponent } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Stage } from "#pb/views";
import { Alarms } from "../alerts/Alarms";
import { Alerts } from "../alerts/Alert";
import { Requests } from "../alerts/Requests";
import { Restored } from "../alerts/Restored";
import { Warnings } from "../alerts/Warnings";
import { Battle } from "../battle/Battle";
import { lastLoss } from "../device/dossiers";
import { Disputes } from "../disputes/Disputes";
import { VotesDue } from "../disputes/Voting";
import { Lobby } from "../hosting/Lobby";
import { RecoveryReminder } from "../hosting/Recovery";
import { Table } from "../hosting/Table";
import { Unrecorded } from "../outbox/Unrecorded";
import { Replay } from "../replay/Replay";
import { go } from "../route";
import { Scorekeeper } from "../score/Scorekeeper";
import { Standings } from "../standings/Standings";
import { Statistics } from "../statistics/Statistics";
import { Talk } from "../talk/Talk";
import { Masthead } from "../ui/Masthead";
import { Loading, Refused } from "../ui/notices";
import { LostAccess } from "./LostAccess";
import { gameLink, type Tab } from "./links";
import { MissingPackage } from "./MissingPackage";
import { isByVote, isPlayable, takesPart } from "./rights";
import { Session, SessionContext, useSession } from "./session";
import { clockTold, isOver, stageTold } from "./words";

interface Screen {
  tab: Tab;
  label: string;
  View: FunctionComponent;
  /** How many things there wait for somebody. */
  due?: number;
}

export function GamePage({ id, tab }: { id: string; tab?: string }) {
  // Nothing that was read from a history which is lost may stay on the page.
  const session = useMemo(() => new Session(id), [id, lastLoss(id)]);
  useEffect(() => () => session.close(), [session]);
  const refusal = session.refusal.value;
  if (refusal || !session.loaded.value) {
    return (
      <>
        <Masthead />
        {refusal && (
          <Alerts>
            <Alarms gameId={id} />
            <Unrecorded gameId={id} />
          </Alerts>
        )}
        <main class="page">{refusal ? <Refused refusal={refusal} /> : <Loading />}</main>
      </>
    );
  }
  return (
    <SessionContext.Provider value={session}>
      <Screens tab={tab} />
    </SessionContext.Provider>
  );
}

function screensOf(session: Session): Screen[] {
  const { game, board } = session.state;
  const mine = board?.prompts.filter(
    ({ prompt }) => prompt && !prompt.answered && session.seats.value.includes(prompt.seat),
  );
  const first: Screen = !board
    ? { tab: "score", label: "Score", View: Scorekeeper }
    : game.stage === Stage.MUSTERING
      ? { tab: "battle", label: "Muster", View: Lobby }
      : {
          tab: "battle",
          label: "Battle",
          View: Battle,
          due: isPlayable(session) ? mine?.length : 0,
        };
  return [
    first,
    { tab: "standings", label: "Standings", View: Standings },
    { tab: "statistics", label: "Stats", View: Statistics },
    { tab: "replay", label: "Replay", View: Replay },
    { tab: "disputes", label: "Disputes", View: Disputes, due: game.openDisputes.length },
    { tab: "table", label: "Table", View: Table },
  ];
}

function usualTab(session: Session): Tab {
  const { game, board } = session.state;
  if (isOver(game.stage)) return board ? "replay" : "standings";
  if (board) return "battle";
  return takesPart(session) && isPlayable(session) ? "score" : "standings";
}

function Screens({ tab }: { tab?: string }) {
  const session = useSession();
  const { game, scenario } = session.state;
  const screens = screensOf(session);
  const shown = screens.find((each) => each.tab === tab);
  const title = `${screens[0]?.due ? "Your move: " : ""}${game.setup?.title} · Starledger`;
  const hasVotes = isByVote(session) && game.openDisputes.length > 0;
  useEffect(() => {
    if (!shown) go(gameLink(session.id, usualTab(session)), { replace: true });
  }, [shown, session]);
  useEffect(() => {
    document.title = title;
    return () => {
      document.title = "Starledger";
    };
  }, [title]);
  return (
    <>
      <Masthead>
        <div class="game-title">
          <h1>{game.setup?.title}</h1>
          <p>
            <span>{scenario.title} · </span>
            {game.stage === Stage.PLAYING ? clockTold(game.clock) : stageTold(game.stage)}
            {game.reopened > 0 && " · reopened"}
          </p>
        </div>
        <nav class="tabs" aria-label="Game">
          {screens.map((each) => (
            <a
              key={each.tab}
              href={gameLink(session.id, each.tab)}
              aria-current={each === shown ? "page" : undefined}
            >
              {each.label}
              {!!each.due && <span class="badge">{each.due}</span>}
            </a>
          ))}
        </nav>
        <Talk />
      </Masthead>
      <main data-events={game.events}>
        <Alerts>
          <Alarms gameId={session.id} />
          <LostAccess />
          <MissingPackage />
          <Requests />
          <Unrecorded gameId={session.id} />
          <Warnings gameId={session.id} />
          <Restored />
          {hasVotes && tab !== "disputes" && <VotesDue />}
          <RecoveryReminder />
        </Alerts>
        {shown && <shown.View />}
      </main>
    </>
  );
}
