import { useState } from "preact/hooks";
import type { ScenarioInfo } from "#pb/league_service";
import { audit, games } from "../api/clients";
import { useQuery } from "../api/hooks";
import { insist } from "../api/insist";
import { gameLink } from "../game/links";
import { FilePicker, type Picked } from "../hosting/FilePicker";
import { ShipShelf } from "../hosting/muster/ShipShelf";
import { SheetCheck } from "../hosting/SheetCheck";
import { go } from "../route";
import { RulesPicker } from "../rules/RulesPicker";
import { Act, Check, Text } from "../ui/controls";
import { Loading, Notice, Refused } from "../ui/notices";
import { useName, useScenarios } from "./hooks";
import { OperatorOnly } from "./OperatorOnly";

export function Import() {
  const { value: scenarios = [] } = useScenarios();
  const first = scenarios.find((each) => each.sheet);
  return (
    <main class="page narrow">
      <h1>Import</h1>
      <OperatorOnly deed="Importing a game">
        <section class="card" aria-label="A score sheet">
          <h2>A score sheet</h2>
          {first ? <NewFromSheet {...{ scenarios, first }} /> : <Loading />}
        </section>
        <section class="card" aria-label="An exported game">
          <h2>An exported game</h2>
          <ExportedGame />
        </section>
      </OperatorOnly>
      <section class="card" aria-label="Your own ships">
        <h2>Your own ships</h2>
        <p class="muted">This browser keeps them, and offers them when you set up a battle.</p>
        <ShipShelf />
      </section>
    </main>
  );
}

function NewFromSheet({ scenarios, first }: { scenarios: ScenarioInfo[]; first: ScenarioInfo }) {
  const [file, setFile] = useState<Picked>();
  const [chosen, setChosen] = useState(first);
  const [title, setTitle] = useState("");
  const [isPrivate, setPrivate] = useState(false);
  const [host, setHost] = useName();
  const offered = scenarios.filter((each) => each.sheet);
  const { name: scenario, rules } = chosen;
  function pick(picked: Picked) {
    setFile(picked);
    setTitle(picked.name.replace(/\.\w+$/, ""));
  }
  async function found({ id, bytes }: Picked) {
    const setup = { title, scenario, rules, host, private: isPrivate };
    const asked = { requestId: id, setup, sheet: bytes };
    const { receipt } = await insist((options) => games.createGame(asked, options));
    go(gameLink(receipt?.head?.gameId ?? "", "standings"));
  }
  const setup = { title: "Trial", scenario, rules };
  return (
    <>
      <p class="muted">
        A spreadsheet with a row for each happening becomes a new game. To add one to a game, use
        that game's Table tab.
      </p>
      <RulesPicker {...{ scenarios, offered }} value={chosen} onChange={setChosen} />
      <FilePicker label="Choose a sheet" chosen={file} onPick={pick} />
      {file && (
        <SheetCheck
          key={`${file.id} ${scenario} ${chosen.rulesId}`}
          request={{ sheet: file.bytes, destination: { case: "setup", value: setup } }}
          tryOut={(options) =>
            games.createGame({ setup, sheet: file.bytes, validateOnly: true }, options)
          }
        >
          <div class="columns home-pair">
            <Text label="Title" value={title} onChange={setTitle} />
            <Text label="Your name" value={host} onChange={setHost} />
          </div>
          <Check label="Private" value={isPrivate} onChange={setPrivate} />
          <Act kind="primary" act={() => found(file)}>
            Make a game of it
          </Act>
        </SheetCheck>
      )}
    </>
  );
}

function ExportedGame() {
  const [file, setFile] = useState<Picked>();
  const trial = useQuery(
    file && ((options) => audit.importGame({ file: file.bytes, validateOnly: true }, options)),
    [file],
  );
  async function store({ id, bytes }: Picked) {
    const asked = { requestId: id, file: bytes };
    const { head } = await insist((options) => audit.importGame(asked, options));
    go(gameLink(head?.gameId ?? ""));
  }
  return (
    <>
      <p class="muted">
        A game from any Starledger server. It is verified, and you become its host.
      </p>
      <FilePicker label="Choose an export" chosen={file} onPick={setFile} />
      {file && !trial.isCurrent && <Loading />}
      {trial.isCurrent && <Refused refusal={trial.refusal} />}
      {file && trial.isCurrent && trial.value && (
        <>
          <Notice tone={trial.value.readOnly ? "warning" : "good"}>
            The record is sound.
            {trial.value.readOnly && " It lacks secrets, so it can be replayed but not played on."}
          </Notice>
          <Act kind="primary" act={() => store(file)}>
            Import the game
          </Act>
        </>
      )}
    </>
  );
}
