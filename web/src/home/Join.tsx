import { useLayoutEffect, useState } from "preact/hooks";
import { Role } from "#pb/access";
import type { GetInvitationResponse } from "#pb/game_service";
import { games } from "../api/clients";
import { useQuery } from "../api/hooks";
import { recall, remember } from "../api/storage";
import { gameLink } from "../game/links";
import { listed } from "../game/words";
import { join } from "../hosting/invitations";
import { noteRecoverySaved } from "../hosting/Recovery";
import { roleOf } from "../hosting/roles";
import { go, link, route } from "../route";
import { SideField } from "../score/facts/side";
import { Act, Button, Chips, Text } from "../ui/controls";
import { Form } from "../ui/Form";
import { Loading, Notice, Refused } from "../ui/notices";
import { useName } from "./hooks";

/** The code leaves the address bar at once, and is kept aside so that a reload does not lose it. */
function useCode(): string {
  const [, given] = route.value.path;
  useLayoutEffect(() => {
    if (!given) return;
    remember("joining", given);
    go(link(["join"]), { replace: true });
  }, [given]);
  return given ?? recall("joining");
}

export function Join() {
  const code = useCode();
  // A code that waits for somebody's consent is worth trying again.
  const [tries, setTries] = useState(0);
  const found = useQuery(code ? (options) => games.getInvitation({ code }, options) : undefined, [
    code,
    tries,
  ]);
  return (
    <main class="page narrow">
      {found.isCurrent && found.value ? (
        found.value.recovers.length ? (
          <Recovery key={code} code={code} found={found.value} />
        ) : (
          <Welcome key={code} code={code} found={found.value} />
        )
      ) : code && !found.isCurrent ? (
        <Loading />
      ) : (
        <section class="card">
          <h1>Join a game</h1>
          <Refused refusal={found.refusal} />
          <CodeForm code={code} onTry={() => setTries(tries + 1)} />
        </section>
      )}
    </main>
  );
}

export function CodeForm({ code = "", onTry }: { code?: string; onTry?(): void }) {
  const [typed, setTyped] = useState(code);
  // The server finds the code in whatever was typed or pasted, even a whole link.
  async function tryIt() {
    go(link(["join", typed]));
    onTry?.();
  }
  return (
    <Form submit="Join" inline act={tryIt}>
      <Text
        label="Invitation code"
        placeholder="xxxx-xxxx-xxxx-xxxx"
        required
        value={typed}
        onChange={setTyped}
      />
    </Form>
  );
}

function enter(gameId: string): void {
  go(gameLink(gameId), { replace: true });
  remember("joining", "");
}

function Recovery({ code, found }: { code: string; found: GetInvitationResponse }) {
  const { setup, gameId, recovers, myGrants } = found;
  const isHeld = recovers.every(({ id }) => myGrants.some((each) => each.id === id));
  useLayoutEffect(() => {
    if (isHeld) enter(gameId);
  }, [isHeld, gameId]);
  async function recover() {
    await join(code, "");
    // They have this link, and it covers all that they now hold.
    if (!myGrants.length) noteRecoverySaved(gameId);
    enter(gameId);
  }
  function cancel() {
    go(link([]), { replace: true });
    remember("joining", "");
  }
  if (isHeld) return <Loading />;
  return (
    <section class="card">
      <div>
        <p class="muted">Your recovery link for</p>
        <h1>
          <bdi>{setup?.title}</bdi>
        </h1>
      </div>
      <p>
        <strong>
          Carry on here as{" "}
          {listed(recovers.map(({ name, role }) => `${name} (${roleOf(role).noun})`))}.
        </strong>{" "}
        Your other devices keep working, and the game's log notes this one.
      </p>
      <Act kind="primary" act={recover}>
        Use this device
      </Act>
      <Button onClick={cancel}>Cancel</Button>
    </section>
  );
}

function Welcome({ code, found }: { code: string; found: GetInvitationResponse }) {
  const { setup, invitation, gameId, freeSeats, myGrants } = found;
  const [name, setName] = useName();
  const [side, setSide] = useState("");
  const role = roleOf(invitation?.role ?? Role.SEAT);
  const seat = invitation?.seat;
  const isNamed = !!seat && !invitation?.lentBy;
  const held = myGrants.findLast((grant) => grant.role === invitation?.role);
  const needsName = !isNamed && !invitation?.replaces;
  async function accept(confirmed: boolean) {
    await join(code, needsName ? name : "", confirmed, side.trim());
    enter(gameId);
  }
  return (
    <section class="card">
      <div>
        <p class="muted">You are invited to</p>
        <h1>
          <bdi>{setup?.title}</bdi>
        </h1>
        <p class="muted">
          <bdi>{found.scenarioTitle}</bdi>, {setup?.refereed ? "refereed" : "at a table"} · hosted
          by <bdi>{setup?.host}</bdi>
        </p>
      </div>
      <p>
        <strong>
          {seat ? (
            <>
              {isNamed ? "Take" : "Act as an agent in"} <bdi>{seat}</bdi>'s seat.
            </>
          ) : invitation?.replaces ? (
            "Take the host's place."
          ) : (
            `Join as a ${role.noun}.`
          )}
        </strong>{" "}
        {role.role !== Role.SEAT && role.may}
      </p>
      {held && (
        <Notice>
          You are in this game already, as <bdi>{held.name}</bdi>.{" "}
          <a href={gameLink(gameId)}>Go back to it</a>
        </Notice>
      )}
      <Form submit="Join the game" act={accept}>
        {needsName && <Text label="Your name" required value={name} onChange={setName} />}
        {freeSeats.length > 0 && (
          <Chips
            label="Or are you one of these players?"
            options={freeSeats.map((each) => ({ value: each, label: <bdi>{each}</bdi> }))}
            chosen={name}
            onToggle={setName}
          />
        )}
        {found.takesSide && (
          <SideField
            hint="Such as North. You can also choose it later."
            sides={found.sides}
            areFixed={found.sidesAreFixed}
            value={side}
            onChange={setSide}
          />
        )}
      </Form>
    </section>
  );
}
