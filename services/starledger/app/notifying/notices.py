"""What a game has to tell the people in it. A notice is made from public facts alone."""

from collections.abc import Iterator
from hashlib import sha256

from google.protobuf.timestamp_pb2 import Timestamp

from starledger import v1 as pb
from starledger.app.reading.games import Games, damaged
from starledger.domain.game.game import Game
from starledger.domain.game.pacing_lines import until_told
from starledger.domain.game.play_by_play import question_told
from starledger.domain.game.roles import JUDGES, bots, holders
from starledger.domain.game.words import listed
from starledger.domain.scenarios import scenario_of
from starledger.domain.scoring.standings import ranked, winners
from starledger.store.agenda import Addressed


def addressed(games: Games, game: Game) -> Iterator[Addressed]:
    """Every notice that stands now, once for each grant that may have it."""
    if game.ended:
        ending = _ending(game, _end_time(games, game))
        yield from (Addressed(ending, x.id, True) for x in game.grants.values() if not x.bot)
        return
    judges = [grant for grant in game.grants.values() if grant.role in JUDGES]
    for notice in _prompts(games, game):
        yield from (Addressed(notice, grant.id, True) for grant in holders(game, notice.seat))
        yield from (Addressed(notice, grant.id, False) for grant in judges)


def notices_for(games: Games, game_id: str, digest: str, *, all_seats: bool) -> list[pb.Notice]:
    """By the game itself, which the projection may be behind. `digest` is of a token."""
    if (current := games.current(game_id)) is None:
        return []
    held = games.store.unlocked_by(digest, game_id)
    every = addressed(games, current.game)
    wanted = (x.notice for x in every if x.grant in held and (x.is_own or all_seats))
    return list({notice.id: notice for notice in wanted}.values())


def _about(game: Game, kind: pb.NoticeKind.ValueType, name: str, time: Timestamp) -> pb.Notice:
    return pb.Notice(
        id=f"msg_{game.id}_{name}",
        kind=kind,
        game_id=game.id,
        title=game.created.setup.title,
        time=time,
        clock=game.clock.message(),
    )


def _prompts(games: Games, game: Game) -> Iterator[pb.Notice]:
    if (play := game.play) is None or game.incomplete:
        return
    seats = [x for x in play.waiting_for if x not in bots(game) and not play.seats[x].away]
    if not seats:
        return
    wait, until = play.wait, until_told(play.wait)
    time = _body(games, game, games.commit_holding(game.id, play.prompts[seats[0]].id)).time
    for seat in seats:
        prompt = play.prompts[seat]
        name = f"{prompt.id}_{sha256(seat.encode()).hexdigest()[:12]}"
        notice = _about(game, pb.NOTICE_KIND_PROMPT, name, time)
        notice.seat, notice.prompt, notice.question = seat, prompt.id, prompt.question
        notice.text = (
            f"{notice.title}, turn {game.clock.turn}: {seat} must "
            f"{question_told(prompt.question)}{until and f' by {until}'}."
        )
        if wait.HasField("deadline"):
            notice.deadline.CopyFrom(wait.deadline)
        yield notice


def _ending(game: Game, time: Timestamp) -> pb.Notice:
    notice = _about(game, pb.NOTICE_KIND_GAME_ENDED, "end", time)
    notice.text = f"{notice.title} is over."
    if game.disputes:
        notice.text += " The result waits on a dispute."
    elif won := winners(scenario_of(game), ranked(game.card, game.totals)):
        notice.text += f" {listed(won)} won."
    return notice


def _end_time(games: Games, game: Game) -> Timestamp:
    """Little follows the end of a game, so it is looked for backwards."""
    for number in range(game.commits, 0, -1):
        body = _body(games, game, number)
        if any(event.HasField("game_ended") for event in body.events):
            return body.time
    raise damaged(game.id, "its end is missing")


def _body(games: Games, game: Game, number: int) -> pb.CommitBody:
    return pb.CommitBody.FromString(games.commit(game.id, number).body)
