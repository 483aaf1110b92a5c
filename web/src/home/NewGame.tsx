import { useState } from "preact/hooks";
import { Arbiter } from "#pb/disputes";
import type { ScenarioInfo } from "#pb/league_service";
import { gameLink } from "../game/links";
import { rulingsOffered } from "../hosting/rulings";
import { PacingChoices, setupOf, USUAL_PACE } from "../post/PacingChoices";
import { go } from "../route";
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
  const { value: scenarios, refusal } = useScenarios();
  const [first] = scenarios ?? [];
  return (
    <main class="page narrow">
      <h1>New game</h1>
      <OperatorOnly deed="Starting a game">
        <Refused refusal={refusal} />
        {scenarios && first ? <SetupForm {...{ scenarios, first }} /> : !refusal && <Loading />}
      </OperatorOnly>
    </main>
  );
}

function SetupForm({ scenarios, first }: { scenarios: ScenarioInfo[]; first: ScenarioInfo }) {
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

  function choose(name: string) {
    const next = scenarios.find((each) => each.name === name) ?? first;
    setScenario(next);
    setTurnLimit(next.turnLimit);
    setChosen({});
  }

  async function host() {
    const applies = ([ruling]: string[]) => offered.some((each) => each.name === ruling);
    const setup = {
      title,
      scenario: scenario.name,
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
        <Chips
          label="Scenario"
          options={scenarios.map((each) => ({ value: each.name, label: each.title }))}
          chosen={scenario.name}
          onToggle={choose}
        />
        {scenario.table && scenario.refereed && (
          <Chips label="How will you play?" options={WAYS} chosen={way} onToggle={setWay} />
        )}
        <small>
          {refereed
            ? "Starledger runs the map, keeps the secrets and rolls the dice."
            : "You play with your own map and ship sheets, and Starledger keeps the score."}
        </small>
      </section>
      <section class="card">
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
        <h2>Rules</h2>
        {refereed && <FastPlay {...{ scenario, chosen }} onChange={setChosen} />}
        {refereed && <TurnLimit {...{ scenario }} turns={turnLimit} onChange={setTurnLimit} />}
        <RulingChoices rulings={offered} chosen={chosen} onChange={setChosen} />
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
