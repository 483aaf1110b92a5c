"""The calls that read one game, and change nothing."""

from collections.abc import Iterable
from contextlib import aclosing

from starledger import v1 as pb
from starledger.client.styles import Items, call, stream
from starledger.client.witness.alarms import Alarm
from starledger.client.witnessed import WitnessedConnection

At = pb.Point | int | tuple[int, int] | None
"""An event number, a turn and impulse (0 for its end), or a whole Point. None is now."""


def point(at: At) -> pb.Point | None:
    if isinstance(at, tuple):
        return pb.Point(time=pb.GameTime(turn=at[0], impulse=at[1]))
    return pb.Point(event=at) if isinstance(at, int) else at


class Reading:
    def __init__(
        self,
        wire: WitnessedConnection,
        game_id: str,
        seat: str = "",
        receipt: pb.Receipt | None = None,
        user: str = "",
    ) -> None:
        self.id = game_id
        self.receipt = receipt or pb.Receipt()
        """Of the call that created, joined or forked it."""
        self._wire, self._seat, self._user = wire, seat, user

    @call
    async def state(self, at: At = None) -> pb.GetGameResponse:
        request = pb.GetGameRequest(game_id=self.id, at=point(at))
        return await self._wire.call(self._wire.games.GetGame, request)

    @call
    async def board(self, at: At = None, *, vantage: pb.Vantage | None = None) -> pb.BoardView:
        """What the caller may see of the board, and the open prompts."""
        request = pb.GetBoardRequest(
            game_id=self.id, at=point(at), seat=self._seat, vantage=vantage
        )
        return (await self._wire.call(self._wire.games.GetBoard, request)).view

    @call
    async def forecast(
        self, plot: pb.Plot | None = None, *, survey: str = "", seat: str = ""
    ) -> pb.PlotForecast:
        """Where written Full Thrust orders would lead, and every move of the ship to `survey`."""
        request = pb.ForecastPlotRequest(
            game_id=self.id, seat=seat or self._seat, plot=plot, survey=survey
        )
        return (await self._wire.call(self._wire.games.ForecastPlot, request)).forecast

    @call
    async def read_order(
        self,
        text: str = "",
        onto: pb.Order | None = None,
        *,
        fill_in: bool = False,
        for_request: str = "",
    ) -> pb.ReadOrderResponse:
        """The order that lines of the plan notation make, added `onto` another, and its words."""
        request = pb.ReadOrderRequest(
            game_id=self.id,
            seat=self._seat,
            order=onto,
            text=text,
            fill_in=fill_in,
            for_request=for_request,
        )
        return await self._wire.call(self._wire.games.ReadOrder, request)

    @call
    async def read_report(self, text: str, *, for_request: str = "") -> pb.ReadReportResponse:
        """The fact that a typed report stands for, and its plainest spelling. Nothing is stored."""
        request = pb.ReadReportRequest(game_id=self.id, text=text, for_request=for_request)
        return await self._wire.call(self._wire.games.ReadReport, request)

    @call
    async def fire_all(self, order: pb.Order, target: str, system: str = "") -> pb.Order:
        """A Full Thrust broadside, with all else that its ship can fire at `target` added."""
        aim = pb.Volley(target=target, system=system)
        request = pb.ReadOrderRequest(game_id=self.id, seat=self._seat, order=order, fire_all=aim)
        return (await self._wire.call(self._wire.games.ReadOrder, request)).order

    @call
    async def scenario(self) -> pb.ScenarioInfo:
        """Its happenings, rulings and values, under any rules file that it now has."""
        request = pb.ListScenariosRequest(game_id=self.id)
        return (await self._wire.call(self._wire.league.ListScenarios, request)).scenarios[0]

    @call
    async def recovery_code(self) -> str:
        """With it, `Client.join` gives any other token the caller's place in this game."""
        request = pb.GetRecoveryCodeRequest(game_id=self.id)
        return (await self._wire.call(self._wire.games.GetRecoveryCode, request)).code

    @call
    async def situation(
        self,
        after: int | None = None,
        *,
        public: bool = False,
        max_length: int = 0,
        whole: bool = False,
    ) -> pb.Report:
        """The situation report. Give the last one's `until`, or it tells from the last answer."""
        request = pb.GetReportRequest(
            game_id=self.id,
            seat="" if public else self._seat,
            after=after,
            public=public,
            max_length=max_length,
            whole=whole,
        )
        return (await self._wire.call(self._wire.games.GetReport, request)).report

    @call
    async def standings(self, at: At = None) -> pb.Standings:
        request = pb.GetStandingsRequest(game_id=self.id, at=point(at))
        return (await self._wire.call(self._wire.games.GetStandings, request)).standings

    @call
    async def timeline(self) -> pb.GetTimelineResponse:
        """How the totals moved, and where each turn begins."""
        return await self._wire.call(
            self._wire.games.GetTimeline, pb.GetTimelineRequest(game_id=self.id)
        )

    @stream
    async def ships(self, at: At = None, *, include_departed: bool = False) -> Items[pb.Ship]:
        request = pb.ListShipsRequest(
            game_id=self.id, at=point(at), include_departed=include_departed
        )
        async for page in self._wire.pages(self._wire.games.ListShips, request):
            for each in page.ships:
                yield each

    @stream
    async def awards(self, at: At = None, *, player: str = "") -> Items[pb.AwardView]:
        request = pb.ListAwardsRequest(game_id=self.id, at=point(at), player=player)
        async for page in self._wire.pages(self._wire.games.ListAwards, request):
            for each in page.awards:
                yield each

    @stream
    async def history(
        self,
        *,
        after: int = 0,
        until: int = 0,
        player: str = "",
        ship: str = "",
        kinds: Iterable[str] = (),
    ) -> Items[pb.Entry]:
        request = pb.ListEventsRequest(
            game_id=self.id,
            after=after,
            until=until,
            player=player,
            ship=ship,
            kinds=kinds,
            seat=self._seat,
        )
        async for page in self._wire.pages(self._wire.games.ListEvents, request):
            for each in page.entries:
                yield each

    @stream
    def watch(self, after: int = 0) -> Items[pb.WatchGameResponse]:
        """History, then live events, each once and in order. It resumes by itself after a drop."""

        async def reopen() -> Items[pb.WatchGameResponse]:
            nonlocal after
            request = pb.WatchGameRequest(game_id=self.id, after=after, seat=self._seat)
            async with aclosing(self._wire.stream(self._wire.games.WatchGame, request)) as messages:
                async for message in messages:
                    after = message.entry.number or after
                    yield message

        return self._wire.resuming(reopen)

    # Settling arguments

    @call
    async def fact(self, fact_id: int) -> pb.FactView:
        request = pb.GetFactRequest(game_id=self.id, id=fact_id)
        return (await self._wire.call(self._wire.audit.GetFact, request)).fact

    @stream
    async def list_facts(
        self, until: int = 0, *, where: pb.FactFilter | None = None
    ) -> Items[pb.FactView]:
        """As they now stand, from the last that was recorded by that event back to the first.

        Each figure of the statistics has the filter for its facts, which then come with their rows.
        """
        request = pb.ListFactsRequest(game_id=self.id, until=until, filter=where)
        async for page in self._wire.pages(self._wire.audit.ListFacts, request):
            for each in page.facts:
                yield each

    @stream
    async def ship_history(self, ship: str | int) -> Items[pb.ShipStep]:
        """By id, or the latest ship of a name."""
        request = pb.GetShipHistoryRequest(game_id=self.id)
        if isinstance(ship, int):
            request.id = ship
        else:
            request.name = ship
        async for page in self._wire.pages(self._wire.audit.GetShipHistory, request):
            for each in page.steps:
                yield each

    @call
    async def compare(self, start: At, end: At = None) -> pb.CompareGameResponse:
        request = pb.CompareGameRequest(game_id=self.id, start=point(start), end=point(end))
        return await self._wire.call(self._wire.audit.CompareGame, request)

    @call
    async def explain(self, about: int | str) -> pb.ExplainResponse:
        """An award or a fact by its event number, or a player's total by their name."""
        request = pb.ExplainRequest(game_id=self.id)
        if isinstance(about, int):
            request.event = about
        else:
            request.player = about
        whole = pb.ExplainResponse()
        async for page in self._wire.pages(self._wire.audit.Explain, request):
            whole.total = page.total
            whole.explanations.extend(page.explanations)
        return whole

    @call
    async def what_if(self, *remedy: pb.Amendment) -> pb.Difference:
        request = pb.WhatIfRequest(game_id=self.id, remedy=pb.Remedy(amendments=remedy))
        return (await self._wire.call(self._wire.audit.WhatIf, request)).difference

    @call
    async def weigh_rulings(self) -> pb.WeighRulingsResponse:
        request = pb.WeighRulingsRequest(game_id=self.id)
        return await self._wire.call(self._wire.audit.WeighRulings, request)

    @stream
    async def disputes(self, *, open_only: bool = False) -> Items[pb.DisputeView]:
        request = pb.ListDisputesRequest(game_id=self.id, open_only=open_only)
        async for page in self._wire.pages(self._wire.audit.ListDisputes, request):
            for each in page.disputes:
                yield each

    @call
    async def head(self) -> pb.SignedHead:
        request = pb.GetHeadRequest(game_id=self.id)
        return (await self._wire.call(self._wire.audit.GetHead, request)).signed_head

    @call
    async def witness(self, *heads: pb.SignedHead) -> list[Alarm]:
        """Hold the server now to what this device has seen, and to heads that others were given.

        Returns the game's alarms, old and new.
        """
        wire = self._wire
        await wire.inquire(wire.witness.look(self.id))
        for head in heads:
            await wire.inquire(wire.witness.compare(self.id, head))
        return await wire.transport.aside(wire.witness.alarms, self.id)

    @stream
    async def links(self, after: int = 0) -> Items[pb.ListLinksResponse]:
        """In pages, what the hashes after so many commits are made of, and the head they reach."""
        request = pb.ListLinksRequest(game_id=self.id, after=after)
        async for page in self._wire.pages(self._wire.audit.ListLinks, request):
            yield page

    @call
    async def export(self) -> bytes:
        wire, request = self._wire, pb.ExportGameRequest(game_id=self.id, seat=self._seat)

        async def download() -> bytes:
            return b"".join([x.chunk async for x in wire.stream(wire.audit.ExportGame, request)])

        return await wire.retrying(download)

    @call
    async def verify(
        self, *saved_heads: pb.Head, deep: bool = False, quick: bool = False
    ) -> pb.Verification:
        """The server checks itself. To check the server, verify an export offline."""
        request = pb.VerifyGameRequest(
            game_id=self.id, saved_heads=saved_heads, deep=deep, quick=quick
        )
        return (await self._wire.call(self._wire.audit.VerifyGame, request)).verification
