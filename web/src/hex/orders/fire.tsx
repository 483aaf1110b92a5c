import type { ShotOption } from "#pb/hex_options";
import type { Shot } from "#pb/hex_orders";
import { useSession } from "../../game/session";
import { count, listed, signed } from "../../game/words";
import { distinct, entry, grouped } from "../../lists";
import { Button, Check, Chips } from "../../ui/controls";
import { arcPath, partsOf } from "../arcs";
import { DOWN, toward, written } from "../grid";
import { amount, figure, LOADS, phrases, weaponTold } from "../words";
import { type Asking, bodyOf, type Desk, hexOf, targetTold } from "./desk";
import { Amount, Fold, Sights, SoFar, sighting, Targets } from "./parts";
import {
  addShot,
  aimedAt,
  builtInOf,
  capacitorLeft,
  expected,
  expectedOf,
  isAs,
  isUsual,
  mountFor,
  pointsOf,
  shotsOf,
  waysAt,
  writeFire,
} from "./shots";
import { placeWeb, WebHexes, Webs } from "./webs";

const MOST_NAMED = 4;

function damageTold(damage: number): string {
  return `${+damage.toFixed(1)} damage`;
}

function yieldTold(damage: number, points = 0): string {
  const score = +points.toFixed(1);
  const unit = Math.abs(score) === 1 ? "point" : "points";
  return `${damageTold(damage)}, ${signed(String(score))} ${unit}`;
}

function forecast(desk: Desk, shots: readonly Shot[]): string {
  return yieldTold(expectedOf(desk, shots), pointsOf(desk, shots));
}

function modeTold({ load, lowPower, direct, uim }: Shot): string[] {
  return phrases(
    load && LOADS[load],
    lowPower && "low power",
    direct && "direct",
    uim && "with UIM",
  );
}

/** One way to fire some like weapons at the target. */
function Battery({ desk, option }: { desk: Desk; option: ShotOption }) {
  const { target } = desk;
  const { kind = "", arc = "", name = "" } = mountFor(desk, option) ?? {};
  const known = builtInOf(desk, option.shot);
  const weapons = option.shot?.weapons ?? [];
  const isHere = (shot: Shot) => shot.target === target && isAs(shot, option);
  const shots = shotsOf(desk).filter(isHere);
  const nth = (place: number) => weapons.slice(0, place).filter((x) => x === weapons[place]).length;
  const firing = (from: Shot[], place: number) =>
    from.filter((shot) => isHere(shot) && shot.weapons[0] === weapons[place])[nth(place)];
  const set = (change: Partial<Shot>) =>
    writeFire(desk, (fire) => {
      for (const shot of fire.shots.filter(isHere)) Object.assign(shot, change);
    });
  const armed = entry(desk.scene.pieces.get(desk.actor)?.stores?.charges, name)?.load;
  const title = phrases(
    `${weaponTold(kind)} ${arc}`,
    known.startsWith("plasma") ? "as a bolt" : !option.shot?.load && armed && LOADS[armed],
    known.startsWith("rack") && "as an anti-drone",
    known.startsWith("web") && "as a web fist",
    ...(option.shot ? modeTold(option.shot) : []),
    `each ${yieldTold(expected(option, target), aimedAt(option, target)?.expectedPoints)}`,
    amount(option.energy) && `${figure(option.energy)} energy`,
  );
  return (
    <>
      <Chips
        label={title.join(" · ")}
        options={weapons.map((label, value) => ({ label, value }))}
        chosen={[...weapons.keys()].filter((place) => firing(shots, place))}
        onToggle={(place) =>
          writeFire(desk, (fire) => {
            const old = firing(fire.shots, place);
            if (old) fire.shots = fire.shots.filter((each) => each !== old);
            else addShot(fire, option, weapons[place] ?? "", target);
          })
        }
      />
      {shots[0] && kind === "photon" && !!option.shot?.load && (
        <Amount
          label="Reserve warp for each"
          placeholder="Full"
          step={0.5}
          value={shots[0].overload}
          onChange={(overload) => set({ overload })}
        />
      )}
      {shots[0] && kind === "hellbore" && (
        <Check
          label="Fire after the other weapons"
          value={shots.every((each) => each.secondOption)}
          onChange={(secondOption) => set({ secondOption })}
        />
      )}
    </>
  );
}

/** What all the ships aim at the target or, if nothing, what this one could. */
function promise(desk: Desk): string {
  const { target } = desk;
  const aimed = shotsOf(desk).filter((x) => x.target === target);
  const could = desk.volley.value?.filter((x) => x.ship === desk.actor && x.target === target);
  return forecast(desk, aimed.length ? aimed : (could ?? []));
}

/** One tap aims every ship that can harm the target. Another button is for this ship alone. */
function Everything({ desk }: { desk: Desk }) {
  const { target } = desk;
  const named = targetTold(target, desk.scene);
  const { value: all = [], isCurrent } = desk.volley;
  const own = all.filter((each) => each.ship === desk.actor);
  const ships = distinct(all.map((each) => each.ship));
  const from = desk.actors.length > 1 ? `, from ${listed(ships)}` : "";
  const offer = (words: string, shots: Shot[]) => (
    <Button
      disabled={!isCurrent}
      onClick={() => writeFire(desk, (fire) => fire.shots.push(...shots))}
    >
      {words}: about {forecast(desk, shots)}
    </Button>
  );
  return (
    <>
      {all.length > 0 && offer(`Everything that bears on ${named}${from}`, all)}
      {own.length > 0 && ships.length > 1 && offer(`From ${desk.actor} alone`, own)}
    </>
  );
}

