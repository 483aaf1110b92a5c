import { Mark, Player, useLiveries } from "../game/players";
import { count } from "../game/words";
import { Dialog } from "../ui/Dialog";
import { Empty, Notice } from "../ui/notices";
import { rounded } from "./geometry";
import { ThrustSheet } from "./ThrustSheet";
import { isFaceDown, type Table, type Unit } from "./table";
import { courseTold } from "./words";

export function UnitList({ table, onOpen }: { table: Table; onOpen(name: string): void }) {
  const livery = useLiveries();
  const units = table.units.toSorted(
    (one, other) => +!one.side - +!other.side || one.side.localeCompare(other.side),
  );
  return (
    <section class="card" aria-label="Ships">
      <h2>Ships</h2>
      {!units.length && <Empty>No ship is left on the table.</Empty>}
      <ul class="ft-units">
        {units.map((unit) => {
          const { sheet, condition } = unit.piece;
          const hull = sheet?.hull ?? 0;
          return (
            <li key={unit.name}>
              <button type="button" onClick={() => onOpen(unit.name)}>
                <Mark livery={livery(unit.player)} />
                <span>
                  <bdi>{unit.name}</bdi>{" "}
                  {unit.player && (
                    <small>
                      <bdi>{unit.player}</bdi>
                    </small>
                  )}
                  <small class="ft-line">
                    {[unit.told.identity, ...unit.told.states].join(" · ")}
                  </small>
                </span>
                {hull > 0 && (
                  <small>
                    hull {Math.max(hull - (condition?.hull ?? 0), 0)}/{hull}
                  </small>
                )}
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

export function UnitDialog({ unit, onClose }: { unit: Unit; onClose(): void }) {
  const { brief, piece } = unit;
  const { x, y } = rounded(unit.at);
  const place = `${Math.abs(x)} MU ${x < 0 ? "west" : "east"}, ${Math.abs(y)} ${y < 0 ? "south" : "north"}`;
  const design = piece.sheet?.mass ? piece.sheet : undefined;
  return (
    <Dialog title={unit.name} onClose={onClose}>
      <p class="row ft-states">
        {unit.player && <Player name={unit.player} />}
        {[brief?.card, ...unit.told.states].filter(Boolean).map((state) => (
          <span key={state} class="tag">
            {state}
          </span>
        ))}
      </p>
      <p>
        {[courseTold(unit), `At ${place}.`].filter(Boolean).join(". ")}
        {design && ` Aboard: ${unit.told.crews || "nobody"}.`}
        {design &&
          brief &&
          ` It can now use ${brief.thrust} thrust, ${count(brief.screens, "screen")} and ${count(brief.firecons, "fire control")}.`}
      </p>
      {brief?.salvage && <Notice>{brief.salvage}</Notice>}
      {design ? <ThrustSheet design={design} piece={piece} /> : <Unknown unit={unit} />}
    </Dialog>
  );
}

function Unknown({ unit }: { unit: Unit }) {
  return (
    <>
      <p>{unit.told.identity}.</p>
      {unit.told.sensed && <p>Sensors show: {unit.told.sensed}.</p>}
      {isFaceDown(unit) && <p class="muted">Board it or tow it to turn its card up.</p>}
    </>
  );
}
