import { equals } from "@bufbuild/protobuf";
import type { ArenaSetup } from "#pb/arena";
import { type HexDesign, HexDesignSchema } from "#pb/hex_design";
import { Terrain } from "#pb/hex_space";
import { count } from "../../game/words";
import { toggled } from "../../lists";
import { Button, Check, Chips } from "../../ui/controls";
import { DesignList } from "./DesignList";
import { type Design, isHex } from "./designs";
import { ShipShelf } from "./ShipShelf";
import { useShelf } from "./shelf";

const TERRAINS = [
  { value: Terrain.ASTEROIDS, label: "Asteroids" },
  { value: Terrain.HEAT, label: "Heat" },
  { value: Terrain.DRAG, label: "Drag" },
  { value: Terrain.DUST, label: "Dust" },
  { value: Terrain.NEBULA, label: "Nebula" },
  { value: Terrain.RADIATION, label: "Radiation" },
];

interface ArenaSetupProps {
  setup: ArenaSetup;
  onChange: (setup: ArenaSetup) => void;
}

/** Spring Cleaning's terrain, and the host's own ships for its pile. */
export function ArenaSetupForm({ setup, onChange }: ArenaSetupProps) {
  const shelf = useShelf("hex").filter(isHex);
  const set = (change: Partial<ArenaSetup>) => onChange({ ...setup, ...change });
  const isAmong = (designs: HexDesign[], design: Design) =>
    isHex(design) && designs.some((each) => equals(HexDesignSchema, each, design));
  const spare = shelf.filter((each) => !isAmong(setup.designs, each));
  const offTheShelf = setup.designs.filter((each) => !isAmong(shelf, each));
  function toggle(design: Design) {
    const others = setup.designs.filter((each) => !isAmong([each], design));
    const designs = isAmong(setup.designs, design) ? others : [...others, design].filter(isHex);
    set({ designs, withoutCatalogue: setup.withoutCatalogue && designs.length > 0 });
  }
  const inPile = (design: Design) => (
    <Check
      label="In the pile"
      value={isAmong(setup.designs, design)}
      onChange={() => toggle(design)}
    />
  );
  return (
    <div>
      <details>
        <summary>Terrain</summary>
        <div class="stack hosting-folded">
          <Check
            label="Clear space"
            hint="Otherwise the dice place heat, asteroids and drag."
            value={setup.clear}
            onChange={(clear) => set({ clear, extraTerrain: [] })}
          />
          {!setup.clear && (
            <Chips
              label="One more patch of"
              options={TERRAINS}
              chosen={setup.extraTerrain}
              onToggle={(terrain) => set({ extraTerrain: toggled(setup.extraTerrain, terrain) })}
            />
          )}
        </div>
      </details>
      <details>
        <summary>
          Your own ships for the pile{" "}
          {setup.designs.length > 0 && (
            <span class="tag">{count(setup.designs.length, "design")}</span>
          )}
        </summary>
        <div class="stack hosting-folded">
          <ShipShelf system="hex" actions={inPile} />
          {offTheShelf.length > 0 && <DesignList designs={offTheShelf} actions={inPile} />}
          {spare.length > 1 && (
            <Button onClick={() => set({ designs: [...setup.designs, ...spare] })}>
              Add them all
            </Button>
          )}
          {setup.designs.length > 0 && (
            <Check
              label="Only these, and none from the catalogue"
              value={setup.withoutCatalogue}
              onChange={(withoutCatalogue) => set({ withoutCatalogue })}
            />
          )}
        </div>
      </details>
    </div>
  );
}
