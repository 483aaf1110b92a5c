import { useLeague } from "../league";
import { Links, Organisers } from "./Access";
import { Members } from "./Members";
import { SchemeForm } from "./Scheme";
import { Item, Rename, TextForm, Tool } from "./Tool";

/** All that an organiser can change, apart from the games. */
export function Organise() {
  return (
    <div class="page">
      <div class="columns hosting-columns">
        <div class="stack">
          <Links />
          <Members />
        </div>
        <div class="stack">
          <Seasons />
          <Terms />
          <Organisers />
        </div>
      </div>
    </div>
  );
}

function Seasons() {
  const { seasons } = useLeague().about;
  return (
    <section class="card" aria-label="Seasons">
      <h2>Seasons</h2>
      <p class="muted">Each has a table of its own. New games go in the latest.</p>
      <ul class="league-list">
        {seasons.map((season) => (
          <Item key={season.id} name={season.name} note={season.scheme && "Has its own scheme"}>
            <Rename
              name={season.name}
              change={(to) => ({ case: "renameSeason", value: { name: season.name, to } })}
            />
            <Tool deed="Scheme" title={`League points in ${season.name}`}>
              {(close) => <SchemeForm season={season} onDone={close} />}
            </Tool>
          </Item>
        ))}
      </ul>
      <TextForm
        inline
        submit="Start"
        label="New season"
        change={(value) => ({ case: "startSeason", value })}
      />
    </section>
  );
}

function Terms() {
  const { league, schemeText } = useLeague().about;
  const name = league?.name ?? "";
  return (
    <section class="card" aria-label="The league">
      <h2>The league</h2>
      <ul class="league-list">
        <Item name={name}>
          <Rename name={name} change={(value) => ({ case: "rename", value })} />
        </Item>
        <Item name="League points" note={schemeText}>
          <Tool deed="Change" title="League points">
            {(close) => <SchemeForm onDone={close} />}
          </Tool>
        </Item>
      </ul>
    </section>
  );
}
