import { disputeLink, eventLink } from "../game/links";
import { mayDispute } from "../game/rights";
import { useSession } from "../game/session";

/** What can be done about one event. */
export function LineLinks({ event }: { event: number }) {
  const session = useSession();
  return (
    <>
      <a class="button quiet" href={eventLink(session.id, event)}>
        See in the replay
      </a>
      {mayDispute(session) && (
        <a class="button quiet" href={disputeLink(session.id, event)}>
          Dispute
        </a>
      )}
    </>
  );
}
