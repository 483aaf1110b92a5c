import { useState } from "preact/hooks";
import { competitions, randomId } from "../api/clients";
import { useQuery } from "../api/hooks";
import { useName } from "../home/hooks";
import { OperatorOnly } from "../home/OperatorOnly";
import { go, route } from "../route";
import { Text } from "../ui/controls";
import { Form } from "../ui/Form";
import { Loading, Refused } from "../ui/notices";
import { found, join } from "./commands";
import { LeagueList } from "./LeagueList";
import { invitationLink, leagueLink } from "./links";

/** The visitor's leagues, and the ways to have another. */
export function Leagues() {
  const [, verb, code] = route.value.path;
  return (
    <main class="page narrow">
      {verb === "join" && code ? (
        <Invited key={code} code={code} />
      ) : (
        <>
          <h1>Leagues</h1>
          <LeagueList />
          <OperatorOnly deed="Starting a league" folded>
            <NewLeague />
          </OperatorOnly>
          <CodeCard />
        </>
      )}
    </main>
  );
}

function NewLeague() {
  const [title, setTitle] = useState("");
  const [name, setName] = useName();
  return (
    <section class="card">
      <h2>Start a league</h2>
      <p class="muted">
        You choose the games that count. Its table follows every correction to them.
      </p>
      <Form submit="Start the league" act={async () => go(leagueLink(await found(title, name)))}>
        <Text label="The league's name" required value={title} onChange={setTitle} />
        <Text label="Your name" placeholder="Organiser" value={name} onChange={setName} />
      </Form>
    </section>
  );
}

function CodeCard() {
  const [typed, setTyped] = useState("");
  return (
    <section class="card">
      <h2>Been asked to help run one?</h2>
      <Form submit="Join" inline act={async () => go(invitationLink(typed))}>
        <Text label="Organiser's code" required value={typed} onChange={setTyped} />
      </Form>
    </section>
  );
}

function Invited({ code }: { code: string }) {
  const [name, setName] = useName();
  const { value, refusal } = useQuery(
    (options) =>
      competitions.joinLeague({ code, requestId: randomId(), validateOnly: true }, options),
    [],
  );
  if (!value) {
    if (!refusal) return <Loading />;
    return (
      <>
        <Refused refusal={refusal} />
        <CodeCard />
      </>
    );
  }
  const accept = async () => go(leagueLink(await join(code, name)), { replace: true });
  return (
    <section class="card">
      <div>
        <p class="muted">You are invited to organise</p>
        <h1>
          <bdi>{value.league?.name}</bdi>
        </h1>
      </div>
      <Form submit="Become an organiser" act={accept}>
        <Text label="Your name" value={name} onChange={setName} />
      </Form>
    </section>
  );
}
