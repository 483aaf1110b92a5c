/** The prompts about ships that have just been drawn. */

import { create } from "@bufbuild/protobuf";
import { type BerthOption, type Readied, ReadiedSchema } from "#pb/arena";
import { apart } from "../../battle/Chart";
import { count } from "../../game/words";
import { replaced, toggled } from "../../lists";
import { Button, Check, Text } from "../../ui/controls";
import { angleTo, DOWN, toward, written } from "../grid";
import { refitTold } from "../words";
import { type Asking, bodyOf, type Desk, hexOf, write } from "./desk";
import { ARROW, Facing, Pairs } from "./parts";

function readied({ draft, actor: berth }: Desk): Readied {
  const given = bodyOf(draft.order, "ready").ships.find((each) => each.berth === berth);
  return given ?? create(ReadiedSchema, { berth });
}

function set(desk: Desk, change: Partial<Readied>): void {
  write(desk, "ready", (ready) => {
    const ship = { ...readied(desk), ...change };
    ready.ships = replaced(ready.ships, (each) => each.berth === desk.actor, ship);
  });
}

function SheetButton({ desk, drawn }: { desk: Desk; drawn: BerthOption }) {
  return (
    <Button label={`Sheet of ${drawn.design}`} onClick={() => desk.showSheet(drawn.berth)}>
      Sheet
    </Button>
  );
}

function Readying({ desk }: { desk: Desk }) {
  const drawn = desk.options.berths.find((each) => each.berth === desk.actor);
  if (!drawn) return null;
  const { name, facing, refits } = readied(desk);
  const taken = drawn.refits.filter((each) => refits.includes(each.name));
  return (
    <>
      <div class="hex-beside">
        <p>
          Your new ship, of BPV {taken.reduce((sum, each) => sum + each.bpv, drawn.bpv)}, comes in
          at {drawn.hex}.
        </p>
        <SheetButton desk={desk} drawn={drawn} />
      </div>
      <Pairs>
        <Text
          label="Name"
          placeholder={drawn.design}
          value={name}
          onChange={(name) => set(desk, { name })}
        />
        <Facing
          label="Heading"
          otherwise="To the middle"
          value={facing}
          onChange={(facing) => set(desk, { facing })}
        />
      </Pairs>
      {drawn.refits.length > 0 && (
        <fieldset>
          <legend>Refits</legend>
          {drawn.refits.map((refit) => (
            <Check
              key={refit.name}
              label={refit.name}
              hint={refitTold(refit)}
              value={refits.includes(refit.name)}
              onChange={() => set(desk, { refits: toggled(refits, refit.name) })}
            />
          ))}
        </fieldset>
      )}
    </>
  );
}

export const readying: Asking = {
  title: "get ready",
  actors: ({ berths }) => berths.map((each) => each.berth),
  send: ({ actors }) => (actors.length > 1 ? `Bring all ${actors.length} in` : "Bring it in"),
  Panel: Readying,
  over(desk, pixel) {
    const { grid } = desk.scene;
    const berth = grid.centre(hexOf(desk.actor, desk.scene));
    return grid.described.facings.map(({ name, degrees }) => (
      <path
        key={name}
        class={name === readied(desk).facing ? "hex-way picked" : "hex-way"}
        data-way={name}
        d={ARROW}
        transform={`translate(${written(toward(berth, degrees, DOWN))}) rotate(${degrees}) scale(${Math.max(1, 0.6 * pixel)})`}
      />
    ));
  },
  tap(desk, { spot }) {
    const berth = desk.scene.grid.centre(hexOf(desk.actor, desk.scene));
    const isBeside = Math.abs(apart(berth, spot) / DOWN - 1.1) < 0.6;
    const facing = desk.scene.grid.facings.at(Math.round(angleTo(berth, spot) / 60));
    if (isBeside) set(desk, { facing });
    return isBeside;
  },
};

const votes = ({ draft }: Desk) => bodyOf(draft.order, "redraw").berths;

export const redrawing: Asking = {
  title: "should anybody draw again?",
  actors: () => [],
  send: (desk) =>
    votes(desk).length ? `Vote for ${count(votes(desk).length, "redraw")}` : "Let the draws stand",
  Panel: ({ desk }) => (
    <>
      <p class="muted">Tick any ship that you object to. It takes most of the other players.</p>
      {desk.options.berths.map((drawn) => (
        <div key={drawn.berth} class="hex-beside">
          <Check
            label={`${drawn.seat}'s ${drawn.design}`}
            hint={`BPV ${drawn.bpv}`}
            value={votes(desk).includes(drawn.berth)}
            onChange={() =>
              write(desk, "redraw", (redraw) => {
                redraw.berths = toggled(redraw.berths, drawn.berth);
              })
            }
          />
          <SheetButton desk={desk} drawn={drawn} />
        </div>
      ))}
    </>
  ),
};
