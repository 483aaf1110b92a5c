/** Commands that wait for players' consent, as those who are asked and their sender see them. */

import { timestampDate } from "@bufbuild/protobuf/wkt";
import { useState } from "preact/hooks";
import type { ConsentRequest } from "#pb/consent";
import { allEvents } from "../api/clients";
import { useQuery } from "../api/hooks";
import { recall, remember, rememberedKeys } from "../api/storage";
import { useSession } from "../game/session";
import { listed } from "../game/words";
import { Invitation } from "../hosting/Invitation";
import { knownCode } from "../hosting/invitations";
import type { Sequel } from "../outbox/outbox";
import { Countdown } from "../post/Deadline";
import { Act, Button } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Alert } from "./Alert";

const prefixOf = (gameId: string) => `asked.${gameId}.`;

/** So that its sender hears how it ended, however much later that is. */
export const noteRequest: Sequel = ({ gameId }, { receipt }) => {
  for (const { event } of receipt?.entries ?? []) {
    if (event?.kind.case !== "consentAsked") continue;
    remember(prefixOf(gameId) + event.kind.value.id, event.kind.value.purpose);
  }
};

export function Requests() {
  const { id: gameId, state } = useSession();
  const { requests, events } = state.game;
  const closed = rememberedKeys(prefixOf(gameId))
    .map((key) => Number(key.slice(prefixOf(gameId).length)))
    .filter((id) => id <= events && !requests.some((each) => each.id === id));
  return (
    <>
      {requests.map((request) => (
        <Open key={request.id} request={request} />
      ))}
      {closed.map((id) => (
        <Closed key={id} id={id} />
      ))}
    </>
  );
}

function Open({ request }: { request: ConsentRequest }) {
  const session = useSession();
  const { id, sender, purpose, waitingFor, closes } = request;
  const seat = waitingFor.find((name) => session.seats.value.includes(name));
  const answer = (refuse: boolean) =>
    session.send({ kind: { case: "consent", value: { request: id, refuse } } }, seat);
  const lead = request.lapses ? "It lapses at" : "Silence counts as consent at";
  const silence = closes && <Countdown lead={lead} due={timestampDate(closes)} />;
  if (seat) {
    const text = (
      <>
        <b>
          <bdi>{sender?.grant?.name}</bdi> asks to {purpose}.
        </b>{" "}
        {silence}
      </>
    );
    return (
      <Alert tone="warning" isUrgent text={text}>
        <Act act={() => answer(false)}>Allow</Act>
        <Act act={() => answer(true)}>Refuse</Act>
      </Alert>
    );
  }
  if (!session.state.access.myGrants.some((grant) => grant.id === sender?.grant?.id)) return null;
  const text = (
    <>
      <b>Waiting for {listed(waitingFor)}.</b> You asked to {purpose}. {silence}
    </>
  );
  async function takeBack() {
    await answer(true);
    remember(prefixOf(session.id) + id, "");
  }
  return (
    <Alert isUrgent text={text}>
      <Code id={id} when="It works once the request is granted." />
      <Act act={takeBack}>Take it back</Act>
    </Alert>
  );
}

function Closed({ id }: { id: number }) {
  const { id: gameId, state } = useSession();
  const key = prefixOf(gameId) + id;
  const { value: entries } = useQuery(
    (options) => allEvents({ gameId, after: id, kinds: ["request-closed"] }, options),
    [],
  );
  if (!entries) return null;
  const { granted, reason = "The game ended first." } =
    entries
      .flatMap(({ event }) => (event?.kind.case === "requestClosed" ? [event.kind.value] : []))
      .find((each) => each.request === id) ?? {};
  const text = (
    <>
      <b>{granted ? "Granted" : "Not granted"}:</b> your request to {recall(key)}. {reason}
    </>
  );
  return (
    <Alert tone={granted ? "good" : "warning"} isUrgent text={text}>
      {state.access.invitations.some((each) => each.id === id) && (
        <Code id={id} when="It works now, once." />
      )}
      <Button kind="quiet" onClick={() => remember(key, "")}>
        Dismiss
      </Button>
    </Alert>
  );
}

/** A request's invitation has the request's id. */
function Code({ id, when }: { id: number; when: string }) {
  const known = knownCode(useSession(), id);
  const [isOpen, setOpen] = useState(false);
  if (!known) return null;
  return (
    <>
      <Button onClick={() => setOpen(true)}>Show the code</Button>
      {isOpen && (
        <Dialog title="Invitation" onClose={() => setOpen(false)}>
          <p class="muted">{when}</p>
          <Invitation code={known.code} />
        </Dialog>
      )}
    </>
  );
}
