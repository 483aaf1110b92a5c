import { create } from "@bufbuild/protobuf";
import type { LauncherOptions } from "#pb/thrust_options";
import { AimSchema } from "#pb/thrust_orders";
import { count, listed } from "../../game/words";
import { Check, Chips } from "../../ui/controls";
import { Empty, Notice } from "../../ui/notices";
import { bearing, line, type Point, range, rounded } from "../geometry";
import { Arcs, Crosshair, Ring } from "../map/marks";
import { boundFor, type Unit } from "../table";
import { distanceTold } from "../words";
import { answerIn, type Desk, PointFields, type Situation } from "./desk";
import { marksFor } from "./marks";

function launcherTold({ bolt, salvos, range, arcs, seeks }: LauncherOptions): string {
  const reaches = `reaches ${range} MU through ${listed(arcs)}`;
  return bolt
    ? `It ${reaches}. Its class ${bolt} bolt bursts on friend and foe within ${seeks} MU of its mark.`
    : `It has ${count(salvos, "salvo")}, and ${reaches}. A salvo attacks the nearest enemy within ${seeks} MU of its mark.`;
}

export function missiles({ draft, options, table, arcs, chosen, choose }: Situation): Desk {
  const [{ salvos }, edit] = answerIn(draft, "missiles");
  const launchers = options.launchers.map((each) => ({
    ...each,
    key: `${each.ship} ${each.weapon}`,
  }));
  const launcher =
    launchers.find((each) => each.key === chosen) ??
    launchers.find((each) => marksFor(each, table, arcs).length) ??
    launchers[0];
  const ship = table.find(launcher?.ship ?? "");
  const bolts = salvos.filter(({ ship, weapon }) =>
    launchers.some((each) => each.bolt && each.ship === ship && each.weapon === weapon),
  ).length;
  const missiles = salvos.length - bolts;
  const loads = [missiles && count(missiles, "salvo"), bolts && count(bolts, "bolt")];
  const basics = {
    title: "Launch missiles",
    lead: "Ships have not moved yet. Tap where you think an enemy will end up.",
    send: `Launch ${loads.filter(Boolean).join(" and ") || "nothing"}`,
  };
  if (!launcher || !ship) return { ...basics, form: <Empty>Nothing can launch.</Empty> };
  const aimOf = ({ ship, weapon }: typeof launcher) =>
    salvos.find((each) => each.ship === ship && each.weapon === weapon)?.at;
  const { weapon } = launcher;
  const aim = (at?: Point) =>
    edit((answer) => {
      answer.salvos = answer.salvos.filter(
        (each) => each.ship !== ship.name || each.weapon !== weapon,
      );
      if (at) answer.salvos.push(create(AimSchema, { ship: ship.name, weapon, at }));
    });
  const aimed = aimOf(launcher);
  const enemies = marksFor(launcher, table, arcs);
  const isCaught = (unit: Unit) => !!aimed && range(aimed, boundFor(unit)) <= launcher.seeks;
  const bystanders = table.units.filter(
    (each) => launcher.bolt && ["", ship.side].includes(each.side) && isCaught(each),
  );
  const ahead = rounded(bearing(ship.at, ship.heading, launcher.range / 2));
  return {
    ...basics,
    clear: salvos.flatMap((each) => each.at ?? []),
    tap({ at, unit }) {
      aim(unit && enemies.includes(unit) ? boundFor(unit) : rounded(at));
      return true;
    },
    draw: (pixel) => (
      <>
        <Arcs {...{ ship, arcs, pixel }} weapons={[launcher]} />
        {launchers.map((each) => {
          const [from, at] = [table.find(each.ship)?.at, aimOf(each)];
          return (
            from &&
            at && (
              <g key={each.key}>
                <path class="ft-aim" d={line([from, at])} />
                <Ring kind="aim" at={at} radius={each.seeks} />
                <Crosshair at={at} pixel={pixel} />
              </g>
            )
          );
        })}
      </>
    ),
    form: (
      <>
        <Chips
          label="Launcher"
          options={launchers.map((each) => ({
            value: each.key,
            label: (
              <>
                <bdi>{each.key}</bdi> {aimOf(each) && <small>aimed</small>}
              </>
            ),
          }))}
          chosen={launcher.key}
          onToggle={choose}
        />
        <small>{launcherTold(launcher)}</small>
        {!enemies.length && <Empty>No enemy is heading for a point that it covers.</Empty>}
        <fieldset class="ft-choices" aria-label="Targets">
          {enemies.map((enemy) => {
            const end = boundFor(enemy);
            const isAimed = !!aimed && range(aimed, end) < 0.01;
            return (
              <button
                key={enemy.name}
                type="button"
                aria-pressed={isAimed}
                onClick={() => aim(isAimed ? undefined : end)}
              >
                <span>
                  Where <bdi>{enemy.name}</bdi> is heading
                </span>{" "}
                <small>{distanceTold(range(ship.at, end))}</small>
              </button>
            );
          })}
        </fieldset>
        <Check
          label={`Launch from ${weapon}`}
          value={!!aimed}
          onChange={(isOn) => aim(isOn ? ahead : undefined)}
        />
        {bystanders.length > 0 && (
          <Notice>
            Flying straight on, {listed(bystanders.map((each) => each.name))} would be in the blast.
          </Notice>
        )}
        {aimed && <PointFields at={aimed} onChange={aim} />}
      </>
    ),
  };
}
