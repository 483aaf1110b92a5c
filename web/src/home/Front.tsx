import { useState } from "preact/hooks";
import type { ScenarioInfo } from "#pb/league_service";
import { PastAlarms } from "../alerts/Alarms";
import { gameLink } from "../game/links";
import { LeagueList } from "../league/LeagueList";
import { Inbox } from "../post/Inbox";
import { go, link } from "../route";
import { Act, Text } from "../ui/controls";
import { Loading, Refused } from "../ui/notices";
import { openTable, playAgainstBots } from "./founding";
import { GameLists } from "./GameLists";
import { useName, useScenarios } from "./hooks";
import { CodeForm } from "./Join";
import { OperatorOnly } from "./OperatorOnly";

export function Front() {
  const { value: scenarios, refusal } = useScenarios();
  const [name, setName] = useName();
  if (!scenarios) {
    return <main class="page">{refusal ? <Refused refusal={refusal} /> : <Loading />}</main>;
  }
  return (
    <main class="page">
      <h1>Starship battles, with every point accounted for</h1>
      <Inbox />
      <OperatorOnly deed="Starting a game" folded>
        <div class="home-name">
          <Text label="Your name" placeholder="Captain" value={name} onChange={setName} />
        </div>
        <div class="home-scenarios">
          {scenarios.map((each) => (
            <Scenario key={each.name} scenario={each} name={name.trim() || "Captain"} />
          ))}
        </div>
      </OperatorOnly>
      <LeagueList />
      <GameLists>
        <section class="card">
          <h2>Been invited?</h2>
          <CodeForm />
          <small>A recovery link or code works here too.</small>
        </section>
      </GameLists>
      <PastAlarms />
    </main>
  );
}

function Scenario({ scenario, name }: { scenario: ScenarioInfo; name: string }) {
  const [isDealing, setDealing] = useState(false);
  async function play() {
    setDealing(true);
    go(gameLink(await playAgainstBots(scenario, name).finally(() => setDealing(false))));
  }
  return (
    <section class="card" aria-label={scenario.title}>
      <h2>{scenario.title}</h2>
      <p class="muted">{scenario.description}</p>
      <div class="home-ways">
        {scenario.refereed && (
          <Act kind="primary" act={play}>
            {isDealing ? "Setting up…" : "Play against bots"}
          </Act>
        )}
        {scenario.table && (
          <Act act={async () => go(gameLink(await openTable(scenario, name)))}>
            Keep score at a table
          </Act>
        )}
      </div>
      <a class="button quiet" href={link(["new"], { change: scenario.name })}>
        Set your own rules
      </a>
    </section>
  );
}
