"""Answering a request for a situation report."""

from collections.abc import Iterator
from dataclasses import replace

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.reading import views
from starledger.app.reading.games import Games
from starledger.app.reading.scenes import check_event
from starledger.common.people import seats_held
from starledger.common.refusal import bad_value, not_allowed
from starledger.domain.game.access.roles import Readable, seat_named, which_seat
from starledger.domain.game.game import Game
from starledger.domain.game.narration.news import Happening
from starledger.domain.game.narration.report import lay_out, sections_of, with_a_gap
from starledger.domain.game.narration.situation import Situation
from starledger.domain.game.record.envelopes import as_heard
from starledger.domain.scoring.standings import winners
from starledger.scenarios import scenario_of

MOST_EVENTS = 3_000
"""How far back a report looks."""
USUAL_LENGTH = 6_000
LENGTHS = range(1_000, 20_001)
WHOLE_EVENTS = 30_000
WHOLE_LENGTH = 400_000
"""A reply has its text twice, and must stay within the 4 MiB that gRPC clients take."""


def _reader(games: Games, game: Game, caller: Caller, request: pb.GetReportRequest) -> str:
    if request.public:
        if request.seat:
            raise bad_value("seat", "The public report is for no seat.")
        return ""
    if not request.seat:
        held = games.grants(game, caller)
        if len(seats := [grant.name for grant in seats_held(held).values()]) > 1:
            raise which_seat(held)
        return "".join(seat for seat in seats if game.play is None or seat in game.play.seats)
    seat = seat_named(game, request.seat)
    if game.play and seat not in games.readable(game, caller):
        raise not_allowed(f"{seat}'s report has their secrets. Ask for the public one.")
    return seat


def _happenings(games: Games, game: Game, after: int, readable: Readable) -> Iterator[Happening]:
    for commit, body, numbers in games.stretches(game, after):
        events, secrets = as_heard(commit, body, readable)
        for number in numbers:
            yield Happening(events[number - body.first_event], body.actor)
            for seat, secret in secrets.get(number, ()):
                yield Happening(secret, body.actor, seat)


def report_for(games: Games, caller: Caller, request: pb.GetReportRequest) -> pb.Report:
    game = games.view(request.game_id, caller)
    if (length := request.max_length or USUAL_LENGTH) not in LENGTHS:
        message = f"A report may be limited to {LENGTHS[0]:,} to {LENGTHS[-1]:,} characters."
        raise bad_value("max_length", message)
    seat, scenario = _reader(games, game, caller, request), scenario_of(game)
    if after := request.after:
        check_event(game, after, "after")
    elif seat and game.play and not request.HasField("after"):
        after = game.play.seats[seat].last_answered
    situation, summary = Situation(game, scenario, seat), views.summary(game)
    start = max(after, game.events - (WHOLE_EVENTS if request.whole else MOST_EVENTS))
    talk = Readable() if request.public else games.readable(game, caller, seat)
    happenings = _happenings(games, game, start, replace(talk, seats=situation.team, earlier=()))
    leaders = winners(scenario, game.card, summary.players)
    sections = sections_of(game, scenario, situation, happenings, summary, leaders)
    if start > after:
        sections = with_a_gap(sections, after + 1, start)
    report = pb.Report(seat=seat, after=after, until=game.events, abridged=start > after)
    report.prompt = situation.prompt.id if situation.prompt else 0
    lay_out(report, situation.title(), sections, WHOLE_LENGTH if request.whole else length)
    return report
