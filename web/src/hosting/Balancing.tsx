import { useState } from "preact/hooks";
import type { Balance } from "#pb/arena";
import { useSession } from "../game/session";
import { listed } from "../game/words";
import { toggled } from "../lists";
import { Chips, Select } from "../ui/controls";
import { Form } from "../ui/Form";
import { Loading } from "../ui/notices";
import { useCatalogue } from "./muster/designs";
import { useShelf } from "./muster/shelf";

export function limitsTold(balance: Balance | undefined): string {
  const { smallest = "", largest = "", navies = [] } = balance ?? {};
  const sizes = [smallest && `no smaller than ${smallest}`, largest && `no larger than ${largest}`];
  const limits = [...sizes, navies.length > 0 ? `of ${listed(navies, "or")}` : ""].filter(Boolean);
  return limits.length ? `Draws ships ${limits.join(", ")}.` : "";
}

export function Balancing({ player, onDone }: { player: string; onDone: () => void }) {
  const session = useSession();
  const was = session.state.board?.seats.find((each) => each.name === player)?.balance;
  const [smallest, setSmallest] = useState(was?.smallest ?? "");
  const [largest, setLargest] = useState(was?.largest ?? "");
  const [navies, setNavies] = useState(was?.navies ?? []);
  const catalogue = useCatalogue("hex");
  const shelf = useShelf("hex");
  if (!catalogue) return <Loading />;
  const classes = catalogue.classes.map(({ name, topBpv }) => ({
    value: name,
    label: topBpv ? `${name} (to BPV ${topBpv})` : name,
  }));
  const options = [{ value: "", label: "Any" }, ...classes];
  const known = [...catalogue.designs, ...shelf].map((each) => ("navy" in each ? each.navy : ""));
  const offered = [...new Set([...known, ...(was?.navies ?? [])])].filter(Boolean);
  const value = { player, smallest, largest, navies };
  return (
    <Form
      submit="Set the limits"
      act={() => session.send({ kind: { case: "balance", value } }).then(onDone)}
    >
      <div class="columns hosting-pair">
        <Select label="Smallest class" options={options} value={smallest} onChange={setSmallest} />
        <Select label="Largest class" options={options} value={largest} onChange={setLargest} />
      </div>
      <Chips
        label="Navies (none means any)"
        options={offered.map((navy) => ({ value: navy, label: navy }))}
        chosen={navies}
        onToggle={(navy) => setNavies(toggled(navies, navy))}
      />
    </Form>
  );
}
