import { create } from "@bufbuild/protobuf";
import { type HouseAward, HouseAwardSchema } from "#pb/house_rules";
import type { AwardKind } from "#pb/league_service";
import { capital, pointsTold } from "../../game/words";
import { distinct, toggled, withAt, withoutAt } from "../../lists";
import { Figure } from "../../score/facts/inputs";
import { Check, Chips, Select, Text } from "../../ui/controls";
import { type Drafting, faultAt, isSame, lookUp, spelled, withEntry } from "./draft";
import { Items } from "./parts";

const PAYEES = [
  { value: "", label: "Whoever did it" },
  { value: "owner", label: "The ship's owner" },
  { value: "controller", label: "Whoever holds the ship" },
  { value: "enemies", label: "The owner's enemies" },
];

const SCOPES = [
  { value: "", label: "Every time" },
  { value: "game", label: "Once in the game" },
  { value: "player", label: "Once for each player" },
  { value: "ship", label: "Once for each ship" },
];

const numberTold = (name: string) => (name === "bpv" ? "BPV" : name.replaceAll("-", " "));

function awardTold({ rule, title, points, per }: HouseAward): string {
  const each = per && ` × ${numberTold(spelled(per))}`;
  return `${rule} ${title}${points && `: ${pointsTold(points)}${each}`}`;
}

export function Awards(drafting: Drafting) {
  const { rules, change, base, outline, problems } = drafting;
  const { awards, off } = rules;
  const names = (kind: AwardKind) => (word: string) =>
    isSame(word, kind.name) || isSame(word, kind.rule);
  function add() {
    let number = awards.length + 1;
    while (awards.some(({ rule }) => isSame(rule, `H${number}`))) number++;
    const on = outline?.happenings.slice(0, 1).map(({ name }) => spelled(name));
    const award = create(HouseAwardSchema, { rule: `H${number}`, on, points: "1" });
    change({ awards: [...awards, award] });
  }
  return (
    <section class="stack rules-part" aria-label="Awards">
      <h3>Awards</h3>
      {base.awards.length > 0 && (
        <div>
          {base.awards.map((kind) => (
            <Check
              key={kind.name}
              label={`${kind.title} (${kind.rule})`}
              value={!off.some(names(kind))}
              onChange={(isPaid) =>
                change({
                  off: isPaid ? off.filter((x) => !names(kind)(x)) : [...off, spelled(kind.name)],
                })
              }
            />
          ))}
        </div>
      )}
      <Items
        noun="Award"
        items={awards}
        titleOf={awardTold}
        isFaulty={(_, place) => faultAt(problems, `awards[${place + 1}]`)}
        fields={(award, place) => <Fields {...drafting} {...{ award, place }} />}
        adding="Add an award"
        onAdd={add}
        onRemove={(place) => change({ awards: withoutAt(awards, place) })}
      />
    </section>
  );
}

function Fields(props: Drafting & { award: HouseAward; place: number }) {
  const { rules, change, outline, problems, award, place } = props;
  const fault = (part: string) => faultAt(problems, `awards[${place + 1}].${part}`);
  const set = (to: Partial<HouseAward>) =>
    change({ awards: withAt(rules.awards, place, { ...award, ...to }) });
  const on = award.on.map(spelled);
  const bases = outline?.happenings ?? [];
  const earners = bases.filter(({ name }) => on.includes(spelled(name)));
  const common = earners[0]?.numbers.filter((x) => earners.every((y) => y.numbers.includes(x)));
  // Whatever it names stays on offer though it no longer fits, so that it can be taken away.
  const numbers = (...named: string[]) => distinct([...(common ?? []), ...named].map(spelled));
  const happenings = distinct([...bases.map(({ name }) => spelled(name)), ...on]).map((name) => ({
    value: name,
    label: bases.find((each) => isSame(each.name, name))?.title ?? name,
  }));
  const hasShip = earners.every((each) => each.ship);
  const to = spelled(award.to).replace(/^player$/, "");
  const once = spelled(award.once);
  return (
    <>
      <div class="rules-pair rules-cited">
        <Text
          label="What it is for"
          placeholder="First blood"
          fault={fault("title")}
          value={award.title}
          onChange={(title) => set({ title })}
        />
        <Text
          label="Rule"
          fault={fault("rule")}
          value={award.rule}
          onChange={(rule) => set({ rule })}
        />
      </div>
      <div class="field rules-earners">
        <Chips
          label="Earned by"
          options={happenings}
          chosen={on}
          onToggle={(name) => set({ on: toggled(on, name) })}
        />
        {fault("on") && <small class="fault">{fault("on")}</small>}
      </div>
      <div class="rules-pair">
        <Text
          label="Points"
          fault={fault("points")}
          value={award.points}
          onChange={(points) => set({ points })}
        />
        <Select
          label="Paid"
          options={[
            { value: "", label: "Flat" },
            ...numbers(award.per).map((each) => ({ value: each, label: `× ${numberTold(each)}` })),
          ]}
          fault={fault("per")}
          value={spelled(award.per)}
          onChange={(per) => set({ per })}
        />
      </div>
      <Select
        label="It goes to"
        options={PAYEES.filter(({ value }) => hasShip || !value || value === to)}
        fault={fault("to")}
        value={to}
        onChange={(payee) => set({ to: payee })}
      />
      <Select
        label="How often"
        options={SCOPES.filter(({ value }) => hasShip || value !== "ship" || value === once)}
        fault={fault("once")}
        value={once}
        onChange={(scope) => set({ once: scope })}
      />
      <Thresholds
        numbers={numbers(...Object.keys(award.atLeast))}
        {...{ award, set }}
        fault={fault("at_least")}
      />
    </>
  );
}

interface ThresholdsProps {
  numbers: string[];
  award: HouseAward;
  set: (to: Partial<HouseAward>) => void;
  fault?: string;
}

function Thresholds({ numbers, award, set, fault }: ThresholdsProps) {
  if (!numbers.length) return null;
  return (
    <fieldset>
      <legend>Only with at least</legend>
      <div class="rules-least">
        {numbers.map((name) => (
          <Figure
            key={name}
            label={capital(numberTold(name))}
            value={lookUp(award.atLeast, name)}
            onChange={(least) => set({ atLeast: withEntry(award.atLeast, name, least) })}
          />
        ))}
      </div>
      {fault && <small class="fault">{fault}</small>}
    </fieldset>
  );
}
