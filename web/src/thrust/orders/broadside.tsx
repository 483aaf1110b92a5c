import { create } from "@bufbuild/protobuf";
import { type BroadsideOptions, BroadsideOptionsSchema } from "#pb/thrust_options";
import { type Volley, VolleySchema } from "#pb/thrust_orders";
import { Player } from "../../game/players";
import { count, listed } from "../../game/words";
import { Check, Select } from "../../ui/controls";
import { Empty, Refused } from "../../ui/notices";
import { bearing, line, tenths } from "../geometry";
import { Arcs, Crosshair } from "../map/marks";
import { claimantOf, entryOf, isPrivateer, type Table } from "../table";
import { distanceTold, stakesTold, systemTold } from "../words";
import { answerIn, type Desk, type Situation, Which } from "./desk";
import {
  CLOSE,
  everythingAt,
  expected,
  isWorthKeeping,
  SCATTERGUN,
  type Shot,
  shotsIn,
  shotWith,
  volleysOf,
  WAVE_GUN,
} from "./gunnery";

const TARGETS_IN_SIGHT = 3;

export function broadside({
  draft,
  options,
  table,
  arcs,
  chosen,
  choose,
  insight,
}: Situation): Desk {
  const [answer, edit] = answerIn(draft, "broadside");
  const names = options.broadsides.map((each) => each.ship);
  const option =
    options.broadsides.find((each) => each.ship === chosen) ?? create(BroadsideOptionsSchema);
  const ship = table.find(chosen);
  const shots = shotsIn(answer.volleys, option);
  const waves = option.bearings.filter((each) => each.kind === WAVE_GUN);
  const wave = waves.find((each) => answer.volleys[0]?.weapons.includes(each.weapon))?.weapon;
  function fire(volleys: Volley[], firer = volleys.length ? chosen : "") {
    // The form stays with this ship, even once the order no longer names it.
    choose(chosen);
    edit((order) => Object.assign(order, { ship: firer, volleys }));
  }
  const aim = (aimed: Shot[]) => fire(volleysOf(aimed));
  const shotsAt = (target: string) => shots.filter((each) => each.bearing.target === target);
  function toggle(target: string) {
    if (shotsAt(target).length) aim(shots.filter((each) => each.bearing.target !== target));
    else if (!shots.length) aim(everythingAt(target, option));
    else
      insight.fireAll.run(target, (volleys) => {
        const more = shotsIn(volleys, option);
        aim(more.length > shots.length ? more : everythingAt(target, option));
      });
  }
  function change(name: string) {
    fire([]);
    choose(name);
  }
  const targets = option.bearings
    .filter((each) => each.kind !== WAVE_GUN)
    .filter((each, place, all) => all.findIndex(({ target }) => target === each.target) === place)
    .flatMap((each) =>
      table.find(each.target) ? [{ ...each, unit: table.find(each.target) }] : [],
    )
    .sort((a, b) => +!a.unit?.side - +!b.unit?.side || a.range - b.range);
  const aimedAt = targets.filter((each) => shotsAt(each.target).length);
  const weapons = (ship?.piece.sheet?.systems ?? [])
    .filter((each) =>
      option.bearings.some(({ weapon, kind }) => weapon === each.name && kind !== WAVE_GUN),
    )
    .map(({ name, arcs }) => ({ name, arcs, range: entryOf(insight.layout?.ranges, name) }));
  const row = ({ target, range, arc, unit }: (typeof targets)[number]) => {
    const mine = shotsAt(target);
    const firing = (mine.length ? mine : everythingAt(target, option)).map((each) => each.bearing);
    return (
      <button
        key={target}
        type="button"
        aria-pressed={mine.length > 0}
        onClick={() => toggle(target)}
      >
        <span>
          <bdi>{target}</bdi>{" "}
          {unit?.player && (
            <small>
              <Player name={unit.player} />
            </small>
          )}
          <small class="ft-line">
            {distanceTold(range)} · arc {arc} · {count(firing.length, "weapon")} · about{" "}
            {tenths(expected(firing))} damage
          </small>
          {unit && <small class="ft-line">{stakesTold(unit, insight.scored)}</small>}
        </span>
      </button>
    );
  };
  const forecast = ({ target, unit }: (typeof targets)[number]) => {
    const damage = tenths(expected(shotsAt(target).map((each) => each.bearing)));
    return `${chosen} does about ${damage} damage to ${target}. ${unit ? stakesTold(unit, insight.scored) : ""}.`;
  };
  const isEnemys = ({ unit }: (typeof targets)[number]) =>
    !!unit && !["", ship?.side].includes(claimantOf(unit, table));
  const [manned, adrift] = [targets.filter(isEnemys), targets.filter((each) => !isEnemys(each))];
  function unaimed(): string {
    if (!manned.length) return "No enemy is in this ship's reach.";
    const atPrivateers = option.bearings.filter((each) => isPrivateer(table.find(each.target)));
    if (!atPrivateers.length)
      return "Only prizes are in reach, and destroying one scores 0. Tap one to fire anyway.";
    if (atPrivateers.every(({ kind }) => kind === SCATTERGUN))
      return "Scatterguns fire once, and are your point defence. Tap a target to fire them now.";
    if (atPrivateers.every(isWorthKeeping))
      return `Submunitions fire once, and do more within ${CLOSE} MU. Tap a target to fire them now.`;
    return "Tap a target to aim everything that bears on it. Then the other side fires a ship.";
  }
  return {
    title: "Fire one ship",
    lead: aimedAt.map(forecast).join(" ") || unaimed(),
    send: wave
      ? "Fire the wave gun"
      : shots.length
        ? `Fire at ${listed(aimedAt.map((each) => each.target))}`
        : answer.ship
          ? "Skip this ship"
          : "Hold fire for this turn",
    focus: ship && [
      ship.at,
      ...[...manned, ...targets.slice(0, TARGETS_IN_SIGHT)].flatMap((each) => each.unit?.at ?? []),
    ],
    tap({ unit }) {
      if (unit && targets.some((each) => each.target === unit.name)) toggle(unit.name);
      else if (unit && unit.name !== chosen && names.includes(unit.name)) change(unit.name);
      else return false;
      return true;
    },
    draw: (pixel) =>
      ship && (
        <>
          <Arcs {...{ ship, arcs, weapons, pixel }} />
          {wave && (
            <path
              class="ft-order"
              d={line([
                ship.at,
                bearing(ship.at, ship.heading, entryOf(insight.layout?.ranges, wave)),
              ])}
            />
          )}
          {aimedAt.map(
            ({ target, unit }) =>
              unit && (
                <g key={target}>
                  <path class="ft-aim" d={line([ship.at, unit.at])} />
                  <Crosshair at={unit.at} pixel={pixel} />
                </g>
              ),
          )}
        </>
      ),
    form: (
      <>
        <Which label="Ship" {...{ names, chosen }} choose={change} />
        {!option.bearings.length && <Empty>Nothing bears.</Empty>}
        <fieldset class="ft-choices" aria-label="Targets">
          {manned.map(row)}
        </fieldset>
        <Refused refusal={insight.fireAll.refusal} />
        {[...new Set(waves.map((each) => each.weapon))].map((gun) => (
          <Check
            key={gun}
            label={`Fire ${gun} dead ahead, and nothing else`}
            hint={`In its path: ${listed(waves.filter((each) => each.weapon === gun && each.target).map((each) => `${each.target} (about ${tenths(each.expected)} damage)`)) || "no ship that is seen"}.`}
            value={wave === gun}
            onChange={(isOn) => fire(isOn ? [create(VolleySchema, { weapons: [gun] })] : [])}
          />
        ))}
        <div>
          {adrift.length > 0 && (
            <details>
              <summary>Ships that nobody holds</summary>
              <fieldset class="ft-choices">{adrift.map(row)}</fieldset>
            </details>
          )}
          {weapons.length > 0 && (
            <details>
              <summary>Weapon by weapon, with {count(option.firecons, "fire control")}</summary>
              <div class="stack">
                {weapons.map(({ name }) => (
                  <Weapon key={name} {...{ name, option, shots, aim, table }} />
                ))}
              </div>
            </details>
          )}
        </div>
        {names.length > 1 && !answer.volleys.length && (
          <Check
            label="Skip only this ship"
            hint="Your others can still fire."
            value={!!answer.ship}
            onChange={(isOn) => fire([], isOn ? chosen : "")}
          />
        )}
      </>
    ),
  };
}

interface WeaponProps {
  name: string;
  option: BroadsideOptions;
  shots: Shot[];
  aim(shots: Shot[]): void;
  table: Table;
}

function Weapon({ name, option, shots, aim, table }: WeaponProps) {
  const shot = shots.find((each) => each.bearing.weapon === name);
  const others = shots.filter((each) => each !== shot);
  const choices = option.bearings
    .filter((each) => each.weapon === name)
    .map((each) => ({
      value: each,
      label: `${each.target}: about ${tenths(each.expected)} damage`,
    }));
  return (
    <>
      <Select
        label={systemTold(table.find(option.ship), name)}
        options={[{ value: undefined, label: "Hold" }, ...choices]}
        value={shot?.bearing}
        onChange={(chosen) => aim(chosen ? [...others, shotWith(chosen)] : others)}
      />
      {shot && shot.bearing.systems.length > 0 && (
        <Select
          label={`System for ${name} to hit`}
          options={shot.bearing.systems.map((value) => ({
            value,
            label: systemTold(table.find(shot.bearing.target), value),
          }))}
          value={shot.system}
          onChange={(system) => aim([...others, { ...shot, system }])}
        />
      )}
    </>
  );
}
