import { useState } from "preact/hooks";
import { Role } from "#pb/access";
import type { Seat } from "#pb/seats";
import { Player } from "../../game/players";
import { useSession } from "../../game/session";
import { listed } from "../../game/words";
import { Act, Button } from "../../ui/controls";
import { Empty, Notice } from "../../ui/notices";
import { limitsTold } from "../Balancing";
import { SeatDialog, SeatTags } from "../People";
import { holderOf, seatsTaken } from "../seats";
import { SheetButton } from "./DesignList";
import { costOf, costTold, systemOf } from "./designs";
import { FleetEditor } from "./FleetEditor";
import { type Ship, shipsOf, sideWorths } from "./fleets";
import { Newcomers } from "./Newcomers";

/** Who is here, on which side, and with what. */
export function Roster() {
  const session = useSession();
  const { scenario } = session.state;
  const seats = seatsTaken(session.state);
  const [editing, setEditing] = useState<string>();
  return (
    <section class="card" aria-label="Players">
      <h2>Players</h2>
      {!seats.length && <Empty>Nobody has sat down yet.</Empty>}
      {[...sideWorths(session.state)].map(([side, worth]) => {
        const team = seats.filter((each) => each.side === side);
        return (
          <div key={side} class="hosting-side">
            {team.some((each) => each.name !== side) && (
              <h3 class="row spread">
                <bdi class="hosting-wrap">Team {side}</bdi>
                <span>{costTold(worth, scenario.system)}</span>
              </h3>
            )}
            {team.map((seat) => (
              <Place key={seat.name} seat={seat} team={team} onEdit={() => setEditing(seat.name)} />
            ))}
          </div>
        );
      })}
      {!scenario.musters && <p class="muted">Everybody draws a ship when the game starts.</p>}
      {session.holds(Role.HOST) && <Newcomers />}
      {editing !== undefined && (
        <FleetEditor player={editing} onClose={() => setEditing(undefined)} />
      )}
    </section>
  );
}

function Place({ seat, team, onEdit }: { seat: Seat; team: Seat[]; onEdit: () => void }) {
  const session = useSession();
  const { board, scenario } = session.state;
  const { name } = seat;
  const [isManaged, setManaged] = useState(false);
  const muster = board?.musters.find((each) => each.player === name);
  const ships = shipsOf(muster);
  const isOwn = session.seats.value.includes(name);
  const isPerson = holderOf(session.state, name)?.bot === false;
  const isHost = session.holds(Role.HOST);
  const isReferee = session.holds(Role.REFEREE);
  const mayMuster = scenario.musters && (isOwn || isReferee || (isHost && !isPerson));
  const unmet = team
    .map((each) => each.name)
    .filter((each) => each !== name && muster && !muster.allies.includes(each));
  const worth = ships.reduce((sum, each) => sum + costOf(each.design), 0);
  const accept = () => session.send({ kind: { case: "muster", value: {} } }, name);
  return (
    <section class="hosting-place" aria-label={name}>
      <div class="hosting-item">
        <span class="row">
          <strong>
            <Player name={name} />
          </strong>
          <SeatTags name={name} />
        </span>
        {(isHost || (isReferee && !scenario.musters)) && (
          <Button kind="quiet" label={`Manage ${name}'s seat`} onClick={() => setManaged(true)}>
            Manage
          </Button>
        )}
      </div>
      {limitsTold(seat.balance) && <small>{limitsTold(seat.balance)}</small>}
      {ships.length > 0 && (
        <ul class="hosting-fleet">
          {ships.map((ship) => (
            <Mustered key={ship.name} ship={ship} />
          ))}
        </ul>
      )}
      {scenario.musters && (
        <div class="row spread">
          {muster ? (
            <strong>{costTold(worth, scenario.system)}</strong>
          ) : (
            <span class="muted">No fleet yet</span>
          )}
          {mayMuster && (
            <Button kind={muster ? "plain" : "primary"} onClick={onEdit}>
              {muster ? "Change fleet or side" : "Choose a fleet"}
            </Button>
          )}
        </div>
      )}
      {isOwn && unmet.length > 0 && (
        <Notice tone="warning">
          <div class="row spread">
            <p>Now on your side, and so in on your secrets: {listed(unmet)}.</p>
            <Act act={accept}>Accept</Act>
          </div>
        </Notice>
      )}
      {isManaged && <SeatDialog name={name} onClose={() => setManaged(false)} />}
    </section>
  );
}

function Mustered({ ship: { name, design, tug } }: { ship: Ship }) {
  const about = [
    design.name !== name && (design.name || "Sheet closed"),
    costTold(costOf(design), systemOf(design)),
    tug && "tug",
  ];
  return (
    <li class="hosting-item">
      <span>
        <bdi>{name}</bdi> <small>{about.filter(Boolean).join(" · ")}</small>
      </span>
      {design.name && <SheetButton design={design} name={name} />}
    </li>
  );
}
