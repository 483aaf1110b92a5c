import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { HexSheet } from "../../hex/HexSheet";
import { ThrustSheet } from "../../thrust/ThrustSheet";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { type Design, designTold, isHex } from "./designs";

export function SheetButton({ design, name = design.name }: { design: Design; name?: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button kind="quiet" label={`Sheet of ${name}`} onClick={() => setOpen(true)}>
        Sheet
      </Button>
      {isOpen && (
        <Dialog title={name} onClose={() => setOpen(false)}>
          {isHex(design) ? <HexSheet design={design} /> : <ThrustSheet design={design} />}
        </Dialog>
      )}
    </>
  );
}

interface DesignListProps {
  designs: Design[];
  /** The buttons for one, besides the one for its sheet. */
  actions: (design: Design) => ComponentChildren;
}

export function DesignList({ designs, actions }: DesignListProps) {
  return (
    <ul class="hosting-list">
      {designs.map((design) => (
        <li key={design}>
          <span>
            <bdi>{design.name}</bdi>
            <small class="hosting-line">{designTold(design)}</small>
          </span>
          <SheetButton design={design} />
          {actions(design)}
        </li>
      ))}
    </ul>
  );
}
