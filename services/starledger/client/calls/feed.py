"""Following all the games of a server."""

from collections.abc import Iterable
from contextlib import aclosing

from starledger import v1 as pb
from starledger.client.styles import Items, stream
from starledger.client.witnessed import WitnessedConnection
from starledger.v1.feed_service_pb2_grpc import FeedServiceStub


def _listed(names: Iterable[str]) -> Iterable[str]:
    return [names] if isinstance(names, str) else names


class FeedCalls:
    _wire: WitnessedConnection

    @stream
    async def feed(
        self,
        after: str = "",
        *,
        games: Iterable[str] = (),
        kinds: Iterable[str] = (),
        league: str = "",
        link: str = "",
        follow: bool = True,
    ) -> Items[pb.WatchFeedResponse]:
        """Pages of the events of every game that the token may read, after a position or "now".

        After a drop it goes on from its last page. Without `follow`, it ends once it has caught up.
        """
        wire = self._wire
        request = pb.WatchFeedRequest(
            after=after, game_ids=_listed(games), kinds=_listed(kinds), league_id=league, link=link
        )

        def reopen() -> Items[pb.WatchFeedResponse]:
            return wire.stream(wire.transport.stub(FeedServiceStub).WatchFeed, request)

        async with aclosing(wire.resuming(reopen)) as pages:
            async for page in pages:
                request.after = page.position
                yield page
                if page.caught_up and not follow:
                    return
