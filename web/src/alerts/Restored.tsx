import type { Timestamp } from "@bufbuild/protobuf/wkt";
import { useState } from "preact/hooks";
import { Role } from "#pb/access";
import { useQuery } from "../api/hooks";
import { recall, remember } from "../api/storage";
import { alarmsIn } from "../device/alarms";
import { entryAt } from "../disputes/lines";
import { useSession } from "../game/session";
import { capital } from "../game/words";
import { OpenInvitations, revoke } from "../hosting/People";
import { roleOf } from "../hosting/roles";
import { Act, Button } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Alert } from "./Alert";

const keyOf = (gameId: string) => `restored.${gameId}`;

/** A restore goes by its time, since two from one backup have the same event number. */
const stamp = (time: Timestamp | undefined) => `${time?.seconds}.${time?.nanos}`;

export function isRestoreChecked(gameId: string, time: Timestamp | undefined): boolean {
  return recall(keyOf(gameId)) === stamp(time);
}

/** A restore undoes revocations, so a host is shown who has access, once they know what was lost. */
export function Restored() {
  const session = useSession();
  const { game, access } = session.state;
  const [isOpen, setOpen] = useState(false);
  const { value: entry } = useQuery(
    game.restored && session.holds(Role.HOST)
      ? (options) => entryAt(session.id, game.restored, options)
      : undefined,
    [game.restored],
  );
  if (!entry || isRestoreChecked(session.id, entry.time)) return null;
  const alarms = alarmsIn(session.id);
  if (alarms.some((each) => each.kind === "restore" && !each.isRead)) return null;
  function done() {
    remember(keyOf(session.id), stamp(entry?.time));
    setOpen(false);
  }
  return (
    <>
      <Alert tone="warning" text="This game was restored from a backup.">
        <Button onClick={() => setOpen(true)}>Check access</Button>
      </Alert>
      {isOpen && (
        <Dialog title="Who has access" onClose={() => setOpen(false)}>
          <p>Whatever came after the backup is gone, so anybody you shut out since is back.</p>
          <ul class="hosting-list">
            {access.grants.map(({ id, name, role, agent, bot }) => (
              <li key={id}>
                <span class="row">
                  <bdi>{name}</bdi>
                  <span class="tag">{bot ? "Bot" : capital(roleOf(role).noun)}</span>
                  {agent && <small>through {agent}</small>}
                </span>
                {access.myGrants.some((each) => each.id === id) ? (
                  <span class="tag">You</span>
                ) : game.requests.some(
                    ({ command }) =>
                      command?.kind.case === "revoke" && command.kind.value.id === id,
                  ) ? (
                  <small>Asked to consent</small>
                ) : (
                  <Act
                    kind="quiet"
                    label={`Revoke: ${agent || name}`}
                    act={() => revoke(session, id)}
                  >
                    Revoke
                  </Act>
                )}
              </li>
            ))}
          </ul>
          <OpenInvitations />
          <Button kind="primary" onClick={done}>
            I have checked it
          </Button>
        </Dialog>
      )}
    </>
  );
}
