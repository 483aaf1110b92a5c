/** The scenario's own numbers and rulings, and who wins. */

import { create } from "@bufbuild/protobuf";
import { FieldType } from "#pb/forms";
import { SidesSchema } from "#pb/house_rules";
import type { Ruling } from "#pb/league_service";
import { formAsking } from "../../score/facts/happenings";
import { Check, Chips, Text } from "../../ui/controls";
import { RulingField } from "../RulingField";
import { rulingsOffered, usual } from "../readings";
import { type Drafting, faultAt, lookUp, spelled, withEntry } from "./draft";
import { Fold, Names } from "./parts";

/** The one ruling that a file has a key of its own for. */
const TURN = "impulses";

const WINS = [
  { value: "most", label: "The most points" },
  { value: "fewest", label: "The fewest points" },
];

const keysOf = ({ name }: Ruling) => [name, `values.${name}`, `rulings.${name}`];
const isWorth = (ruling: Ruling) => !!ruling.amount && !ruling.shapesPlay;

function Setting({ ruling, rules, change, problems }: Drafting & { ruling: Ruling }) {
  const { name, amount } = ruling;
  const own = name === TURN ? rules.impulses?.toString() : undefined;
  function set(typed: string) {
    const isUsual = !typed.trim() || (!amount && typed === usual(ruling));
    const impulses = name === TURN && /^\d{1,3}$/.test(typed) ? Number(typed) : undefined;
    const value = isUsual || impulses !== undefined ? undefined : typed;
    change({
      values: withEntry(rules.values, name, amount && value),
      rulings: withEntry(rules.rulings, name, amount ? undefined : value),
      ...(name === TURN && { impulses: isUsual ? undefined : impulses }),
    });
  }
  const given = own ?? lookUp(rules.values, name) ?? lookUp(rules.rulings, name) ?? "";
  return (
    <RulingField
      ruling={ruling}
      value={amount ? given : spelled(given)}
      onChange={set}
      fault={faultAt(problems, ...keysOf(ruling))}
    />
  );
}

export function Values(drafting: Drafting) {
  const { base } = drafting;
  const values = [...base.values, ...base.rulings.filter(isWorth)];
  if (!values.length) return null;
  return (
    <section class="stack rules-part" aria-label="Numbers">
      <h3>Numbers</h3>
      {values.map((ruling) => (
        <Setting key={ruling.name} {...drafting} ruling={ruling} />
      ))}
    </section>
  );
}

export function Play(drafting: Drafting) {
  const { rules, change, base, problems } = drafting;
  const rulings = rulingsOffered(base, base.refereed).filter((each) => !isWorth(each));
  const turn = rulings.find((each) => each.name === TURN);
  const others = rulings.filter((each) => each !== turn);
  const isSet = ({ name }: Ruling) => !!(lookUp(rules.rulings, name) ?? lookUp(rules.values, name));
  const rare = others.filter((each) => !each.prominent);
  const setting = (ruling: Ruling) => <Setting key={ruling.name} {...drafting} ruling={ruling} />;
  const withSides = (names?: string[]) =>
    change({ sides: names && create(SidesSchema, { names }) });
  return (
    <>
      <Fold
        title="Sides, turns and who wins"
        wanted={faultAt(problems, "sides", "target", ...(turn ? keysOf(turn) : []))}
      >
        {!formAsking(FieldType.SIDE, base) && (
          <Check
            label="Players take sides"
            hint={`A side pools its points.${base.refereed ? " Only at a table." : ""}`}
            value={!!rules.sides}
            onChange={(on) => withSides(on ? [] : undefined)}
          />
        )}
        {rules.sides && (
          <Names
            label="The sides"
            hint="Such as North, South. With none here, players name their own."
            fault={faultAt(problems, "sides")}
            names={rules.sides.names}
            onChange={withSides}
          />
        )}
        {turn && <Setting {...drafting} ruling={turn} />}
        <Chips
          label="Who wins?"
          options={WINS}
          chosen={spelled(rules.wins) || (base.victory?.fewest ? "fewest" : "most")}
          onToggle={(wins) =>
            change({ wins: wins === "most" && !base.victory?.fewest ? "" : wins })
          }
        />
        <Text
          label="Target"
          hint="If a winner must reach a number of points."
          fault={faultAt(problems, "target")}
          value={rules.target}
          onChange={(target) => change({ target })}
        />
        {!base.table && (
          <Check
            label="It can be played at a table"
            hint="With your own map and ship sheets."
            value={rules.table}
            onChange={(table) => change({ table })}
          />
        )}
      </Fold>
      <Fold title="Rulings and description" wanted={faultAt(problems, "description", "rulings")}>
        <Text
          label="Description"
          hint="A sentence for those who play them."
          fault={faultAt(problems, "description")}
          value={rules.description}
          onChange={(description) => change({ description })}
        />
        {others.filter((each) => each.prominent).map(setting)}
        {rare.length > 0 && (
          <Fold
            title="More rulings"
            wanted={rare.some(isSet) || faultAt(problems, ...rare.flatMap(keysOf))}
          >
            {rare.map(setting)}
          </Fold>
        )}
      </Fold>
    </>
  );
}
