import { useState } from "preact/hooks";
import { type CommandInit, useSession } from "../../game/session";
import { useName } from "../../home/hooks";
import { Act, Button, Stepper, Text } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";
import { sitDown } from "../invitations";
import { freeBotName } from "../seats";
import { worthLabel } from "./FleetEditor";
import { fairWorth, fleetOf, suggestFleet } from "./fleets";
import { SideChoice } from "./SideChoice";

/** How a host fills seats without an invitation. */
export function Newcomers() {
  const session = useSession();
  const { board, scenario } = session.state;
  const [isSitting, setSitting] = useState(false);
  const [bot, setBot] = useState("");
  const nextBot = freeBotName(board?.seats.map((each) => each.name) ?? []);
  return (
    <div class="row">
      {!session.seats.value.length && <Button onClick={() => setSitting(true)}>Take a seat</Button>}
      {scenario.musters ? (
        <Button onClick={() => setBot(nextBot)}>Add a bot</Button>
      ) : (
        <Act act={() => session.send(seating(nextBot))}>Add a bot</Act>
      )}
      {isSitting && <TakeSeat onClose={() => setSitting(false)} />}
      {bot && <AddBot name={bot} onClose={() => setBot("")} />}
    </div>
  );
}

function seating(seat: string): CommandInit {
  return { kind: { case: "seatBot", value: { seat } } };
}

function TakeSeat({ onClose }: { onClose: () => void }) {
  const session = useSession();
  const [name, setName] = useName();
  return (
    <Dialog title="Take a seat" onClose={onClose}>
      <Form submit="Sit down" act={(confirmed) => sitDown(session, name, confirmed).then(onClose)}>
        <Text label="Your name" required value={name} onChange={setName} />
      </Form>
    </Dialog>
  );
}

function AddBot({ name, onClose }: { name: string; onClose: () => void }) {
  const session = useSession();
  const { scenario } = session.state;
  const [side, setSide] = useState("");
  const [typed, setTyped] = useState<number>();
  const [fair, setFair] = useState(() => fairWorth(session.state, name));
  const worth = typed ?? fair;
  // The fleet goes first, so that a refused one leaves no bot without ships.
  async function add() {
    const fleet = fleetOf(await suggestFleet(scenario.name, worth), scenario.system);
    await session.send({ kind: { case: "muster", value: { player: name, side, fleet } } });
    await session.send(seating(name));
    onClose();
  }
  return (
    <Dialog title="Add a bot" onClose={onClose}>
      <Form submit={`Add ${name}`} act={add}>
        <SideChoice
          player={name}
          side={side}
          onChange={(chosen) => {
            setSide(chosen);
            setFair(fairWorth(session.state, chosen || name));
          }}
        />
        <Stepper
          label={worthLabel(scenario.system)}
          hint="Its fleet is picked for it, and you can change that afterwards."
          min={1}
          value={worth}
          onChange={setTyped}
        />
      </Form>
    </Dialog>
  );
}
