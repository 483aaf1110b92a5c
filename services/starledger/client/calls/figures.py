"""A game as corrected: its flat tables, its statistics and its battle report."""

from contextlib import aclosing

from starledger import v1 as pb
from starledger.client.calls.reading import Reading
from starledger.client.styles import Items, call, stream


class Figures(Reading):
    @stream
    async def data(self) -> Items[pb.DataRows]:
        """Every row of the game's tables, some at a time."""
        wire, request = self._wire, pb.ExportDataRequest(game_id=self.id)

        async def begin() -> tuple[pb.ExportDataResponse, Items[pb.ExportDataResponse]]:
            replies = wire.stream(wire.data.ExportData, request)
            return await anext(replies), replies

        first, rest = await wire.retrying(begin)  # After that, a retry would repeat rows.
        async with aclosing(rest):
            yield first.rows
            async for reply in rest:
                yield reply.rows

    @call
    async def statistics(self) -> pb.Statistics:
        request = pb.GetStatisticsRequest(game_id=self.id)
        return (await self._wire.call(self._wire.data.GetStatistics, request)).statistics

    @stream
    async def rolls(
        self, player: str = "", purpose: str = "", *, weighed: bool = False
    ) -> Items[pb.RollRow]:
        """With `weighed`, only those that count towards luck."""
        request = pb.ListRollsRequest(
            game_id=self.id, player=player, purpose=purpose, weighed=weighed
        )
        async for page in self._wire.pages(self._wire.data.ListRolls, request):
            for each in page.rolls:
                yield each

    @call
    async def battle_report(
        self, markup: pb.Markup.ValueType = pb.MARKUP_MARKDOWN, *, site: str = ""
    ) -> pb.GetBattleReportResponse:
        """Its links lead to `site`, or else to the server's public URL."""
        request = pb.GetBattleReportRequest(game_id=self.id, markup=markup, site=site)
        return await self._wire.call(self._wire.data.GetBattleReport, request)
