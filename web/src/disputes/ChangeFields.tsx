import type { Fact } from "#pb/facts";
import type { FactView } from "#pb/views";
import { audit } from "../api/clients";
import { useAction } from "../api/hooks";
import { insist } from "../api/insist";
import { Player } from "../game/players";
import { type State, useSession } from "../game/session";
import { OtherRules } from "../rules/OtherRules";
import { inForce, meaningOf, openRulings, rulingNamed } from "../rules/readings";
import { FactFields } from "../score/facts/FactFields";
import { formOf, newFact } from "../score/facts/happenings";
import { Figure, Pick } from "../score/facts/inputs";
import type { Roster } from "../score/facts/question";
import { Button, Chips, Select, Text } from "../ui/controls";
import { Refused } from "../ui/notices";
import type { Change, PLAYER_CHANGES } from "./changes";
import { FactList } from "./FactList";

interface Editing<C = Change> {
  change: C;
  onChange: (change: Change) => void;
  roster: Roster;
}

type Of<K extends Change["case"]> = Editing<Extract<Change, { case: K }>>;

export function ChangeFields({ change, ...rest }: Editing) {
  switch (change.case) {
    case "correct":
    case "strike":
      return <OldFact change={change} {...rest} />;
    case "add":
      return <NewFact change={change} {...rest} />;
    case "ruling":
      return <Ruling change={change} {...rest} />;
    case "rules":
      return <OtherRules value={change.to} onChange={(to) => rest.onChange({ ...change, to })} />;
    case "adjust":
      return <Adjustment change={change} {...rest} />;
    default:
      return <PlayerChange change={change} {...rest} />;
  }
}

export function changeTo(was: FactView | undefined, kind: "correct" | "strike"): Change {
  return kind === "strike" ? { case: kind, was } : { case: kind, was, fact: was?.fact };
}

function OldFact({ change, onChange, roster }: Of<"correct" | "strike">) {
  const gameId = useSession().id;
  const reading = useAction(async (id: number) => {
    const { fact } = await insist((options) => audit.getFact({ gameId, id }, options));
    onChange(changeTo(fact, change.case));
  });
  if (!change.was) {
    return (
      <>
        <FactList onPick={reading.run} />
        <Refused refusal={reading.refusal} />
      </>
    );
  }
  return (
    <>
      <div class="dispute-old">
        <p>
          {change.case === "strike" ? <s>{change.was.text}</s> : change.was.text}
          {change.case === "correct" && change.was.struck && (
            <small> It is struck out, and this restores it.</small>
          )}
        </p>
        <Button
          kind="quiet"
          label="Choose another fact"
          onClick={() => onChange({ case: change.case })}
        >
          Another
        </Button>
      </div>
      {change.case === "correct" && change.fact && (
        <Placed fact={change.fact} {...{ change, onChange, roster }} />
      )}
    </>
  );
}

function NewFact({ change, onChange, roster }: Of<"add">) {
  const { game, scenario } = useSession().state;
  const forms = scenario.forms.filter((form) => form.name !== "adjust");
  const options = forms.map((form) => ({ value: form, label: form.title }));
  const at = change.fact?.at ?? game.clock;
  return (
    <>
      <Select
        label="What happened"
        options={[{ value: undefined, label: "Choose…" }, ...options]}
        value={change.fact && formOf(change.fact, scenario)}
        onChange={(form) => onChange({ case: "add", fact: form && { ...newFact(form), at } })}
      />
      {change.fact && <Placed fact={change.fact} {...{ change, onChange, roster }} />}
    </>
  );
}

function Placed({ fact, change, onChange, roster }: Of<"correct" | "add"> & { fact: Fact }) {
  return (
    <FactFields fact={fact} roster={roster} onChange={(to) => onChange({ ...change, fact: to })}>
      <Figure
        label="Just before fact number"
        hint="Only if its place among the facts of that time matters."
        value={change.before}
        onChange={(before) => onChange({ ...change, before })}
      />
    </FactFields>
  );
}

function Ruling({ change, onChange }: Of<"ruling">) {
  const { state } = useSession();
  const ruling = rulingNamed(state, change.name ?? "");
  if (!ruling) {
    return (
      <ul class="dispute-choices" aria-label="Rulings">
        {openRulings(state).map(({ name, question }) => (
          <li key={name}>
            <button type="button" onClick={() => onChange(changeOfRuling(state, name))}>
              {question}
            </button>
          </li>
        ))}
      </ul>
    );
  }
  const now = inForce(state, ruling);
  const others = ruling.options.filter((each) => each.value !== now);
  const set = (value: string) => onChange({ ...change, value });
  return ruling.amount ? (
    <Text
      label={ruling.question}
      hint={`Now ${meaningOf(ruling, now)}.`}
      inputMode={ruling.amount.least < 0 ? undefined : "decimal"}
      value={change.value ?? ""}
      onChange={set}
    />
  ) : (
    <Chips
      label={ruling.question}
      options={others.map(({ value, meaning }) => ({ value, label: meaning }))}
      chosen={change.value}
      onToggle={set}
    />
  );
}

/** To the reading that is asked for, or else to the first that is not in force. */
export function changeOfRuling(state: State, name: string, asked?: string | null): Change {
  const ruling = rulingNamed(state, name);
  const others = ruling?.options.filter((each) => each.value !== inForce(state, ruling));
  const chosen = others?.find((each) => each.value === asked) ?? others?.[0];
  return { case: "ruling", name, value: (ruling?.amount && asked) || chosen?.value };
}

function Adjustment({ change, onChange, roster }: Of<"adjust">) {
  const { player = "", points = "", reason = "" } = change;
  return (
    <>
      <Pick
        label="Player"
        names={roster.players}
        value={player}
        onChange={(to) => onChange({ ...change, player: to })}
        shown={(name) => <Player name={name} />}
        none="Nobody has joined yet."
      />
      <Text
        label="Points"
        hint="Such as 5, or -2.5."
        value={points}
        onChange={(to) => onChange({ ...change, points: to })}
      />
      <Text
        label="What for"
        value={reason}
        onChange={(to) => onChange({ ...change, reason: to })}
      />
    </>
  );
}

function PlayerChange({ change, onChange, roster }: Of<(typeof PLAYER_CHANGES)[number]>) {
  const { player = "", to = "" } = change;
  const shown = (name: string) => <Player name={name} />;
  return (
    <>
      <Pick
        label="Player"
        names={roster.players}
        value={player}
        onChange={(name) => onChange({ ...change, player: name })}
        shown={shown}
        none="Nobody has joined yet."
      />
      {change.case === "rename" && (
        <Text
          label="Right name"
          value={to}
          onChange={(name) => onChange({ ...change, to: name })}
        />
      )}
      {change.case === "merge" && (
        <Pick
          label="Is really"
          names={roster.players.filter((name) => name !== player)}
          value={to}
          onChange={(name) => onChange({ ...change, to: name })}
          shown={shown}
          none="There is no other player."
        />
      )}
    </>
  );
}
