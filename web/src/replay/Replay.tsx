import "./replay.css";
import { useMemo } from "preact/hooks";
import { Stage } from "#pb/views";
import { Battlefield } from "../battle/Battlefield";
import { Log } from "../log/Log";
import { Ranks } from "../standings/Ranks";
import { Loading, Notice, Refused } from "../ui/notices";
import { Fleet } from "./Fleet";
import { usePlayhead } from "./playhead";
import type { Scene } from "./scenes";
import { Transport } from "./Transport";

const LINES_BESIDE_A_MAP = 6;

export function Replay() {
  const playhead = usePlayhead();
  const { scene, refusal, missing } = playhead;
  // The slider moves more often than the scene, which is much the dearer to draw.
  const then = useMemo(() => scene && <Then scene={scene} />, [scene]);
  return (
    <div class="replay" aria-busy={scene?.at !== playhead.at}>
      {missing !== undefined && (
        <Notice tone="warning">This game has no event {missing}, so here is its latest.</Notice>
      )}
      <Refused refusal={refusal} />
      {then ?? <div class="replay-table">{!refusal && <Loading />}</div>}
      <Transport playhead={playhead} />
    </div>
  );
}

function Then({ scene: { at, game, entries, board, ships } }: { scene: Scene }) {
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
      <h2>Standings then</h2>
      <Ranks players={game.players} sides={game.sides} at={game.events} />
    </section>
  );
  if (hasMap) {
    const above = (
      <>
        {log}
        {standings}
      </>
    );
    return <Battlefield view={board} recent={entries} above={above} />;
  }
  return (
    <div class="replay-table">
      <div class="stack">
        {standings}
        <section class="card" aria-label="Ships">
          <h2>Ships</h2>
          <Fleet ships={ships ?? []} />
        </section>
      </div>
      {log}
    </div>
  );
}
