import "./replay.css";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Stage } from "#pb/views";
import { Battlefield } from "../battle/Battlefield";
import { useSession } from "../game/session";
import { Log } from "../log/Log";
import { hasShips } from "../score/facts/happenings";
import { AsCorrected } from "../standings/Explanation";
import { Ranks } from "../standings/Ranks";
import { Check } from "../ui/controls";
import { Loading, Notice, Refused } from "../ui/notices";
import { Fleet } from "./Fleet";
import { usePlayhead } from "./playhead";
import type { Scene } from "./scenes";
import { TableBattlefield } from "./TableBattlefield";
import { Transport } from "./Transport";

const LINES_BESIDE_A_MAP = 6;

export function Replay() {
  const playhead = usePlayhead();
  const { scene, refusal, missing, asCorrected } = playhead;
  const choice = (
    <Check label="As corrected" value={asCorrected} onChange={playhead.setCorrected} />
  );
  // The slider moves more often than the scene, which is much the dearer to draw.
  const then = useMemo(() => scene && <Then scene={scene} choice={choice} />, [scene, asCorrected]);
  const isShown = scene?.at === playhead.at && scene.asCorrected === asCorrected;
  return (
    <div class="replay" aria-busy={!isShown}>
      {missing !== undefined && (
        <Notice tone="warning">This game has no event {missing}, so here is its latest.</Notice>
      )}
      <Refused refusal={refusal} />
      {then ?? <div class="replay-table">{!refusal && <Loading />}</div>}
      <Transport playhead={playhead} />
    </div>
  );
}

function Then({ scene, choice }: { scene: Scene; choice: ComponentChildren }) {
  const { at, asCorrected, game, entries, board, ships } = scene;
  const { scenario } = useSession().state;
  const hasMap = board && game?.stage !== Stage.MUSTERING;
  const log = (
    <section class="card replay-log" aria-label="Log">
      <h2>Log</h2>
      <Log
        entries={[...entries].reverse()}
        current={at}
        most={hasMap ? LINES_BESIDE_A_MAP : undefined}
      />
    </section>
  );
  const standings = game && (
    <section class="card" aria-label="Standings then">
      <header class="row spread">
        <h2>Standings then</h2>
        {choice}
      </header>
      <AsCorrected.Provider value={asCorrected}>
        <Ranks players={game.players} sides={game.sides} at={game.events} />
      </AsCorrected.Provider>
    </section>
  );
  const fleet = (hasShips(scenario) || !!ships?.length) && (
    <section class="card" aria-label="Ships">
      <h2>Ships</h2>
      <Fleet ships={ships ?? []} />
    </section>
  );
  if (hasMap) {
    const above = (
      <>
        {log}
        {standings}
      </>
    );
    if (!ships) return <Battlefield view={board} recent={entries} above={above} />;
    return (
      <TableBattlefield view={board}>
        {above}
        {fleet}
      </TableBattlefield>
    );
  }
  return (
    <div class="replay-table">
      <div class="stack">
        {standings}
        {fleet}
      </div>
      {log}
    </div>
  );
}
