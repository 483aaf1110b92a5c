import "./sheet.css";
import { Fragment } from "preact";
import { useContext } from "preact/hooks";
import type { UnitBrief } from "#pb/hex_briefs";
import type { HexDesign, Mount } from "#pb/hex_design";
import { SessionContext } from "../game/session";
import { entry, grouped } from "../lists";
import { ArcDial } from "./arcs";
import { OwnWeapons } from "./OwnWeapons";
import { type Shield, shieldsOf, type Unit } from "./scene";
import { boxTold, figure, phrases, refitTold, tickTold, weaponTold } from "./words";

interface HexSheetProps {
  design: HexDesign;
  /** A ship in play, with its damage and whatever secrets the reader may see. */
  unit?: Unit;
}

/** Power, then control, then hull. Any other kind follows. */
const BOX_ORDER = [/warp|pack/, /impulse|apr|awr|battery/, /bridge|control|security/, /hull|cargo/];

/** A ship's sheet, as on paper. It needs no game. */
export function HexSheet({ design, unit }: HexSheetProps) {
  const { damage, craft } = unit?.piece ?? {};
  const stores = unit?.brief?.stores ?? [];
  const left = (all: number, lost = 0) => (lost ? `${all - lost} of ${all}` : all);
  const facts = phrases(
    design.navy,
    `BPV ${design.bpv}`,
    `size class ${design.sizeClass}`,
    `move cost ${figure(design.moveCost)}`,
    `turn mode ${design.turnMode}`,
    `breakdown ${design.breakdown}+`,
    `explosion ${design.explosion}`,
    `crew ${left(design.crew, damage?.crew)}`,
    `boarding parties ${left(design.boardingParties, damage?.boardingParties)}`,
    design.cadet && "cadet scale",
    design.nimble && "nimble",
    design.cloak && `cloak for ${design.cloak} energy`,
    design.ecm && `${design.ecm} built-in ECM`,
    design.engineDoubling && "doubles engines",
    design.flotilla > 1 && `flotilla of ${design.flotilla}`,
  );
  if (craft) return <Weapons design={design} unit={unit} />;
  return (
    <div class="hex-sheet stack">
      <p class="muted">
        <bdi>{design.name}</bdi> class · {facts.join(" · ")}
      </p>
      {!unit && design.notes && <p>{design.notes}</p>}
      <ul class="hex-shields" aria-label="Shields">
        {shieldsOf(design, unit).map((shield) => (
          <ShieldBoxes key={shield.number} shield={shield} />
        ))}
        <li aria-hidden="true">
          <svg viewBox="-14 -14 28 28" aria-hidden="true">
            <path d="M0-13L4-4L10 10L3 7L0 10L-3 7L-10 10L-4-4Z" />
          </svg>
        </li>
      </ul>
      <Weapons design={design} unit={unit} />
      <OwnWeapons design={design} />
      <Systems design={design} unit={unit} />
      <Lines title="Secret stores" lines={stores.map(({ label, text }) => [label, text])} />
      <Lines
        title="Fighters"
        lines={design.fighters.map((each) => [
          `${each.count} of speed ${each.speed}`,
          `${each.weapons.map((x) => weaponTold(x.kind)).join(", ")}; destroyed by ${each.damage}`,
        ])}
      />
      {!unit && <Lines title="Refits" lines={design.refits.map((x) => [x.name, refitTold(x)])} />}
    </div>
  );
}

export function Notes({ brief }: { brief?: UnitBrief }) {
  const tags = brief ? [...brief.notes, ...brief.secrets] : [];
  return tags.length ? (
    <span class="hex-tags">
      {tags.map((tag) => (
        <span class="tag" key={tag}>
          {tag}
        </span>
      ))}
    </span>
  ) : null;
}

function Boxes({ boxes, marked }: { boxes: number; marked: number }) {
  return (
    <span class="hex-boxes" aria-hidden="true">
      {Array.from({ length: boxes }, (_, place) => (
        <i key={place} class={place < boxes - marked ? undefined : "lost"} />
      ))}
    </span>
  );
}

