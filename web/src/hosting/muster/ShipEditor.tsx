import { signed } from "../../game/words";
import { toggled } from "../../lists";
import { Button, Check, Select, Text } from "../../ui/controls";
import { SheetButton } from "./DesignList";
import { designTold, isHex } from "./designs";
import type { Ship } from "./fleets";
import { Pulsers } from "./Pulsers";

const FACINGS = [
  { value: "", label: "Toward the middle" },
  ...[..."ABCDEF"].map((letter) => ({ value: letter, label: letter })),
];

interface ShipEditorProps {
  ship: Ship;
  onChange: (ship: Ship) => void;
  onRemove: () => void;
}

export function ShipEditor({ ship, onChange, onRemove }: ShipEditorProps) {
  const { design } = ship;
  const set = (change: Partial<Ship>) => onChange({ ...ship, ...change });
  return (
    <fieldset class="hosting-ship" aria-label={design.name}>
      <div class="hosting-item">
        <span>
          <strong>
            <bdi>{design.name}</bdi>
          </strong>
          <small class="hosting-line">{designTold(design)}</small>
        </span>
        <SheetButton design={design} />
        <Button kind="quiet" label={`Remove ${design.name}`} onClick={onRemove}>
          ✕
        </Button>
      </div>
      <div class="row one-field">
        <Text
          label="Name"
          placeholder="Optional"
          value={ship.name}
          onChange={(name) => set({ name })}
        />
        {!isHex(design) && (
          <Check
            label="Tug"
            value={
              ship.tug ?? design.systems.some((each) => each.kind === "ftl" && each.rating > 0)
            }
            onChange={(tug) => set({ tug })}
          />
        )}
      </div>
      {!isHex(design) && <Pulsers design={design} onChange={(design) => set({ design })} />}
      {isHex(design) && (
        <>
          {design.refits.map((refit) => (
            <Check
              key={refit.name}
              label={`Refit: ${refit.name} (${signed(String(refit.bpv))})`}
              value={ship.refits.includes(refit.name)}
              onChange={() => set({ refits: toggled(ship.refits, refit.name) })}
            />
          ))}
          <details>
            <summary>Where it starts</summary>
            <div class="columns hosting-pair">
              <Text
                label="Hex"
                placeholder="With its side"
                inputMode="numeric"
                value={ship.hex}
                onChange={(hex) => set({ hex })}
              />
              <Select
                label="Facing"
                options={FACINGS}
                value={ship.facing}
                onChange={(facing) => set({ facing })}
              />
            </div>
          </details>
        </>
      )}
    </fieldset>
  );
}
