"""One league on a server, in each style, and the calls that give one."""

from typing import Generic, TypeVar

from starledger import v1 as pb
from starledger.client.calls.organising import Organising
from starledger.client.styles import Asynchronous, Blocking, Items, call, stream
from starledger.client.witnessed import WitnessedConnection

AnyLeague = TypeVar("AnyLeague", bound=Organising)


class League(Organising, Blocking):
    """One league on a server. Get it from a `Client`."""


class AsyncLeague(Organising, Asynchronous):
    """As `League`, for asyncio. Get it from an `AsyncClient`."""


class LeagueFinding(Generic[AnyLeague]):
    _wire: WitnessedConnection
    _league_type: type[AnyLeague]

    def league(self, league_id: str, *, link: str = "") -> AnyLeague:
        """A league that exists. Anybody but an organiser needs the code of a read-only `link`."""
        return self._league_type(self._wire, league_id, link)

    @call
    async def create_league(
        self,
        name: str,
        *,
        organiser: str = "",
        scheme: pb.PointsScheme | None = None,
        request_id: str = "",
    ) -> AnyLeague:
        """Start a league, and be its first organiser."""
        request = pb.CreateLeagueRequest(
            request_id=request_id,
            league=pb.FoundLeague(name=name, organiser=organiser, scheme=scheme),
        )
        receipt = (await self._wire.call(self._wire.competitions.CreateLeague, request)).receipt
        return self._league_type(self._wire, receipt.league_id, receipt=receipt)

    @call
    async def join_league(self, code: str, name: str = "", *, request_id: str = "") -> AnyLeague:
        """Become an organiser, by an invitation."""
        request = pb.JoinLeagueRequest(request_id=request_id, code=code, name=name)
        receipt = (await self._wire.call(self._wire.competitions.JoinLeague, request)).receipt
        return self._league_type(self._wire, receipt.league_id, receipt=receipt)

    @stream
    async def leagues(self) -> Items[pb.LeagueSummary]:
        """Those that the token organises, newest first."""
        request = pb.ListLeaguesRequest()
        async for page in self._wire.pages(self._wire.competitions.ListLeagues, request):
            for each in page.leagues:
                yield each
