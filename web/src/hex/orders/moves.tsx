import { equals } from "@bufbuild/protobuf";
import type { MoveOption } from "#pb/hex_options";
import { type Manoeuvre, ManoeuvreSchema, Steer } from "#pb/hex_orders";
import type { Order } from "#pb/prompts";
import type { Spot } from "../../battle/Chart";
import { apart } from "../../battle/Chart";
import { capital, listed } from "../../game/words";
import { distinct, least, replaced } from "../../lists";
import { Chips } from "../../ui/controls";
import { Notice } from "../../ui/notices";
import { angleTo, DOWN, RADIUS, toward, written } from "../grid";
import { phrases } from "../words";
import { type Asking, bodyOf, type Desk, hexOf, write } from "./desk";
import { ARROW, Arrow, Fold, Highlight } from "./parts";

const STEERS: Record<Steer, string> = {
  [Steer.UNSPECIFIED]: "go straight",
  [Steer.LEFT]: "turn left",
  [Steer.RIGHT]: "turn right",
  [Steer.SLIP_LEFT]: "slip left",
  [Steer.SLIP_RIGHT]: "slip right",
  [Steer.THEN_LEFT]: "ahead, then left",
  [Steer.THEN_RIGHT]: "ahead, then right",
};

const SLIPS: Partial<Record<Steer, number>> = { [Steer.SLIP_LEFT]: -1, [Steer.SLIP_RIGHT]: 1 };

const side = (steer: Steer) =>
  steer === Steer.LEFT || steer === Steer.THEN_LEFT ? "left" : "right";

function optionsOf({ options }: Desk, unit: string): MoveOption[] {
  return options.moves.filter((each) => each.manoeuvre?.ship === unit);
}

/** The default was worked out from the old plan, so it does not say how the unit will move. */
function isLeftToNewPlan({ kind, filePlan }: Order, unit: string): boolean {
  return !kind.case && !!filePlan?.steps.some((step) => step.ship === unit);
}

/** An order may leave out which way it bounces, and then it is none of the options. */
function chosenFor(desk: Desk, unit: string): MoveOption | undefined {
  if (isLeftToNewPlan(desk.draft.order, unit)) return undefined;
  const given = (moves: Manoeuvre[]) => moves.find((each) => each.ship === unit);
  const move =
    given(bodyOf(desk.draft.order, "move").manoeuvres) ??
    given(bodyOf(desk.draft.asked.defaultOrder, "move").manoeuvres);
  return optionsOf(desk, unit).find(({ manoeuvre, barrier }) =>
    move
      ? manoeuvre && equals(ManoeuvreSchema, manoeuvre, { ...move, disengage: false })
      : !manoeuvre?.steer && !manoeuvre?.het && !barrier,
  );
}

function isStill({ scene }: Desk, { manoeuvre, hex, facing }: MoveOption): boolean {
  const helm = scene.units.get(manoeuvre?.ship ?? "")?.helm;
  return !manoeuvre?.steer && hex === helm?.hex && facing === helm.facing;
}

function wayTold(desk: Desk, option: MoveOption | undefined): string {
  if (!option?.manoeuvre) return "bounce toward the middle";
  const { steer, het, then, atBarrier } = option.manoeuvre;

  return phrases(
    het ? `high energy turn to ${het}` : isStill(desk, option) ? "stay as it is" : STEERS[steer],
    then && `then ${side(then)}`,
    atBarrier && `bounce ${side(atBarrier)}`,
  ).join(", ");
}

function hazards({ scene }: Desk, { hex, barrier, meets }: MoveOption): string[] {
  const told = (name: string) => (scene.units.get(name)?.kind === "shop" ? "a Chop Shop" : name);
  return barrier ? ["the barrier"] : hex ? meets.map(told) : ["off the map"];
}

function choose(desk: Desk, { manoeuvre }: MoveOption): void {
  write(desk, "move", (move) => {
    move.manoeuvres = replaced(move.manoeuvres, (each) => each.ship === manoeuvre?.ship, manoeuvre);
  });
}

/** Where its arrow stands: in the hex that it leads to, and to the side that it turns to. */
function spotOf(desk: Desk, option: MoveOption): Spot {
  const { manoeuvre, hex, facing } = option;
  const from = desk.scene.grid.centre(desk.scene.units.get(manoeuvre?.ship ?? "")?.helm.hex ?? hex);
  const to = hex ? desk.scene.grid.centre(hex) : from;
  if (isStill(desk, option)) return from;
  if (!apart(from, to)) return toward(from, desk.scene.grid.degrees(facing), DOWN * 0.85);
  const heading = angleTo(from, to);
  const isSlip = SLIPS[manoeuvre?.steer ?? Steer.UNSPECIFIED];
  const turn = isSlip ? 0 : Math.sin(((desk.scene.grid.degrees(facing) - heading) * Math.PI) / 180);
  return toward(to, heading + 90, turn * RADIUS * 0.65);
}

/** High energy turns would crowd the map, so only a chosen one is drawn. */
function drawn(desk: Desk): MoveOption[] {
  const chosen = chosenFor(desk, desk.actor);
  return optionsOf(desk, desk.actor).filter((each) => !each.manoeuvre?.het || each === chosen);
}

