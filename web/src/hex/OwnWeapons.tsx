import type { HexDesign, WeaponBand, WeaponDesign } from "#pb/hex_design";
import { count } from "../game/words";
import { figure, phrases } from "./words";

const span = (first: number, last: number) => (first === last ? `${first}` : `${first}–${last}`);

function traitsOf(weapon: WeaponDesign): string[] {
  return phrases(
    weapon.arming.length && `arms for ${weapon.arming.join(" + ")}`,
    weapon.hold !== undefined && `holds for ${weapon.hold}`,
    weapon.overload && `overloads for ${weapon.overload}`,
    weapon.cools && "cools for a turn",
    weapon.capacitor && `${figure(weapon.capacitor)} from the capacitor`,
    weapon.shots && `${count(weapon.shots, "shot")} a turn`,
    `lost on a ${weapon.destroyedBy} hit`,
    `repair ${weapon.repair}`,
  );
}

function rowsOf(chart: WeaponBand[], dice: number): [string, (string | number)[]][] {
  const damage = (row: number) => chart.map((band) => band.damage[row] ?? 0);
  const [{ hitsOn = 0, damage: rolls = [] } = {}] = chart;
  if (!hitsOn) return rolls.map((_, row) => [`Roll ${dice + row}`, damage(row)]);
  return [
    ["Hit", chart.map((band) => span(dice, band.hitsOn))],
    ["Damage", damage(0)],
  ];
}

function Chart({ title, chart, dice }: { title: string; chart: WeaponBand[]; dice: number }) {
  return chart.length ? (
    <div class="hex-chart">
      <table>
        <thead>
          <tr>
            <th scope="row">{title}</th>
            {chart.map(({ first, last }) => (
              <th scope="col" key={first}>
                {span(first, last)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rowsOf(chart, dice).map(([label, cells]) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              {cells.map((cell, place) => (
                <td key={place}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  ) : null;
}

/** The weapons that a design defines for itself, which no rulebook has. */
export function OwnWeapons({ design }: { design: HexDesign }) {
  return (
    <>
      {design.ownWeapons.map((weapon) => (
        <section key={weapon.name}>
          <h3>
            <bdi>{weapon.name}</bdi>
          </h3>
          <p class="muted">{traitsOf(weapon).join(" · ")}</p>
          <Chart title="Range" chart={weapon.chart} dice={weapon.dice} />
          <Chart title="Overload" chart={weapon.overloadChart} dice={weapon.dice} />
        </section>
      ))}
    </>
  );
}
