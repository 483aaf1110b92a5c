"""The calls that read a game: its state, ships, standings, awards and history."""

from collections.abc import Container, Iterator
from functools import partial
from itertools import takewhile

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.paging import page_after, page_of, resume_at
from starledger.app.reading import views
from starledger.app.reading.boards import add_briefs, board_view, plan_views, table_view
from starledger.app.reading.games import Games
from starledger.app.reading.history import history_filter
from starledger.app.reading.reports import report_for
from starledger.app.reading.scenes import check_event, scene_at
from starledger.app.reading.timelines import Timelines
from starledger.app.reading.typed_orders import read_order
from starledger.app.reading.typed_reports import read_typed_report
from starledger.app.writing.requests import request_id_reused, request_key
from starledger.common.points import written
from starledger.common.refusal import impossible
from starledger.domain.game.access.roles import seat_named
from starledger.domain.game.game import Game
from starledger.domain.scoring.corrected_view import score_afresh
from starledger.domain.scoring.what_if import at_stake
from starledger.scenarios import scenario_of


def awards_paid(games: Games, game: Game, after: int = 0) -> Iterator[tuple[int, pb.Award]]:
    for number, event, _ in games.events(game, after):
        if event.HasField("points_awarded"):
            yield number, event.points_awarded


class Queries:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._timelines = Timelines(games)

    def get_game(self, caller: Caller, request: pb.GetGameRequest) -> pb.GetGameResponse:
        now = self._games.view(request.game_id, caller)
        game = scene_at(self._games, now, request.at).game
        summary = views.summary(game)
        summary.as_it_was = not self._games.is_let_in(now, caller)
        return pb.GetGameResponse(
            game=summary,
            grants=game.grants.values(),
            invitations=game.invitations.values(),
            my_grants=self._games.grants(now, caller),
            dice_commitment=game.dice.commitment,
            my_former_seats=self._games.former_seats(now, caller),
            my_lost_access=self._games.lost_access(now, caller),
        )

    def get_board(self, caller: Caller, request: pb.GetBoardRequest) -> pb.GetBoardResponse:
        now = self._games.view(request.game_id, caller)
        readable = self._games.readable(now, caller, request.seat)
        offered_to: Container[str] = readable
        as_it_was = not self._games.is_let_in(now, caller)
        if request.at.WhichOneof("place") or as_it_was:
            offered_to = ()
        elif request.seat:
            offered_to = (seat_named(now, request.seat),)
        game = scene_at(self._games, now, request.at).game
        if game.play is None:
            view = table_view(self._games, now, game, request.vantage)
        else:
            view = board_view(game, readable.as_of(game.commits), offered_to)
            add_briefs(game, view, request.vantage)
        view.game.as_it_was = as_it_was
        if not request.at.WhichOneof("place"):
            view.plans.extend(plan_views(game, readable))
        return pb.GetBoardResponse(view=view)

    def forecast_plot(
        self, caller: Caller, request: pb.ForecastPlotRequest
    ) -> pb.ForecastPlotResponse:
        now = self._games.view(request.game_id, caller)
        view = board_view(now, self._games.readable(now, caller), ())
        if (forecast := scenario_of(now).refereeing.forecast) is None:
            raise impossible("game_id", "Only a Full Thrust game has written orders to forecast.")
        request.seat = seat_named(now, request.seat)
        return pb.ForecastPlotResponse(forecast=forecast(view, request))

    def read_order(self, caller: Caller, request: pb.ReadOrderRequest) -> pb.ReadOrderResponse:
        now = self._games.view(request.game_id, caller)
        then = self._as_first_read(now, caller, request.for_request, "order")
        return read_order(self._games, now, then, caller, request)

    def read_report(self, caller: Caller, request: pb.ReadReportRequest) -> pb.ReadReportResponse:
        now = self._games.view(request.game_id, caller)
        then = self._as_first_read(now, caller, request.for_request, "report")
        return read_typed_report(then, request.text)

    def _as_first_read(self, now: Game, caller: Caller, request_id: str, kind: str) -> Game:
        """The game before the caller's command with that id, or as it is if the id is unused."""
        if not (request_id and caller.token):
            return now
        if not (
            stored := self._games.store.earlier_request(now.id, request_key(caller, request_id))
        ):
            return now
        first = stored[1].start
        if views.whole(self._games.commit(now.id, first))[1].command.WhichOneof("kind") != kind:
            raise request_id_reused()
        return self._games.after_commit(now.id, first - 1)

    def get_report(self, caller: Caller, request: pb.GetReportRequest) -> pb.GetReportResponse:
        return pb.GetReportResponse(report=report_for(self._games, caller, request))

    def list_ships(self, caller: Caller, request: pb.ListShipsRequest) -> pb.ListShipsResponse:
        scene = scene_at(self._games, self._games.view(request.game_id, caller), request.at)
        ships = list(scene.game.card.ships.values())
        if request.include_departed:
            scoring = scene.afresh or score_afresh(self._games.ledger(scene.game))
            ships = list(scoring.ships.values())
        page, token = page_of(request, ships)
        return pb.ListShipsResponse(ships=views.ships(scene.game, page), next_page_token=token)

    def get_standings(
        self, caller: Caller, request: pb.GetStandingsRequest
    ) -> pb.GetStandingsResponse:
        scene = scene_at(self._games, self._games.view(request.game_id, caller), request.at)
        standings = views.standings(scene.game)
        if not scene.afresh:
            past = self._games.past(scene.game)
            for dispute in scene.game.disputes.values():
                stakes = past.consult(partial(at_stake, dispute=dispute))
                for player in standings.players:
                    if points := stakes.get(player.name):
                        player.stakes.add(dispute=dispute.id, points=written(points))
        return pb.GetStandingsResponse(standings=standings)

    def get_timeline(
        self, caller: Caller, request: pb.GetTimelineRequest
    ) -> pb.GetTimelineResponse:
        return self._timelines.of(self._games.view(request.game_id, caller))

    def list_awards(self, caller: Caller, request: pb.ListAwardsRequest) -> pb.ListAwardsResponse:
        scene = scene_at(self._games, self._games.view(request.game_id, caller), request.at)
        player = scene.game.card.player(request.player).name if request.player else ""
        if scene.afresh:
            due = scene.afresh.by_player.get(player, []) if player else scene.afresh.awards
            unnumbered, token = page_of(request, due)
            page = [(0, award) for award in unnumbered]
        else:
            paid = awards_paid(self._games, scene.game, resume_at(request))
            theirs = (each for each in paid if player in ("", each[1].player))
            page, token = page_after(request, theirs, lambda each: each[0])
        scenario = scenario_of(scene.game)
        awards = [views.award_view(scenario, award, event) for event, award in page]
        return pb.ListAwardsResponse(awards=awards, next_page_token=token)

    def list_events(self, caller: Caller, request: pb.ListEventsRequest) -> pb.ListEventsResponse:
        game = self._games.view(request.game_id, caller)
        for field in ("after", "until"):
            if number := getattr(request, field):
                check_event(game, number, field)
        scenario = scenario_of(game)
        passes = history_filter(request, scenario.forms)
        end = (request.until or game.events) + 1
        stretches = self._games.stretches(game, max(request.after, resume_at(request)))
        wanted = (
            (commit, body, numbers[: end - numbers.start])
            for commit, body, numbers in takewhile(lambda each: each[2].start < end, stretches)
        )
        readable = self._games.readable(game, caller, request.seat)
        entries = views.entries(scenario, wanted, readable, passes)
        page, token = page_after(request, entries, lambda entry: entry.number)
        return pb.ListEventsResponse(entries=page, next_page_token=token)
