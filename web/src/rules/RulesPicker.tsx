import "./rules.css";
import { useRef, useState } from "preact/hooks";
import type { ReadRulesResponse, ScenarioInfo } from "#pb/league_service";
import { Refusal } from "../api/refusal";
import { count } from "../game/words";
import { FilePicker, type Picked } from "../hosting/FilePicker";
import { Button, Chips, Select } from "../ui/controls";
import { Notice, Refused } from "../ui/notices";
import { hasDraft } from "./editor/draft";
import { Editor } from "./editor/Editor";
import { RulesFile, saveRules } from "./RulesFile";
import { shelf, shelve, unshelve } from "./shelf";
import { readFile, type Source, useSources } from "./sources";

interface RulesPickerProps {
  /** Without any file. Only rules that extend one of these are listed. */
  scenarios: ScenarioInfo[];
  /** Those to offer by themselves, if not all. */
  offered?: ScenarioInfo[];
  /** A scenario, as it comes or under a file. */
  value: ScenarioInfo;
  onChange: (scenario: ScenarioInfo) => void;
  opensEditor?: boolean;
}

interface Loaded {
  name: string;
  answer: ReadRulesResponse;
}

/** A scenario and its house rules: chosen, loaded from a file, or written in a form. */
export function RulesPicker(props: RulesPickerProps) {
  const { scenarios, offered = scenarios, value } = props;
  const [isEditing, setEditing] = useState(!!props.opensEditor);
  const [loaded, setLoaded] = useState<Loaded>();
  const [refusal, setRefusal] = useState<Refusal>();
  const turns = useRef(Promise.resolve());
  const called = (name: string) => scenarios.find((each) => each.name === name);
  const base = called(value.name);
  const sources = useSources().filter((each) => called(each.scenario));
  const source = sources.find((each) => each.isSourceOf(value));

  function choose(scenario: ScenarioInfo | undefined) {
    setLoaded(undefined);
    if (scenario) props.onChange(scenario);
  }
  async function load({ name, bytes }: Picked) {
    const answer = await readFile(bytes);
    if (answer.scenario) shelve(answer.scenario);
    choose(answer.scenario);
    setLoaded({ name, answer });
  }
  // A second choice is no double tap, so it waits its turn and is never dropped.
  function inTurn(work: () => Promise<void>) {
    turns.current = turns.current.then(work).then(
      () => setRefusal(undefined),
      (error) => setRefusal(Refusal.from(error)),
    );
  }
  const take = (from?: Source) => inTurn(async () => choose(from ? await from.fetch() : base));
  const unlisted = value.rules && !source ? [{ value: null, label: value.title }] : [];
  return (
    <>
      {offered.length > 1 && (
        <Chips
          label="Scenario"
          options={offered.map((each) => ({ value: each.name, label: each.title }))}
          chosen={value.name}
          onToggle={(name) => choose(called(name))}
        />
      )}
      <Select<Source | undefined | null>
        label="House rules"
        hint={value.description}
        options={[
          { value: undefined, label: "None" },
          ...unlisted,
          ...sources.map((each) => ({ value: each, label: each.label })),
        ]}
        value={value.rules ? (source ?? null) : undefined}
        onChange={(from) => from === null || take(from)}
      />
      <div class="row rules-ways">
        {base && <Button onClick={() => setEditing(true)}>Change the rules</Button>}
        <FilePicker label="Load a rules file" onPick={(file) => inTurn(() => load(file))} />
      </div>
      <Refused refusal={refusal} />
      {loaded && <Verdict {...loaded} />}
      {!isEditing && hasDraft(value) && (
        <Notice tone="warning">
          Your changes are not in use yet. <b>Change the rules</b> has them.
        </Notice>
      )}
      {value.rules && (
        <div>
          <RulesFile text={value.rules} />
          <div class="row rules-ways">
            <Button onClick={() => saveRules(value.title, value.rules)}>Save the file</Button>
            {shelf.value.some(({ id }) => id === value.rulesId) && (
              <Button kind="quiet" onClick={() => unshelve(value.rulesId)}>
                Take it off my list
              </Button>
            )}
          </div>
        </div>
      )}
      {isEditing && base && (
        <Editor
          base={base}
          start={value}
          onClose={() => setEditing(false)}
          onDone={(made) => {
            if (made.rulesId !== value.rulesId) shelve(made, value);
            choose(made);
            setEditing(false);
          }}
        />
      )}
    </>
  );
}

function Verdict({ name, answer: { problems, notices } }: Loaded) {
  if (!problems.length) {
    return (
      <Notice tone={notices.length ? "warning" : "good"}>
        <bdi>{name}</bdi> is loaded. {notices.join(" ")}
      </Notice>
    );
  }
  return (
    <Notice tone="bad">
      <bdi>{name}</bdi> has {count(problems.length, "problem")}, so it was not loaded.
      <ul class="rules-problems">
        {problems.map((problem) => (
          <li key={problem}>
            <b>
              {[problem.row && `Line ${problem.row}`, problem.field].filter(Boolean).join(", ")}
            </b>{" "}
            {problem.message}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