/** Straight on, and then pairs of left and right. */
function placeInList({ manoeuvre }: MoveOption): number {
  const { LEFT, THEN_LEFT, SLIP_LEFT, UNSPECIFIED, SLIP_RIGHT, THEN_RIGHT, RIGHT } = Steer;
  const order = [UNSPECIFIED, LEFT, RIGHT, THEN_LEFT, THEN_RIGHT, SLIP_LEFT, SLIP_RIGHT];
  return order.indexOf(manoeuvre?.steer ?? UNSPECIFIED);
}

function Ways({ desk, label, ways }: { desk: Desk; label: string; ways: MoveOption[] }) {
  const chosen = chosenFor(desk, desk.actor);
  return (
    <div class={ways.length % 2 ? "hex-ways odd" : "hex-ways"}>
      <Chips
        label={label}
        options={ways.map((option, value) => ({
          value,
          label: (
            <>
              <Arrow
                facing={option.facing}
                slip={SLIPS[option.manoeuvre?.steer ?? Steer.UNSPECIFIED]}
              />
              <span class="hex-two-lines">
                {capital(wayTold(desk, option))} <small>{listed(hazards(desk, option))}</small>
              </span>
            </>
          ),
        }))}
        chosen={chosen && ways.indexOf(chosen)}
        onToggle={(place) => ways[place] && choose(desk, ways[place])}
      />
    </div>
  );
}

function Panel({ desk }: { desk: Desk }) {
  const all = optionsOf(desk, desk.actor).sort((a, b) => placeInList(a) - placeInList(b));
  const hets = all.filter((each) => each.manoeuvre?.het);
  const chosen = chosenFor(desk, desk.actor);
  const isLeaving = chosen && !chosen.hex;
  const isDocking =
    chosen &&
    chosen.hex !== hexOf(desk.actor, desk.scene) &&
    hazards(desk, chosen).includes("a Chop Shop");
  return (
    <>
      <Ways
        desk={desk}
        label={
          all.length > hets.length + 1
            ? "Tap an arrow on the map, or pick here"
            : "It has no turn to make on this impulse"
        }
        ways={all.filter((each) => !hets.includes(each))}
      />
      {hets.length > 0 && (
        <Fold title="High energy turn" inUse={chosen?.manoeuvre?.het}>
          <Ways desk={desk} label="It risks a breakdown" ways={hets} />
        </Fold>
      )}
      {isLeaving && <Notice tone="warning">This leaves the map, and the battle.</Notice>}
      {isDocking && <Notice tone="warning">This move ends in a Chop Shop.</Notice>}
    </>
  );
}

function Arrows({ desk, pixel }: { desk: Desk; pixel: number }) {
  const others = desk.actors.flatMap((unit) => chosenFor(desk, unit) ?? []);
  const unchosen = drawn(desk).filter((each) => !others.includes(each));
  return [...unchosen, ...others]
    .filter((each) => !isStill(desk, each))
    .map((option) => {
      const isChosen = others.includes(option);
      const size = Math.max(0.62, 0.6 * pixel) * (isChosen ? 1.3 : 1);
      return (
        <path
          key={desk.options.moves.indexOf(option)}
          class={isChosen ? "hex-way picked" : "hex-way"}
          data-way={wayTold(desk, option)}
          d={ARROW}
          transform={`translate(${written(spotOf(desk, option))}) rotate(${desk.scene.grid.degrees(option.facing)}) scale(${size})`}
        />
      );
    });
}

export const moving: Asking = {
  title: "move",
  actors: (options) => distinct(options.moves.map((each) => each.manoeuvre?.ship)),
  told: (desk, unit) => wayTold(desk, chosenFor(desk, unit)),
  send(desk) {
    const units = desk.actors.length;
    return units > 1 ? `Move all ${units}` : capital(wayTold(desk, chosenFor(desk, desk.actor)));
  },
  Panel,
  under: (desk) =>
    distinct(drawn(desk).map((each) => each.hex)).map((hex) => (
      <Highlight key={hex} hex={hex} picked={hex === chosenFor(desk, desk.actor)?.hex} />
    )),
  over: (desk, pixel) => <Arrows desk={desk} pixel={pixel} />,
  /** Arrows in one hex are too close for a finger, so another tap takes the next of them. */
  tap(desk, { spot, hex }) {
    const isHome = hex === hexOf(desk.actor, desk.scene);
    if (isHome && !drawn(desk).some((each) => each.hex === hex)) return false;
    const away = (option: MoveOption) => apart(spotOf(desk, option), spot);
    const near = drawn(desk).filter((each) => away(each) < RADIUS * 1.1);
    const nearest = least(near, away);
    if (!nearest) return false;
    const fellows = drawn(desk).filter((each) => each.hex === nearest.hex);
    const isAgain = nearest === chosenFor(desk, desk.actor);
    const next = fellows[(fellows.indexOf(nearest) + 1) % fellows.length];
    choose(desk, (isAgain && next) || nearest);
    return true;
  },
};

export const pivoting: Asking = { ...moving, title: "turn on the spot?" };
