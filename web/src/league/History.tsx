import { useState } from "preact/hooks";
import type { Verification } from "#pb/audit_service";
import { competitions } from "../api/clients";
import { insist } from "../api/insist";
import { proofOf, ServersWord } from "../disputes/Audit";
import { download } from "../disputes/download";
import { gathered } from "../disputes/exporting";
import { usePages } from "../home/hooks";
import { stampTold } from "../log/times";
import { Act, Button } from "../ui/controls";
import { Loading, Refused } from "../ui/notices";
import { useLeague } from "./league";

const PAGE_SIZE = 50;

export function History() {
  const league = useLeague();
  const { items, refusal, more } = usePages(
    async (pageToken, options) => {
      const asked = { ...league.access, newestFirst: true, pageToken, pageSize: PAGE_SIZE };
      const page = await competitions.listLeagueEvents(asked, options);
      return { items: page.entries, nextPageToken: page.nextPageToken };
    },
    [league.about.signedHead?.head?.hash],
  );
  return (
    <div class="page league-page">
      <Audit />
      <section class="card" aria-label="History">
        <h2>History</h2>
        <p class="muted">A correction to a game is in that game's own history.</p>
        {!items && (refusal ? <Refused refusal={refusal} /> : <Loading />)}
        <ol class="league-list">
          {items?.map(({ number, text, sender, time }) => (
            <li key={number}>
              <div class="league-lines">
                <span>{text}</span>
                <small>
                  <bdi>{sender?.name ?? "The server"}</bdi> · {stampTold(time)}
                </small>
              </div>
              <small class="number">{number}</small>
            </li>
          ))}
        </ol>
        {more && <Act act={more}>Show earlier changes</Act>}
      </section>
    </div>
  );
}

function Audit() {
  const { id, access, about } = useLeague();
  const { signedHead } = about;
  const [found, setFound] = useState<Verification>();
  async function ask() {
    setFound(undefined);
    setFound((await insist((options) => competitions.verifyLeague(access, options))).verification);
  }
  async function save() {
    const file = await gathered((options) => competitions.exportLeague(access, options));
    download(`${id}.starledger`, [file]);
  }
  return (
    <section class="card" aria-label="Audit">
      <h2>Audit</h2>
      <p class="muted">
        Every change is a link in a chain that the server signs. Whoever keeps its head can tell if
        that is ever rewritten, with <code>starledger verify</code>.
      </p>
      <div class="row">
        <Act act={ask}>Ask the server to check it</Act>
        <Act act={save}>Download the record</Act>
        {signedHead && (
          <Button onClick={() => download(`${id}.head.json`, [proofOf(signedHead)])}>
            Download the head
          </Button>
        )}
      </div>
      {found && <ServersWord {...{ found }} />}
    </section>
  );
}