function Gunnery({ desk }: { desk: Desk }) {
  const ways = waysAt(desk, desk.target);
  const usual = ways.filter((each) => isUsual(desk, each, desk.target));
  const others = ways.filter((each) => !usual.includes(each));
  const left = capacitorLeft(desk, shotsOf(desk));
  const batteries = (options: ShotOption[]) =>
    options.map((each) => <Battery key={ways.indexOf(each)} desk={desk} option={each} />);
  return (
    <>
      <Everything desk={desk} />
      <Targets desk={desk} />
      {batteries(usual)}
      {usual.some((each) => amount(each.energy)) && (
        <small>
          {left < 0
            ? `The phasers need ${figure(-left)} from the batteries.`
            : `${figure(left)} left in the phaser capacitor.`}
        </small>
      )}
      <small>Points go by the shield as it shows. Reinforcement is secret, and may cut them.</small>
      {others.length > 0 && (
        <Fold
          title="Other ways to fire"
          inUse={shotsOf(desk).some((shot) => others.some((each) => isAs(shot, each)))}
        >
          {batteries(others)}
        </Fold>
      )}
    </>
  );
}

/** A long volley is counted, so that its forecast stays in sight on a phone. */
function weaponsTold(shots: readonly Shot[]): string {
  if (shots.length <= MOST_NAMED)
    return shots.map((x) => [...x.weapons, ...modeTold(x)].join(" ")).join(", ");
  const modes = grouped(shots.flatMap(modeTold), (mode) => mode);
  return [count(shots.length, "shot"), ...modes.map(([mode, all]) => `${all.length} ${mode}`)].join(
    ", ",
  );
}

/** Volleys that strike one shield score more than their parts, so only the whole has points. */
function Summary({ desk }: { desk: Desk }) {
  const volleyTold = (shot: Shot) => `${shot.ship} at ${targetTold(shot.target, desk.scene)}`;
  const volleys = grouped(shotsOf(desk), volleyTold);
  const isOne = volleys.length < 2;
  const about = (shots: Shot[]) =>
    isOne ? forecast(desk, shots) : damageTold(expectedOf(desk, shots));
  const parts = volleys.map(([volley, shots]) => ({
    text: `${volley}: about ${about(shots)}. ${weaponsTold(shots)}.`,
    cancel: () =>
      writeFire(desk, (fire) => {
        fire.shots = fire.shots.filter((shot) => volleyTold(shot) !== volley);
      }),
  }));
  const whole = {
    text: `In all: about ${forecast(desk, shotsOf(desk))}.`,
    cancel: () => writeFire(desk, (fire) => fire.shots.splice(0)),
  };
  return <SoFar lines={isOne ? parts : [whole, ...parts]} />;
}

function Panel({ desk }: { desk: Desk }) {
  return (
    <>
      {desk.target ? <Gunnery desk={desk} /> : <p class="muted">No armed weapon has a target.</p>}
      <Webs desk={desk} />
    </>
  );
}

/** Of the weapons that are left, but for those that fire all round. Each has a named rim. */
function Arcs({ desk, pixel }: { desk: Desk; pixel: number }) {
  const known = useSession().state.scenario.arcs;
  const unit = desk.scene.units.get(desk.actor);
  if (!unit) return null;
  const reach = desk.target
    ? desk.scene.grid.range(unit.helm.hex, hexOf(desk.target, desk.scene))
    : 0;
  const arcs = (unit.design?.weapons ?? [])
    .filter((x) => entry(unit.piece.damage?.weapons, x.name) === undefined)
    .map((each) => each.arc)
    .filter((arc) => arc !== "360");
  const [at, ahead] = [
    desk.scene.grid.centre(unit.helm.hex),
    desk.scene.grid.degrees(unit.helm.facing),
  ];
  return distinct(arcs).map((arc, place) => {
    const radius = (Math.max(reach, 2) + 0.9) * DOWN + place * 7 * pixel;
    const [{ start = 0, end = 0 } = {}] = partsOf(arc, known);
    return (
      <g key={arc}>
        <path
          class="hex-arc"
          d={arcPath(arc, known, radius)}
          transform={`translate(${written(at)}) rotate(${ahead})`}
        />
        <g class="hex-names" font-size={11 * pixel} stroke-width={3 * pixel}>
          <text
            class="minor"
            {...toward(at, ahead + start + (end - start) * (0.12 + 0.04 * place), radius)}
          >
            {arc}
          </text>
        </g>
      </g>
    );
  });
}

export const fire: Asking = {
  title: "choose fire",
  actors: ({ shots, webs }) =>
    distinct([...shots.map((each) => each.shot?.ship), ...webs.map((each) => each.cast?.ship)]),
  targets: ({ shots }, actor) =>
    shots.flatMap((each) => (each.shot?.ship === actor ? each.targets.map((x) => x.target) : [])),
  told(desk, unit) {
    const shots = shotsOf(desk).filter((each) => each.ship === unit).length;
    const casts = bodyOf(desk.draft.order, "fire").webs.some((each) => each.ship === unit);
    return shots ? count(shots, "shot") : casts ? "casts web" : "holds fire";
  },
  send(desk) {
    const [shots, webs] = [shotsOf(desk).length, bodyOf(desk.draft.order, "fire").webs.length];
    if (!shots) return webs ? "Cast web" : "Hold fire";
    return `Fire ${count(shots, "shot")}${webs ? " and cast web" : ""}`;
  },
  Summary,
  Panel,
  under: (desk, pixel) => (
    <>
      <Arcs desk={desk} pixel={pixel} />
      <WebHexes desk={desk} />
    </>
  ),
  over: (desk, pixel) => <Sights desk={desk} pixel={pixel} />,
  note: (desk) => sighting(desk, ...promise(desk).split(", ")),
  tap: (desk, { hex, units }) => !units.length && placeWeb(desk, hex),
};
