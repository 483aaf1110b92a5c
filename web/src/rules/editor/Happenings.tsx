import { create, equals } from "@bufbuild/protobuf";
import { useRef } from "preact/hooks";
import { type HouseAward, type HouseHappening, HouseHappeningSchema } from "#pb/house_rules";
import { withAt, withoutAt } from "../../lists";
import { Chips, Select, Text } from "../../ui/controls";
import { type Drafting, faultAt, isSame, spelled } from "./draft";
import { Fold, Items, Names } from "./parts";

const SHIPS = [
  { value: undefined, label: "If needed" },
  { value: true, label: "Always" },
  { value: false, label: "Never" },
];

export function isBlank(happening: HouseHappening): boolean {
  return equals(HouseHappeningSchema, happening, create(HouseHappeningSchema));
}

/** The awards, with one happening's name replaced by these. */
function earnedBy(awards: HouseAward[], old: string, ...names: string[]): HouseAward[] {
  return awards.map((award) => ({
    ...award,
    on: award.on.flatMap((name) => (isSame(name, old) ? names : name)),
  }));
}

function isUnique(name: string, place: number, { rules, base }: Drafting): boolean {
  const others = [...base.forms, ...withoutAt(rules.happenings, place)];
  return !!name.trim() && !others.some((each) => isSame(each.name, name));
}

export function Happenings(drafting: Drafting) {
  const { rules, change, problems } = drafting;
  const { happenings, awards } = rules;
  function remove(place: number) {
    const name = happenings[place]?.name ?? "";
    change({
      happenings: withoutAt(happenings, place),
      awards: isUnique(name, place, drafting) ? earnedBy(awards, name) : awards,
    });
  }
  return (
    <section class="stack rules-part" aria-label="Happenings">
      <h3>Happenings</h3>
      <small>What players can report. An award says what each is worth.</small>
      <Items
        noun="Happening"
        items={happenings}
        titleOf={({ title, name }) => title || name || "A new happening"}
        isFaulty={({ name }) => faultAt(problems, `happenings.${name}`)}
        fields={(happening, place) => <Fields {...drafting} {...{ happening, place }} />}
        adding="Add a happening"
        onAdd={() => change({ happenings: [...happenings, create(HouseHappeningSchema)] })}
        onRemove={remove}
      />
      <Usual {...drafting} />
    </section>
  );
}

function Fields(props: Drafting & { happening: HouseHappening; place: number }) {
  const { rules, change, problems, happening, place } = props;
  const key = `happenings.${happening.name}`;
  const fault = (part: string) => faultAt(problems, `${key}.${part}`);
  const set = (to: Partial<HouseHappening>, awards = rules.awards) => {
    const happenings = withAt(rules.happenings, place, { ...happening, ...to });
    change({ happenings, awards });
  };
  // Its awards follow it, but not through a name that is another's while this one is half typed.
  const known = useRef(happening.name);
  function rename(name: string) {
    if (!isUnique(name, place, props)) return set({ name });
    set({ name }, earnedBy(rules.awards, known.current, spelled(name)));
    known.current = name;
  }
  const blanks = ["player", "ship", ...happening.numbers].map((each) => `{${each}}`).join(", ");
  return (
    <>
      <Text
        label="Name"
        hint="Such as deliver."
        fault={problems.find(({ field }) => field === key)?.message}
        value={happening.name}
        onChange={rename}
      />
      <Names
        label="Its numbers"
        hint="What is counted, if anything, such as crates. Put commas between several."
        fault={fault("numbers")}
        names={happening.numbers}
        onChange={(numbers) => set({ numbers })}
      />
      <Text
        label="Its line in the log"
        hint={`Optional. It can have ${blanks}.`}
        placeholder="{player} delivers {crates} crates"
        fault={fault("says")}
        value={happening.says}
        onChange={(says) => set({ says })}
      />
      <div class="rules-pair">
        <Text
          label="On its button"
          placeholder={happening.name}
          fault={fault("title")}
          value={happening.title}
          onChange={(title) => set({ title })}
        />
        <Select
          label="It names a ship"
          options={SHIPS}
          fault={fault("ship")}
          value={happening.ship}
          onChange={(ship) => set({ ship })}
        />
      </div>
    </>
  );
}

function Usual({ rules: { without }, change, base, outline }: Drafting) {
  const forms = base.forms.filter((form) => outline?.dispensable.includes(form.name));
  if (!forms.length) return null;
  const isKept = (name: string) => !without.some((each) => isSame(each, name));
  const toggle = (name: string) =>
    change({
      without: isKept(name)
        ? [...without, spelled(name)]
        : without.filter((each) => !isSame(each, name)),
    });
  return (
    <Fold title="The usual happenings">
      <Chips
        label="Those that your game has. With no launches, it has no ships."
        options={forms.map((form) => ({ value: form.name, label: form.title }))}
        chosen={forms.map((form) => form.name).filter(isKept)}
        onToggle={toggle}
      />
    </Fold>
  );
}
