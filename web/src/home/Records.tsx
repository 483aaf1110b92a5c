import { league } from "../api/clients";
import { go, link, route } from "../route";
import { Act, Chips } from "../ui/controls";
import { Empty, Loading, Refused } from "../ui/notices";
import { usePages, useScenarios } from "./hooks";

export function Records() {
  const { value: scenarios = [], refusal } = useScenarios();
  const asked = route.value.query.get("scenario");
  const shown = scenarios.find((each) => each.name === asked) ?? scenarios[0];
  return (
    <main class="page narrow">
      <h1>Player records</h1>
      <Refused refusal={refusal} />
      <Chips
        label="Scenario"
        options={scenarios.map((each) => ({ value: each.name, label: each.title }))}
        chosen={shown?.name}
        onToggle={(scenario) => go(link(["records"], { scenario }), { replace: true })}
      />
      {shown && <RecordTable key={shown.name} scenario={shown.name} />}
      <small>Public games count once they are final. Forks and bots do not.</small>
    </main>
  );
}

function RecordTable({ scenario }: { scenario: string }) {
  const { items, refusal, more } = usePages(async (pageToken, options) => {
    const page = await league.listPlayerRecords({ scenario, pageToken }, options);
    return { items: page.records, nextPageToken: page.nextPageToken };
  });
  if (!items) return refusal ? <Refused refusal={refusal} /> : <Loading />;
  if (!items.length) return <Empty>No records yet. Finish a game to set the first.</Empty>;
  return (
    <div class="card">
      <table class="home-records">
        <thead>
          <tr>
            <th scope="col">Player</th>
            {["Wins", "Games", "Points"].map((heading) => (
              <th key={heading} scope="col" class="number">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((record) => (
            <tr key={record.playerId}>
              <th scope="row">
                <bdi>{record.name}</bdi>
              </th>
              <td class="number">{record.wins}</td>
              <td class="number">{record.games}</td>
              <td class="number">{record.points}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more && <Act act={more}>Show more players</Act>}
    </div>
  );
}
