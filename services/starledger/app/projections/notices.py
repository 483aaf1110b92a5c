"""What a game has to tell the people in it. A notice is made from public facts alone."""

from collections.abc import Iterator
from hashlib import sha256

from google.protobuf.timestamp_pb2 import Timestamp

from starledger import v1 as pb
from starledger.app.reading.games import Games, damaged
from starledger.common.deadlines import time_told, until_told
from starledger.common.phrases import question_told, request_told
from starledger.common.words import listed
from starledger.domain.game.access.roles import JUDGES, bots, holders
from starledger.domain.game.disputes.tally import yet_to_vote
from starledger.domain.game.game import Game
from starledger.domain.game.narration.access_lines import access_told
from starledger.domain.scoring.standings import ranks, winners
from starledger.scenarios import scenario_of
from starledger.store.timers import Addressed, Audience


def addressed(games: Games, game: Game) -> Iterator[Addressed]:
    """Every notice that stands now, once for each grant that may have it."""
    judges = [grant for grant in game.grants.values() if grant.role in JUDGES]
    if game.ended:
        over = ending(games, game)
        yield from (Addressed(over, x.id) for x in game.grants.values() if not x.bot)
    if game.incomplete:
        return
    for notice in _prompts(games, game):
        yield from (Addressed(notice, grant.id) for grant in holders(game, notice.seat))
        yield from (Addressed(notice, grant.id, Audience.ALL_SEATS) for grant in judges)
    for notice in _requests(games, game):
        yield from (Addressed(notice, grant.id) for grant in holders(game, notice.seat))
    for dispute in game.disputes.values():
        for notice in _votes(games, game, dispute):
            # A seat that was revoked keeps its vote, so it is told too.
            grants = [*holders(game, notice.seat), *dispute.seats]
            own = {grant.id for grant in grants if grant.name == notice.seat}
            yield from (Addressed(notice, grant) for grant in own)
    if game.access_unseen:
        restored = about(
            game, pb.NOTICE_KIND_RESTORED, "restored", _time(games, game, game.restored)
        )
        restored.text = f"{restored.title}: {access_told(game.access)}"
        yield from (Addressed(restored, x.id) for x in judges if x.role == pb.ROLE_HOST)


def notices_for(games: Games, game_id: str, digest: str, *, all_seats: bool) -> list[pb.Notice]:
    """By the game itself, which the projection may be behind. `digest` is of a token."""
    if (current := games.current(game_id)) is None:
        return []
    held = games.store.unlocked_by(digest, game_id)
    theirs = (each for each in addressed(games, current.game) if each.grant in held)
    wanted = (each.notice for each in theirs if each.audience == Audience.OWN or all_seats)
    return list({notice.id: notice for notice in wanted}.values())


def about(game: Game, kind: pb.NoticeKind.ValueType, name: str, time: Timestamp) -> pb.Notice:
    """A restored game uses numbers again, and a reopened one ends again. Their ids must differ."""
    again = max(game.restored, game.reopened)
    return pb.Notice(
        id=f"msg_{game.id}_{name}{f'_{again}' * bool(again)}",
        kind=kind,
        game_id=game.id,
        title=game.created.setup.title,
        time=time,
        clock=game.clock.message(),
    )


def _for_seat(
    game: Game, kind: pb.NoticeKind.ValueType, number: int, seat: str, time: Timestamp
) -> pb.Notice:
    notice = about(game, kind, f"{number}_{sha256(seat.encode()).hexdigest()[:12]}", time)
    notice.seat = seat
    return notice


def _requests(games: Games, game: Game) -> Iterator[pb.Notice]:
    for request in game.requests.values():
        time = _time(games, game, request.id)
        for seat in request.waiting_for:
            notice = _for_seat(game, pb.NOTICE_KIND_CONSENT, request.id, seat, time)
            notice.about, notice.text = request.id, f"{notice.title}: {request_told(request)}"
            notice.deadline.CopyFrom(request.closes)
            yield notice


def _votes(games: Games, game: Game, dispute: pb.Dispute) -> Iterator[pb.Notice]:
    if not dispute.as_of:
        return
    time, closes = _time(games, game, dispute.id), time_told(dispute.closes)
    for seat in yet_to_vote(dispute):
        notice = _for_seat(game, pb.NOTICE_KIND_VOTE, dispute.id, seat, time)
        notice.about = dispute.id
        notice.text = f"{notice.title}: {seat} can vote in dispute {dispute.id} until {closes}."
        notice.deadline.CopyFrom(dispute.closes)
        yield notice


def people_awaited(game: Game) -> list[str]:
    if (play := game.play) is None:
        return []
    return [x for x in play.waiting_for if x not in bots(game) and not play.seats[x].away]


def _prompts(games: Games, game: Game) -> Iterator[pb.Notice]:
    if (play := game.play) is None or not (seats := people_awaited(game)):
        return
    wait, until = play.wait, until_told(play.wait)
    time = _time(games, game, play.prompts[seats[0]].id)
    for seat in seats:
        prompt = play.prompts[seat]
        notice = _for_seat(game, pb.NOTICE_KIND_PROMPT, prompt.id, seat, time)
        notice.prompt, notice.question = prompt.id, prompt.question
        notice.text = (
            f"{notice.title}, turn {game.clock.turn}: {seat} must "
            f"{question_told(prompt.question)}{until and f' by {until}'}."
        )
        if wait.HasField("deadline"):
            notice.deadline.CopyFrom(wait.deadline)
        yield notice


def ending(games: Games, game: Game) -> pb.Notice:
    notice = about(game, pb.NOTICE_KIND_GAME_ENDED, "end", _end_time(games, game))
    notice.text = f"{notice.title} is over."
    if game.disputes:
        notice.text += " The result waits on a dispute."
    elif won := winners(scenario_of(game), game.card, ranks(game)):
        notice.text += f" {listed(won)} won."
    return notice


def _end_time(games: Games, game: Game) -> Timestamp:
    """Little follows the end of a game, so it is looked for backwards."""
    for number in range(game.commits, 0, -1):
        body = _body(games, game, number)
        if any(event.HasField("game_ended") for event in body.events):
            return body.time
    raise damaged(game.id, "its end is missing")


def _time(games: Games, game: Game, event: int) -> Timestamp:
    return _body(games, game, games.commit_holding(game.id, event)).time


def _body(games: Games, game: Game, number: int) -> pb.CommitBody:
    return pb.CommitBody.FromString(games.commit(game.id, number).body)
