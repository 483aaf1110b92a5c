import type { Fact } from "#pb/facts";
import type { HappeningForm } from "#pb/forms";
import type { Capability, Ship } from "#pb/scorecard";
import { Player } from "../game/players";
import { onlySeat } from "../game/rights";
import { useSession } from "../game/session";
import { capital, count } from "../game/words";
import { Button } from "../ui/controls";
import { Empty } from "../ui/notices";
import { newFact } from "./facts/happenings";
import { shortcuts } from "./shortcuts";

interface PrizesProps {
  ships: readonly Ship[];
  /** Opens a report. Without it, the prizes are only shown. */
  onReport?: (start: Fact) => void;
}

export function Prizes({ deal, ships, onReport }: PrizesProps & { deal: HappeningForm }) {
  const prizes = ships.filter((each) => each.salvage);
  const privateers = ships.filter((each) => !each.salvage);
  return (
    <>
      <section class="card" aria-label="Prizes">
        <header class="row spread">
          <h2>Prizes</h2>
          {onReport && (
            <Button kind="primary" onClick={() => onReport(newFact(deal))}>
              {deal.title}
            </Button>
          )}
        </header>
        {!prizes.length && (
          <Empty>When a derelict is first boarded, towed or hit, turn up its card.</Empty>
        )}
        {prizes.map((ship) => (
          <Prize key={ship.id} {...{ ship, ships, onReport }} />
        ))}
      </section>
      {privateers.length > 0 && (
        <section class="card" aria-label="Privateers">
          <h2>Privateers</h2>
          {privateers.map((ship) => (
            <Privateer key={ship.id} ship={ship} />
          ))}
        </section>
      )}
    </>
  );
}

function Prize({ ship, ships, onReport }: PrizesProps & { ship: Ship }) {
  const session = useSession();
  const { scenario } = session.state;
  const { status } = ship;
  return (
    <article class="score-prize" aria-label={ship.name}>
      <header>
        <div class="row spread">
          <h3>
            <bdi>{ship.name}</bdi>
          </h3>
          {ship.controller ? (
            <Player name={ship.controller} />
          ) : (
            <span class="tag">{status?.awake ? "Awake" : "Nobody's"}</span>
          )}
        </div>
        <small>{told(status?.kind, count(ship.bpv, "point"), ...lines(ship))}</small>
      </header>
      <dl>
        <Allowed label="This turn" capability={status?.now} />
        <Allowed label="Next turn" capability={status?.next} />
      </dl>
      {status?.notes.map((note) => (
        <p key={note} class="score-note">
          {note}
        </p>
      ))}
      {onReport && (
        <div class="row">
          {shortcuts(ship, ships, scenario, onlySeat(session)).map(({ form, fact }) => (
            <Button key={form.name} onClick={() => onReport(fact)}>
              {form.title}
            </Button>
          ))}
        </div>
      )}
    </article>
  );
}

function Allowed({ label, capability }: { label: string; capability?: Capability }) {
  const { text = "", row = 0, thrust = 0 } = capability ?? {};
  return (
    <>
      <dt>{label}</dt>
      <dd>
        {capital(text)}.{" "}
        <small>{told(thrust > 0 && `Thrust ${thrust}`, row > 0 && `Row ${row}`)}</small>
      </dd>
    </>
  );
}

function Privateer({ ship }: { ship: Ship }) {
  const thrust = ship.status?.now?.thrust;
  const lost = ship.marked?.internals ?? 0;
  return (
    <div>
      <div class="row spread">
        <h3>
          <bdi>{ship.name}</bdi>
        </h3>
        <Player name={ship.controller} />
      </div>
      <small>
        {told(
          count(ship.bpv, "point"),
          ship.tug && "tug",
          thrust !== undefined && `thrust ${thrust}`,
          lost > 0 && `${lost}${ship.boxes ? ` of ${ship.boxes}` : ""} hull lost`,
          ...lines(ship),
        )}
      </small>
    </div>
  );
}

function lines({ towedBy, status }: Ship) {
  return [towedBy && `towed by ${towedBy}`, status?.towing && `towing ${status.towing}`];
}

function told(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}
