import type { DisputeView } from "#pb/views";
import { allPages, audit } from "../api/clients";
import { type Query, useQuery } from "../api/hooks";
import { useSession } from "../game/session";
import { type EventKind, useLatest } from "../score/latest";

/** The open ones are quick to read. The closed ones take the server the whole history. */
export function useDisputes(openOnly: boolean, alsoAfter: EventKind[] = []): Query<DisputeView[]> {
  const session = useSession();
  const gameId = session.id;
  const latest = useLatest([
    "disputeOpened",
    "commentMade",
    "remedyProposed",
    "voteCast",
    "voteVouched",
    "voteRecalled",
    "timeGivenBack",
    "disputeClosed",
    ...alsoAfter,
  ]);
  return useQuery(
    (options) =>
      allPages(
        (paging) => audit.listDisputes({ gameId, openOnly, ...paging }, options),
        (page) => page.disputes,
      ),
    [openOnly, latest, session.state.game.openDisputes.join()],
  );
}
