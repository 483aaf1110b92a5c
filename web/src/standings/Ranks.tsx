import "./standings.css";
import { useState } from "preact/hooks";
import type { SideStanding, Standing } from "#pb/views";
import { caseLink } from "../game/links";
import { Player } from "../game/players";
import { useSession } from "../game/session";
import { pointsTold, signed } from "../game/words";
import { Button } from "../ui/controls";
import { Empty } from "../ui/notices";
import { ExplanationDialog } from "./Explanation";

interface RanksProps {
  players: readonly Standing[];
  sides: readonly SideStanding[];
  /** The event after which they stood so, if that is not now. */
  at?: number;
}

/** Players, under their sides where points are pooled. A total opens to its explanation. */
export function Ranks({ players, sides, at }: RanksProps) {
  const [explained, setExplained] = useState<string>();
  const [pooled, setPooled] = useState<string>();
  const pool = sides.find((side) => side.name === pooled);
  if (players.length === 0) return <Empty>Nobody is at the table yet.</Empty>;
  const sideless = players.filter(({ name }) => !sides.some((side) => side.players.includes(name)));
  const isPooled = sides.length > 0 && sides.length < players.length;
  const rows = (shown: readonly Standing[]) =>
    shown.map((player) => (
      <Row
        key={player.name}
        {...{ player, isPooled }}
        onExplain={() => setExplained(player.name)}
      />
    ));
  return (
    <>
      <table class="ranks" aria-label="Standings">
        <thead class="unseen">
          <tr>
            <th>Rank</th>
            <th>Player</th>
            <th>Points</th>
          </tr>
        </thead>
        {isPooled ? (
          sides.map((side) => (
            <tbody key={side.name}>
              <tr class="ranks-side">
                <td class="ranks-rank">{side.rank}</td>
                <th scope="rowgroup">
                  <bdi>{side.name}</bdi>
                </th>
                <Total {...side} onExplain={() => setPooled(side.name)} />
              </tr>
              {rows(players.filter((player) => side.players.includes(player.name)))}
            </tbody>
          ))
        ) : (
          <tbody>{rows(players)}</tbody>
        )}
        {isPooled && sideless.length > 0 && (
          <tbody>
            <tr class="muted">
              <td />
              <th scope="rowgroup" colSpan={2}>
                On no side
              </th>
            </tr>
            {rows(sideless)}
          </tbody>
        )}
      </table>
      {pool && (
        <ExplanationDialog
          about={{ side: pool, players, at }}
          onClose={() => setPooled(undefined)}
        />
      )}
      {explained !== undefined && (
        <ExplanationDialog
          about={{ player: explained, at }}
          onClose={() => setExplained(undefined)}
        />
      )}
    </>
  );
}

function Row(props: { player: Standing; isPooled: boolean; onExplain: () => void }) {
  const { id } = useSession();
  const { rank, name, side, left, stakes, total } = props.player;
  return (
    <tr class={props.isPooled ? "ranks-member" : undefined}>
      <td class="ranks-rank">{!props.isPooled && rank}</td>
      <th scope="row">
        <Player name={name} />
        {!props.isPooled && side && side !== name && <small>for {side}</small>}
        {left && <small>has left</small>}
        {stakes.map(({ dispute, points }) => (
          <a key={dispute} href={caseLink(id, dispute)}>
            {signed(points)} at stake
          </a>
        ))}
      </th>
      <Total name={name} total={total} onExplain={props.onExplain} />
    </tr>
  );
}

function Total({ name, total, onExplain }: { name: string; total: string; onExplain: () => void }) {
  return (
    <td class="number">
      <Button kind="quiet" label={`${name}: ${total}. Explain`} onClick={onExplain}>
        {pointsTold(total)}
      </Button>
    </td>
  );
}