function ShieldBoxes({ shield }: { shield: Shield }) {
  const { number, boxes, marked, isDropped, up } = shield;
  const state = isDropped ? "dropped" : up < boxes - marked ? `${up} powered` : !up && "down";
  return (
    <li style={{ gridArea: `s${number}` }}>
      <span>
        <span class="muted">#{number}</span> <b>{boxes - marked}</b>
        {marked > 0 && <small> of {boxes}</small>} {state && <span class="tag">{state}</span>}
      </span>
      <Boxes boxes={boxes} marked={marked} />
    </li>
  );
}

function Weapons({ design, unit }: HexSheetProps) {
  const { piece, brief } = unit ?? {};
  const state = useContext(SessionContext)?.state;
  function stateOf({ name, drones, rounds }: Mount): string {
    const fired = entry(piece?.readiness?.fired, name)?.ticks.at(-1);
    return phrases(
      entry(brief?.weapons, name),
      !piece && drones.join(" "),
      !piece && rounds && `${rounds} rounds`,
      fired && state && `fired ${tickTold(fired, state.game.turnLength)}`,
    ).join(" · ");
  }
  const alike = grouped(design.weapons, ({ kind, arc, range }) =>
    phrases(weaponTold(kind), arc || "360", range && `range ${range}`).join(" · "),
  );
  return alike.length ? (
    <section>
      <h3>Weapons</h3>
      <ul class="hex-weapons">
        {alike.map(([title, mounts]) => (
          <li key={title}>
            <span>
              {state && <ArcDial arc={mounts[0]?.arc ?? ""} known={state.scenario.arcs} />}
              {title}
            </span>
            <span>
              {mounts.map((mount) => {
                const isLost = entry(piece?.damage?.weapons, mount.name) !== undefined;
                return (
                  <span key={mount.name} class={isLost ? "hex-mount lost" : "hex-mount"}>
                    <b>{mount.name}</b> <small>{isLost ? "destroyed" : stateOf(mount)}</small>
                  </span>
                );
              })}
            </span>
          </li>
        ))}
      </ul>
    </section>
  ) : null;
}

function Systems({ design, unit }: HexSheetProps) {
  const marks = (box: string) => entry(unit?.piece.damage?.boxes, box) ?? 0;
  const rank = (box: string) => (BOX_ORDER.findIndex((kind) => kind.test(box)) + 9) % 9;
  const rows = Object.entries(design.boxes)
    .filter(([, boxes]) => boxes)
    .sort(([a], [b]) => rank(a) - rank(b) || a.localeCompare(b))
    .map(([box, boxes]) => ({ name: boxTold(box), boxes, marked: marks(box) }));
  let inertLost = marks("inert");
  for (const [name, boxes] of Object.entries(design.inert).sort()) {
    rows.push({ name: `${name} (inert)`, boxes, marked: Math.min(inertLost, boxes) });
    inertLost = Math.max(inertLost - boxes, 0);
  }
  const { sensor, scanner, damageControl } = design;
  return (
    <section>
      <h3>Systems</h3>
      <ul class="hex-systems">
        {rows.map(({ name, boxes, marked }) => (
          <li key={name}>
            <span>
              {name} <b>{boxes - marked}</b>
              {marked > 0 && <small> of {boxes}</small>}
            </span>
            <Boxes boxes={boxes} marked={marked} />
          </li>
        ))}
        {Object.entries({ sensor, scanner, "damage-control": damageControl }).map(
          ([box, track]) => (
            <li key={box}>
              <span>
                {boxTold(box)} <b>{track[marks(box)]}</b>
              </span>
              <span class="hex-boxes hex-track" aria-hidden="true">
                {track.map((rating, place) => (
                  <i key={place} class={place < marks(box) ? "lost" : undefined}>
                    {rating}
                  </i>
                ))}
              </span>
            </li>
          ),
        )}
      </ul>
    </section>
  );
}

export function Lines({ title, lines }: { title: string; lines: [string, string][] }) {
  return lines.length ? (
    <section>
      <h3>{title}</h3>
      <dl class="hex-lines">
        {lines.map(([label, text]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{text}</dd>
          </Fragment>
        ))}
      </dl>
    </section>
  ) : null;
}
