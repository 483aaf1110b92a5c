import { useState } from "preact/hooks";
import { Arbiter } from "#pb/disputes";
import type { ScenarioInfo } from "#pb/league_service";
import { useQuery } from "../api/hooks";
import { gameLink } from "../game/links";
import { PacingChoices, setupOf, USUAL_PACE } from "../post/PacingChoices";
import { go, route } from "../route";
import { RulesPicker } from "../rules/RulesPicker";
import { rulingsOffered } from "../rules/readings";
import { rulesOfGame } from "../rules/sources";
import { Check, Chips, Stepper, Text } from "../ui/controls";
import { Form } from "../ui/Form";
import { Loading, Refused } from "../ui/notices";
import { hostGame, tonight } from "./founding";
import { useName, useScenarios } from "./hooks";
import { OperatorOnly } from "./OperatorOnly";
import { RulingChoices } from "./RulingChoices";

const USUAL_TURNS = 12;

const WAYS = [
  { value: "refereed", label: "On screen, refereed" },
  { value: "table", label: "At a table, on paper" },
] as const;

const ARBITERS = [
  { value: Arbiter.HOST, label: "The host or a referee" },
  { value: Arbiter.VOTE, label: "A vote of the players" },
];

export function NewGame() {
  const { query } = route.value;
  const { value: scenarios, refusal } = useScenarios();
  const like = query.get("like");
  const earlier = useQuery(like ? () => rulesOfGame(like) : undefined, [like]);
  const named = scenarios?.find((each) => each.name === query.get("change"));
  const first = like ? earlier.value : (named ?? scenarios?.[0]);
  const fault = refusal ?? earlier.refusal;
  return (
    <main class="page narrow">
      <h1>New game</h1>
      <OperatorOnly deed="Starting a game">
        <Refused refusal={fault} />
        {scenarios && first ? (
          <SetupForm key={first} {...{ scenarios, first }} opensEditor={!!named} />
        ) : (
          !fault && <Loading />
        )}
      </OperatorOnly>
    </main>
  );
}

interface SetupFormProps {
  scenarios: ScenarioInfo[];
  first: ScenarioInfo;
  opensEditor: boolean;
}

function SetupForm({ scenarios, first, opensEditor }: SetupFormProps) {
  const [scenario, setScenario] = useState(first);
  const [way, setWay] = useState<"refereed" | "table">("refereed");
  const [title, setTitle] = useState(tonight);
  const [name, setName] = useName();
  const [playing, setPlaying] = useState(true);
  const [isPrivate, setPrivate] = useState(false);
  const [arbiter, setArbiter] = useState(Arbiter.HOST);
  const [turnLimit, setTurnLimit] = useState(first.turnLimit);
  const [chosen, setChosen] = useState<Record<string, string>>({});
  const [pace, setPace] = useState(USUAL_PACE);
  const refereed = scenario.refereed && (way === "refereed" || !scenario.table);
  const offered = rulingsOffered(scenario, refereed);

  function choose(next: ScenarioInfo) {
    setScenario(next);
    if (next.name !== scenario.name) setTurnLimit(next.turnLimit);
    // Rules that are written for a table are most likely wanted at one.
    if (next.table && !scenarios.find((each) => each.name === next.name)?.table) setWay("table");
    setChosen({});
  }

  async function host() {
    const applies = ([ruling, value]: string[]) =>
      value?.trim() && offered.some((each) => each.name === ruling);
    const setup = {
      title,
      scenario: scenario.name,
      rules: scenario.rules,
      refereed,
      host: name,
      private: isPrivate,
      arbiter,
      turnLimit: refereed ? turnLimit : 0,
      rulings: Object.fromEntries(Object.entries(chosen).filter(applies)),
      ...(refereed ? setupOf(pace, scenario) : {}),
    };
    go(gameLink(await hostGame(setup, { playing }), refereed ? "battle" : "table"));
  }

  return (
    <Form submit="Create the game" act={host}>
      <section class="card">
        <RulesPicker {...{ scenarios, opensEditor }} value={scenario} onChange={choose} />
      </section>
      <section class="card">
        {scenario.table && scenario.refereed && (
          <Chips label="How will you play?" options={WAYS} chosen={way} onToggle={setWay} />
        )}
        <small>
          {refereed
            ? "Starledger runs the map, keeps the secrets and rolls the dice."
            : "You play with your own map and ship sheets, and Starledger keeps the score."}
        </small>
        <div class="columns home-pair">
          <Text label="Title" required value={title} onChange={setTitle} />
          <Text label="Your name" required value={name} onChange={setName} />
        </div>
        <div>
          <Check label="I am playing too" value={playing} onChange={setPlaying} />
          <Check
            label="Private"
            hint="Only people with an invitation see it. It earns no player records."
            value={isPrivate}
            onChange={setPrivate}
          />
        </div>
        <Chips
          label="Who decides disputes?"
          options={ARBITERS}
          chosen={arbiter}
          onToggle={setArbiter}
        />
      </section>
      {refereed && <PacingChoices {...{ scenario, pace }} onChange={setPace} />}
      <section class="card">
        <h2>Rulings</h2>
        {refereed && <FastPlay {...{ scenario, chosen }} onChange={setChosen} />}
        {refereed && <TurnLimit {...{ scenario }} turns={turnLimit} onChange={setTurnLimit} />}
        <RulingChoices key={scenario} rulings={offered} chosen={chosen} onChange={setChosen} />
      </section>
    </Form>
  );
}

interface FastPlayProps {
  scenario: ScenarioInfo;
  chosen: Record<string, string>;
  onChange: (chosen: Record<string, string>) => void;
}

function FastPlay({ scenario: { fastPlay }, chosen, onChange }: FastPlayProps) {
  const shortCuts = Object.entries(fastPlay);
  if (!shortCuts.length) return null;
  const without = Object.entries(chosen).filter(([name]) => !(name in fastPlay));
  return (
    <Check
      label="Fast play"
      hint="Shorter turns and simpler rules. Good for a first game."
      value={shortCuts.every(([name, value]) => chosen[name] === value)}
      onChange={(on) => onChange(Object.fromEntries(on ? [...without, ...shortCuts] : without))}
    />
  );
}

interface TurnLimitProps {
  scenario: ScenarioInfo;
  turns: number;
  onChange: (turns: number) => void;
}

function TurnLimit({ scenario, turns, onChange }: TurnLimitProps) {
  return (
    <>
      {!scenario.turnLimit && (
        <Check
          label="Limit the turns"
          hint="A game of bots alone needs a limit."
          value={turns > 0}
          onChange={(on) => onChange(on ? USUAL_TURNS : 0)}
        />
      )}
      {turns > 0 && (
        <div class="home-name">
          <Stepper label="Last turn" min={1} value={turns} onChange={onChange} />
        </div>
      )}
    </>
  );
}
