import { useState } from "preact/hooks";
import { usePreview } from "../../game/hooks";
import { type CommandInit, useSession } from "../../game/session";
import { count } from "../../game/words";
import { Act, Button, Select, Stepper } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Empty, Refused } from "../../ui/notices";
import { DesignPicker } from "./DesignPicker";
import { costTold, useCatalogue } from "./designs";
import {
  fairWorth,
  fleetOf,
  newShip,
  pointsLimit,
  type Ship,
  shipsOf,
  suggestFleet,
  worthOf,
} from "./fleets";
import { ShipEditor } from "./ShipEditor";
import { SideChoice } from "./SideChoice";

export function FleetEditor({ player, onClose }: { player: string; onClose: () => void }) {
  const session = useSession();
  const { board, scenario } = session.state;
  const earlier = board?.musters.find((each) => each.player === player);
  // Of a closed sheet that is not ours to read, there is only an outline, with no name.
  const [ships, setShips] = useState(() => shipsOf(earlier).filter((each) => each.design.name));
  const isAlone =
    !earlier ||
    (earlier.side === player &&
      !board?.seats.some((each) => each.side === player && each.name !== player));
  const [side, setSide] = useState(isAlone ? "" : earlier.side);
  const [isPicking, setPicking] = useState(false);
  const isOwn = session.seats.value.includes(player);
  const seat = isOwn ? player : "";
  const command: CommandInit = {
    kind: { case: "muster", value: { player, side, fleet: fleetOf(ships, scenario.system) } },
  };
  const preview = usePreview(ships.length ? command : undefined, seat);
  const limit = pointsLimit(session.state);
  const total = `${count(ships.length, "ship")}, ${costTold(worthOf(ships), scenario.system)}`;
  const withdraw = () =>
    session.send({ kind: { case: "muster", value: { player, withdraw: true } } }, seat);
  return (
    <Dialog title={isOwn ? "Your fleet" : `${player}'s fleet`} onClose={onClose}>
      <SideChoice player={player} side={side} onChange={setSide} />
      <details open={!earlier}>
        <summary>Start from a whole fleet</summary>
        <WholeFleets
          key={side}
          fair={fairWorth(session.state, side || player, player)}
          onPick={setShips}
        />
      </details>
      {ships.map((ship) => (
        <ShipEditor
          key={ship.key}
          ship={ship}
          onChange={(changed) => setShips(ships.map((each) => (each === ship ? changed : each)))}
          onRemove={() => setShips(ships.filter((each) => each !== ship))}
        />
      ))}
      {!ships.length && <Empty>No ships yet. Take a whole fleet, or add them one by one.</Empty>}
      <Button onClick={() => setPicking(true)}>Add ships</Button>
      {earlier && (
        <Act kind="quiet" act={() => withdraw().then(onClose)}>
          Withdraw this fleet
        </Act>
      )}
      <footer class="row spread hosting-footer">
        <Refused refusal={preview.refusal} />
        <p>
          <strong>{total}</strong>
          {limit > 0 && <small class="hosting-line">A side may bring {limit}.</small>}
        </p>
        <Act
          kind="primary"
          disabled={!ships.length || (preview.isCurrent && !!preview.refusal)}
          act={() => session.send(command, seat).then(onClose)}
        >
          Muster
        </Act>
      </footer>
      {isPicking && (
        <Dialog title="Add ships" onClose={() => setPicking(false)}>
          <DesignPicker
            system={scenario.system}
            verb="Add"
            onPick={(design) => setShips((before) => [...before, newShip(design)])}
          />
          <footer class="row spread hosting-footer">
            <strong role="status">{total}</strong>
            <Button kind="primary" onClick={() => setPicking(false)}>
              Done
            </Button>
          </footer>
        </Dialog>
      )}
    </Dialog>
  );
}

function WholeFleets({ fair, onPick }: { fair: number; onPick: (ships: Ship[]) => void }) {
  const { scenario } = useSession().state;
  const { fleets = [], designs = [] } = useCatalogue(scenario.system) ?? {};
  const [worth, setWorth] = useState(fair);
  const [taken, setTaken] = useState("");
  function take(name: string) {
    const fleet = fleets.find((each) => each.name === name);
    setTaken(name);
    if (!fleet) return;
    const named = (wanted: string) => designs.filter((each) => each.name === wanted);
    onPick(fleet.designs.flatMap(named).map((design) => newShip(design)));
  }
  async function suggest() {
    onPick(await suggestFleet(scenario.name, worth));
    setTaken("");
  }
  return (
    <div class="stack">
      <div class="row one-field">
        <Stepper label={worthLabel(scenario.system)} min={1} value={worth} onChange={setWorth} />
        <Act act={suggest}>Suggest a fleet</Act>
      </div>
      {fleets.length > 0 && (
        <Select
          label="Or a ready-made fleet"
          hint={fleets.find((each) => each.name === taken)?.note}
          options={[
            { value: "", label: "Choose…" },
            ...fleets.map(({ name, points }) => ({
              value: name,
              label: `${name} (${points} points)`,
            })),
          ]}
          value={taken}
          onChange={take}
        />
      )}
    </div>
  );
}

export function worthLabel(system: string): string {
  return system === "hex" ? "BPV to spend" : "Points to spend";
}
