import { create, equals } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import { type HexDefaults as Choices, HexDefaultsSchema, ReserveUse } from "#pb/hex_orders";
import type { BoardView } from "#pb/views";
import { useSession } from "../game/session";
import { distinct, toggled } from "../lists";
import { Act, Check, Chips, Select, Stepper } from "../ui/controls";
import type { Scene } from "./scene";
import { boxTold, weaponTold } from "./words";

const RESERVE = [
  { value: ReserveUse.UNSPECIFIED, label: "To stop internals" },
  { value: ReserveUse.ALWAYS, label: "Against any damage" },
  { value: ReserveUse.NEVER, label: "Never" },
];

/** Each shows its place in the order in which they were picked. */
function ranked<T extends string | number>(all: T[], picked: T[], told: (value: T) => string) {
  return all.map((value) => ({
    value,
    label: (
      <>
        {picked.includes(value) && <span class="tag">{picked.indexOf(value) + 1}</span>}
        {told(value)}
      </>
    ),
  }));
}

export function HexDefaults({
  view,
  scene,
  seat,
}: {
  view: BoardView;
  scene: Scene;
  seat: string;
}) {
  const session = useSession();
  const secrets = view.lockers.find((each) => each.seat === seat)?.contents?.pieces;
  const saved = secrets?.find((each) => !each.name)?.hexDefaults ?? create(HexDefaultsSchema);
  const [edited, setEdited] = useState<Choices>();
  const hex = edited ?? saved;
  const set = (change: Partial<Choices>) => setEdited({ ...hex, ...change });
  const designs = scene.ships.flatMap((each) => (each.seat === seat && each.design) || []);
  const weapons = designs.flatMap((each) => each.weapons);
  const kinds = distinct(weapons.map((each) => each.kind));
  const boxes = designs.flatMap((x) => Object.keys(x.boxes).filter((box) => /warp|hull/.test(box)));
  const losable = distinct([
    ...kinds,
    ...boxes.sort(),
    ...weapons.map((x) => x.name),
    ...hex.loseFirst,
  ]);
  const isSaved = equals(HexDefaultsSchema, hex, saved);
  return (
    <details class="card hex-aside">
      <summary>Your defaults</summary>
      <div class="stack">
        <p class="muted">
          Small choices that the referee makes for you, so that play need not stop.
        </p>
        <Select
          label="Batteries reinforce a shield"
          options={RESERVE}
          value={hex.reserve}
          onChange={(reserve) => set({ reserve })}
        />
        <Stepper
          label="Charge to keep back"
          value={hex.keepReserve}
          onChange={(keepReserve) => set({ keepReserve })}
        />
        <Chips
          label="Lose these first, and then the least valuable"
          options={ranked(losable, hex.loseFirst, (x) =>
            kinds.includes(x) ? weaponTold(x) : boxTold(x),
          )}
          chosen={hex.loseFirst}
          onToggle={(box) => set({ loseFirst: toggled(hex.loseFirst, box) })}
        />
        <Chips
          label="A hit between two shields goes to these, or else the stronger"
          options={ranked([1, 2, 3, 4, 5, 6], hex.shieldTies, (shield) => `#${shield}`)}
          chosen={hex.shieldTies}
          onToggle={(shield) => set({ shieldTies: toggled(hex.shieldTies, shield) })}
        />
        <Check
          label="When boarded, give up control rooms before boarding parties"
          value={hex.giveGround}
          onChange={(giveGround) => set({ giveGround })}
        />
        <Act
          disabled={isSaved}
          act={() =>
            session.send(
              { kind: { case: "setDefaults", value: { system: { case: "hex", value: hex } } } },
              seat,
            )
          }
        >
          {isSaved && edited ? "Saved" : "Save defaults"}
        </Act>
      </div>
    </details>
  );
}
