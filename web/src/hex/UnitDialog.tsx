import { Player } from "../game/players";
import { Button } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { HexSheet, Notes } from "./HexSheet";
import type { Scene } from "./scene";

interface UnitDialogProps {
  scene: Scene;
  /** Of a unit or a berth. */
  name: string;
  onPick: (name: string) => void;
}

export function UnitDialog({ scene, name, onPick }: UnitDialogProps) {
  const [unit, berth] = [scene.units.get(name), scene.pieces.get(name)?.berth];
  if (!name || !(unit || berth)) return null;
  const [seat, design] = [(unit ?? berth)?.seat, (unit ?? berth)?.design];
  const fellows = [...scene.units.values()].filter(
    (x) => x !== unit && x.helm.hex === unit?.helm.hex,
  );
  return (
    <Dialog title={berth ? (design?.name ?? "Next ship") : name} onClose={() => onPick("")}>
      <p class="row">
        {seat && <Player name={seat} />}
        <span class="muted">
          {!unit ? "Not yet in play" : seat ? unit.brief?.place : `Chop Shop in ${unit.helm.hex}`}
        </span>
      </p>
      {unit?.kind === "shop" && (
        <p>A ship that flies in, or is towed in, is swapped for a new one.</p>
      )}
      <Notes brief={unit?.brief} />
      {fellows.length > 0 && (
        <div class="row">
          <span class="muted">In the same hex:</span>
          {fellows.map((each) => (
            <Button key={each.name} onClick={() => onPick(each.name)}>
              {each.name}
            </Button>
          ))}
        </div>
      )}
      {design && <HexSheet design={design} unit={unit} />}
    </Dialog>
  );
}
