import type { Ship } from "#pb/scorecard";
import { Player } from "../game/players";
import { count } from "../game/words";
import { Empty } from "../ui/notices";

/** The ships of a table game, as far as the scorekeeper was told. */
export function Fleet({ ships }: { ships: readonly Ship[] }) {
  if (ships.length === 0) return <Empty>No ship is in play.</Empty>;
  return (
    <ul class="replay-fleet">
      {ships.map((ship) => (
        <li key={ship.id}>
          <div class="row spread">
            <strong>
              <bdi>{ship.name}</bdi>
            </strong>
            {ship.controller && <Player name={ship.controller} />}
          </div>
          {ship.boxes !== undefined && (
            <meter
              aria-label="Boxes left"
              max={ship.boxes}
              value={ship.boxes - (ship.marked?.internals ?? 0)}
            />
          )}
          <small>{details(ship).join(" · ")}</small>
        </li>
      ))}
    </ul>
  );
}

function details({ status, bpv, marked, boxes, hex, facing, owner, controller, towedBy }: Ship) {
  const lost = marked?.internals ?? 0;
  return [
    status?.kind,
    status ? count(bpv, "point") : `BPV ${bpv}`,
    boxes === undefined ? lost && count(lost, "internal") : `${boxes - lost} of ${boxes} boxes`,
    marked?.shields && `${count(marked.shields, "shield box", "shield boxes")} down`,
    hex && `at ${hex} ${facing}`.trim(),
    owner && owner !== controller && `taken from ${owner}`,
    towedBy && `towed by ${towedBy}`,
  ].filter(Boolean);
}
