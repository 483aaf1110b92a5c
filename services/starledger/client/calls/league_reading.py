"""Reading a league."""

from collections.abc import Sequence
from contextlib import aclosing

from starledger import v1 as pb
from starledger.client.connection import Connection
from starledger.client.styles import Items, call, stream


class LeagueReading:
    """Where a method takes a `season`, none means all time."""

    def __init__(
        self,
        wire: Connection,
        league_id: str,
        link: str = "",
        receipt: pb.LeagueReceipt | None = None,
    ) -> None:
        self._wire, self._link = wire, link
        self.id = league_id
        self.receipt = receipt
        """Of the request that made it or joined it, if any."""

    @call
    async def details(self) -> pb.GetLeagueResponse:
        """Its members, seasons, scheme, organisers and signed head."""
        request = pb.GetLeagueRequest(league_id=self.id, link=self._link)
        return await self._wire.call(self._wire.competitions.GetLeague, request)

    async def _table(self, season: str, *, csv: bool) -> pb.GetLeagueTableResponse:
        request = pb.GetLeagueTableRequest(
            league_id=self.id, link=self._link, season=season, csv=csv
        )
        return await self._wire.call(self._wire.competitions.GetLeagueTable, request)

    @call
    async def table(self, season: str = "") -> pb.LeagueTable:
        return (await self._table(season, csv=False)).table

    @call
    async def table_csv(self, season: str = "") -> str:
        return (await self._table(season, csv=True)).csv

    @stream
    async def games(self, season: str = "", *, newest_first: bool = False) -> Items[pb.LeagueGame]:
        """In the order of play, with those that are void."""
        request = pb.ListLeagueGamesRequest(
            league_id=self.id, link=self._link, season=season, newest_first=newest_first
        )
        async for page in self._wire.pages(self._wire.competitions.ListLeagueGames, request):
            for each in page.games:
                yield each

    @call
    async def explain(self, member: str, season: str = "") -> pb.ExplainMemberResponse:
        """A member's line of the table, game by game, as one page."""
        request = pb.ExplainMemberRequest(
            league_id=self.id, link=self._link, season=season, member=member
        )
        whole = pb.ExplainMemberResponse()
        async for page in self._wire.pages(self._wire.competitions.ExplainMember, request):
            whole.MergeFrom(page)
        whole.ClearField("next_page_token")
        return whole

    @stream
    async def history(self, *, newest_first: bool = False) -> Items[pb.LeagueEntry]:
        request = pb.ListLeagueEventsRequest(
            league_id=self.id, link=self._link, newest_first=newest_first
        )
        async for page in self._wire.pages(self._wire.competitions.ListLeagueEvents, request):
            for each in page.entries:
                yield each

    @call
    async def verify(self, saved_heads: Sequence[pb.Head] = ()) -> pb.Verification:
        """Have the server check the league's record, and that it still has these heads."""
        request = pb.VerifyLeagueRequest(
            league_id=self.id, link=self._link, saved_heads=saved_heads
        )
        return (await self._wire.call(self._wire.competitions.VerifyLeague, request)).verification

    @call
    async def export(self) -> bytes:
        """The league's record as one file, which `starledger verify` checks."""
        request = pb.ExportLeagueRequest(league_id=self.id, link=self._link)

        async def whole() -> bytes:
            parts = self._wire.stream(self._wire.competitions.ExportLeague, request)
            async with aclosing(parts):
                return b"".join([part.chunk async for part in parts])

        return await self._wire.retrying(whole)
