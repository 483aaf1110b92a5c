import { useEffect } from "preact/hooks";
import { type Grant, Role } from "#pb/access";
import { Alert } from "../alerts/Alert";
import { useKept } from "../api/kept";
import { Button } from "../ui/controls";
import { useSession } from "./session";

type Held = Pick<Grant, "id" | "name">;

/**
 * Tells a device that one of its seats was taken, until that is dismissed. If it has no place left
 * in the game, the server says so instead.
 */
export function LostSeats() {
  const session = useSession();
  const { grants, myGrants, myLostAccess } = session.state.access;
  const [known, setKnown] = useKept<Held[]>(`held.${session.id}`, []);
  const held = myGrants.filter((each) => each.role === Role.SEAT);
  // A renamed seat keeps its grant, and one that was given back keeps its name.
  const isLost = (seat: Held) => !held.some(({ id, name }) => id === seat.id || name === seat.name);
  // Another window may know of a seat that this one has yet to read about.
  const lost = known.filter(
    (each) => isLost(each) && each.id <= (session.state.access.game?.events ?? 0),
  );
  useEffect(() => {
    if (!held.length) return;
    setKnown((last) => [...last.filter(isLost), ...held.map(({ id, name }) => ({ id, name }))]);
  }, [JSON.stringify(held.map(({ id, name }) => [id, name]))]);
  if (myLostAccess) return null;
  return lost.map(({ id, name }) => {
    const heir = grants.find((each) => each.role === Role.SEAT && each.name === name);
    const fate = heir
      ? `given to ${heir.bot ? "a bot" : "another device or player"}`
      : "taken away";
    return (
      <Alert
        key={id}
        tone="warning"
        isUrgent
        text={`Your seat as ${name} was ${fate}. If that is a mistake, ask the host.`}
      >
        <Button kind="quiet" onClick={() => setKnown(known.filter((each) => each.id !== id))}>
          Dismiss
        </Button>
      </Alert>
    );
  });
}
