import { useState } from "preact/hooks";
import { Button, Chips, Text } from "../../ui/controls";
import { Empty, Loading } from "../../ui/notices";
import { DesignList } from "./DesignList";
import { type Design, designTold, useCatalogue } from "./designs";
import { ShipShelf } from "./ShipShelf";

const SOURCES = [
  { value: "catalogue", label: "Catalogue" },
  { value: "own", label: "My own ships" },
];

interface DesignPickerProps {
  system: string;
  /** What the button by each design says. */
  verb: string;
  onPick: (design: Design) => void;
}

export function DesignPicker({ system, verb, onPick }: DesignPickerProps) {
  const catalogue = useCatalogue(system);
  const [source, setSource] = useState("catalogue");
  const [sought, setSought] = useState("");
  const words = sought.toLowerCase().split(/\s+/);
  const found = catalogue?.designs.filter((design) =>
    words.every((word) => `${design.name} ${designTold(design)}`.toLowerCase().includes(word)),
  );
  const pick = (design: Design) => (
    <Button label={`${verb} ${design.name}`} onClick={() => onPick(design)}>
      {verb}
    </Button>
  );
  return (
    <>
      <Chips label="From" options={SOURCES} chosen={source} onToggle={setSource} />
      {source === "own" ? (
        <ShipShelf system={system} actions={pick} />
      ) : (
        <>
          <Text
            label="Search"
            placeholder={system === "hex" ? "A name or a navy" : "A name or a type"}
            value={sought}
            onChange={setSought}
          />
          {!found && <Loading />}
          {found?.length === 0 && <Empty>No design is called that. Try fewer letters.</Empty>}
          {found && <DesignList designs={found} actions={pick} />}
        </>
      )}
    </>
  );
}
