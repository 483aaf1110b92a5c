import "./hosting.css";
import { Role } from "#pb/access";
import { useSession } from "../game/session";
import { PaceCard } from "../post/Deadlines";
import { Invite } from "./Invite";
import { Insurance } from "./muster/Insurance";
import { Launch } from "./muster/Launch";
import { Roster } from "./muster/Roster";
import { Terms } from "./Terms";

/** A refereed game that has not started. */
export function Lobby() {
  const session = useSession();
  return (
    <div class="page">
      <div class="columns hosting-columns">
        <div class="stack">
          <Roster />
          <Insurance />
          <Launch />
        </div>
        <div class="stack">
          {session.holds(Role.HOST) && <Invite playersOnly />}
          <Terms />
          <PaceCard />
        </div>
      </div>
    </div>
  );
}
