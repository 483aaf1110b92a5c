"""The calls that read one game, and change nothing."""

from collections.abc import Generator, Iterable, Iterator

from starledger import v1 as pb
from starledger.client.witness.alarms import Alarm
from starledger.client.witnessed import WitnessedConnection

At = pb.Point | int | tuple[int, int] | None
"""An event number, a turn and impulse (0 for its end), or a whole Point. None is now."""


def point(at: At) -> pb.Point | None:
    if isinstance(at, tuple):
        return pb.Point(time=pb.GameTime(turn=at[0], impulse=at[1]))
    return pb.Point(event=at) if isinstance(at, int) else at


class GameReader:
    def __init__(self, wire: WitnessedConnection, game_id: str, seat: str) -> None:
        self.id = game_id
        self._wire, self._seat = wire, seat

    def state(self, at: At = None) -> pb.GetGameResponse:
        request = pb.GetGameRequest(game_id=self.id, at=point(at))
        return self._wire.call(self._wire.games.GetGame, request)

    def board(self, at: At = None, *, vantage: pb.Vantage | None = None) -> pb.BoardView:
        """What the caller may see of the board, and the open prompts."""
        request = pb.GetBoardRequest(
            game_id=self.id, at=point(at), seat=self._seat, vantage=vantage
        )
        return self._wire.call(self._wire.games.GetBoard, request).view

    def forecast(
        self, plot: pb.Plot | None = None, *, survey: str = "", seat: str = ""
    ) -> pb.PlotForecast:
        """Where written Full Thrust orders would lead, and every move of the ship to `survey`."""
        request = pb.ForecastPlotRequest(
            game_id=self.id, seat=seat or self._seat, plot=plot, survey=survey
        )
        return self._wire.call(self._wire.games.ForecastPlot, request).forecast

    def read_order(
        self, text: str = "", onto: pb.Order | None = None, *, fill_in: bool = False
    ) -> pb.ReadOrderResponse:
        """The order that lines of the plan notation make, added `onto` another, and its words."""
        request = pb.ReadOrderRequest(
            game_id=self.id, seat=self._seat, order=onto, text=text, fill_in=fill_in
        )
        return self._wire.call(self._wire.games.ReadOrder, request)

    def fire_all(self, order: pb.Order, target: str, system: str = "") -> pb.Order:
        """A Full Thrust broadside, with all else that its ship can fire at `target` added."""
        aim = pb.Volley(target=target, system=system)
        request = pb.ReadOrderRequest(game_id=self.id, seat=self._seat, order=order, fire_all=aim)
        return self._wire.call(self._wire.games.ReadOrder, request).order

    def situation(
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
        return self._wire.call(self._wire.games.GetReport, request).report

    def standings(self, at: At = None) -> pb.Standings:
        request = pb.GetStandingsRequest(game_id=self.id, at=point(at))
        return self._wire.call(self._wire.games.GetStandings, request).standings

    def timeline(self) -> pb.GetTimelineResponse:
        """How the totals moved, and where each turn begins."""
        return self._wire.call(self._wire.games.GetTimeline, pb.GetTimelineRequest(game_id=self.id))

    def ships(self, at: At = None, *, include_departed: bool = False) -> Iterator[pb.Ship]:
        request = pb.ListShipsRequest(
            game_id=self.id, at=point(at), include_departed=include_departed
        )
        for page in self._wire.pages(self._wire.games.ListShips, request):
            yield from page.ships

    def awards(self, at: At = None, *, player: str = "") -> Iterator[pb.AwardView]:
        request = pb.ListAwardsRequest(game_id=self.id, at=point(at), player=player)
        for page in self._wire.pages(self._wire.games.ListAwards, request):
            yield from page.awards

    def history(
        self,
        *,
        after: int = 0,
        until: int = 0,
        player: str = "",
        ship: str = "",
        kinds: Iterable[str] = (),
    ) -> Iterator[pb.Entry]:
        request = pb.ListEventsRequest(
            game_id=self.id,
            after=after,
            until=until,
            player=player,
            ship=ship,
            kinds=kinds,
            seat=self._seat,
        )
        for page in self._wire.pages(self._wire.games.ListEvents, request):
            yield from page.entries

    def watch(self, after: int = 0) -> Generator[pb.WatchGameResponse, None, None]:
        """History, then live events, each once and in order. It resumes by itself after a drop."""

        def reopen() -> Iterator[pb.WatchGameResponse]:
            nonlocal after
            request = pb.WatchGameRequest(game_id=self.id, after=after, seat=self._seat)
            for message in self._wire.stream(self._wire.games.WatchGame, request):
                after = message.entry.number or after
                yield message

        return self._wire.resuming(reopen)

    # Settling arguments

    def fact(self, fact_id: int) -> pb.FactView:
        request = pb.GetFactRequest(game_id=self.id, id=fact_id)
        return self._wire.call(self._wire.audit.GetFact, request).fact

    def list_facts(self, until: int = 0) -> Iterator[pb.FactView]:
        """As they now stand, from the last that was recorded by that event back to the first."""
        request = pb.ListFactsRequest(game_id=self.id, until=until)
        for page in self._wire.pages(self._wire.audit.ListFacts, request):
            yield from page.facts

    def ship_history(self, ship: str | int) -> Iterator[pb.ShipStep]:
        """By id, or the latest ship of a name."""
        request = pb.GetShipHistoryRequest(game_id=self.id)
        if isinstance(ship, int):
            request.id = ship
        else:
            request.name = ship
        for page in self._wire.pages(self._wire.audit.GetShipHistory, request):
            yield from page.steps

    def compare(self, start: At, end: At = None) -> pb.CompareGameResponse:
        request = pb.CompareGameRequest(game_id=self.id, start=point(start), end=point(end))
        return self._wire.call(self._wire.audit.CompareGame, request)

    def explain(self, about: int | str) -> pb.ExplainResponse:
        """An award or a fact by its event number, or a player's total by their name."""
        request = pb.ExplainRequest(game_id=self.id)
        if isinstance(about, int):
            request.event = about
        else:
            request.player = about
        whole = pb.ExplainResponse()
        for page in self._wire.pages(self._wire.audit.Explain, request):
            whole.total = page.total
            whole.explanations.extend(page.explanations)
        return whole

    def what_if(self, *remedy: pb.Amendment) -> pb.Difference:
        request = pb.WhatIfRequest(game_id=self.id, remedy=pb.Remedy(amendments=remedy))
        return self._wire.call(self._wire.audit.WhatIf, request).difference

    def weigh_rulings(self) -> pb.WeighRulingsResponse:
        request = pb.WeighRulingsRequest(game_id=self.id)
        return self._wire.call(self._wire.audit.WeighRulings, request)

    def disputes(self, *, open_only: bool = False) -> Iterator[pb.DisputeView]:
        request = pb.ListDisputesRequest(game_id=self.id, open_only=open_only)
        for page in self._wire.pages(self._wire.audit.ListDisputes, request):
            yield from page.disputes

    def head(self) -> pb.SignedHead:
        request = pb.GetHeadRequest(game_id=self.id)
        return self._wire.call(self._wire.audit.GetHead, request).signed_head

    def witness(self, *heads: pb.SignedHead) -> list[Alarm]:
        """Hold the server now to what this device has seen, and to heads that others were given.

        Returns the game's alarms, old and new.
        """
        wire = self._wire
        wire.inquire(wire.witness.look(self.id))
        for head in heads:
            wire.inquire(wire.witness.compare(self.id, head))
        return wire.witness.alarms(self.id)

    def links(self, after: int = 0) -> Iterator[pb.ListLinksResponse]:
        """In pages, what the hashes after so many commits are made of, and the head they reach."""
        request = pb.ListLinksRequest(game_id=self.id, after=after)
        return self._wire.pages(self._wire.audit.ListLinks, request)

    def export(self) -> bytes:
        wire, request = self._wire, pb.ExportGameRequest(game_id=self.id, seat=self._seat)
        return wire.retrying(
            lambda: b"".join(each.chunk for each in wire.stream(wire.audit.ExportGame, request))
        )

    def verify(
        self, *saved_heads: pb.Head, deep: bool = False, quick: bool = False
    ) -> pb.Verification:
        """The server checks itself. To check the server, verify an export offline."""
        request = pb.VerifyGameRequest(
            game_id=self.id, saved_heads=saved_heads, deep=deep, quick=quick
        )
        return self._wire.call(self._wire.audit.VerifyGame, request).verification
