import "./hosting.css";
import { useState } from "preact/hooks";
import { Role } from "#pb/access";
import { PastAlarms } from "../alerts/Alarms";
import { games } from "../api/clients";
import { insist } from "../api/insist";
import { isOfficial, isPlayable } from "../game/rights";
import { useSession } from "../game/session";
import { count, isOver } from "../game/words";
import { GameInLeagues } from "../league/GameInLeagues";
import { Agents } from "../post/Agents";
import { PaceCard } from "../post/Deadlines";
import { Act } from "../ui/controls";
import { Notice } from "../ui/notices";
import { Ending, Reopening } from "./Ending";
import { FilePicker, type Picked } from "./FilePicker";
import { Fork } from "./Fork";
import { Invite } from "./Invite";
import { OpenInvitations, People } from "./People";
import { RecoveryCard } from "./Recovery";
import { SheetCheck } from "./SheetCheck";
import { Terms } from "./Terms";

/** Who is in the game, on what terms, and how it ends. */
export function Table() {
  const session = useSession();
  const { game, board, scenario } = session.state;
  const isHost = session.holds(Role.HOST);
  const takesSheets = scenario.sheet && isPlayable(session) && !board && !isOver(game.stage);
  return (
    <div class="page">
      <div class="columns hosting-columns">
        <div class="stack">
          {isHost && <Invite />}
          <People />
          <Agents />
          {isHost && <OpenInvitations />}
        </div>
        <div class="stack">
          <PastAlarms gameId={session.id} />
          <RecoveryCard />
          <Terms />
          <PaceCard />
          {isOfficial(session) && takesSheets && <AddSheet />}
          <Ending />
          <Reopening />
          <GameInLeagues />
          <Fork />
        </div>
      </div>
    </div>
  );
}

function AddSheet() {
  const gameId = useSession().id;
  const [file, setFile] = useState<Picked>();
  const [added, setAdded] = useState(0);
  async function add({ id, bytes }: Picked) {
    const asked = { gameId, requestId: id, sheet: bytes };
    setAdded((await insist((options) => games.importSheet(asked, options))).facts);
    setFile(undefined);
  }
  return (
    <section class="card">
      <h2>Import a score sheet</h2>
      <p class="muted">Its rows are added to this game: all of them, or none.</p>
      <FilePicker label="Choose a sheet" chosen={file} onPick={setFile} />
      {!file && added > 0 && <Notice tone="good">Added {count(added, "happening")}.</Notice>}
      {file && (
        <SheetCheck
          key={file.id}
          request={{ sheet: file.bytes, destination: { case: "gameId", value: gameId } }}
          tryOut={(options) =>
            games.importSheet({ gameId, sheet: file.bytes, validateOnly: true }, options)
          }
        >
          <Act kind="primary" act={() => add(file)}>
            Add it to this game
          </Act>
        </SheetCheck>
      )}
    </section>
  );
}
