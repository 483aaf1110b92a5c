"""What a club's channel is told of a game: a few lines a turn, from public facts alone."""

from collections.abc import Iterator
from functools import partial
from hashlib import sha256

from starledger import v1 as pb
from starledger.app.projections.notices import about, ending, people_awaited
from starledger.app.reading.games import Games
from starledger.common.clock import HOUR
from starledger.common.deadlines import until_told
from starledger.common.happenings import form_name
from starledger.common.people import who
from starledger.common.words import listed
from starledger.domain.game.game import Game
from starledger.domain.game.narration.events import dispute_line, fact_line
from starledger.domain.scoring.ledger import Ledger
from starledger.domain.scoring.standings import ranked_sides, ranks
from starledger.domain.scoring.timeline import OutOfReach
from starledger.scenarios import scenario_of
from starledger.store.timers import Addressed, Audience

MOST_HEADLINES = 10
MOST_PLAYERS = 20


def for_channels(games: Games, game: Game) -> Iterator[Addressed]:
    """The news that stands now, once for each grant that may have it posted."""
    audience = Audience.GAMES_OWN_CHANNEL if game.private else Audience.ANY_CHANNEL
    for notice in _news(games, game):
        yield from (Addressed(notice, x.id, audience) for x in game.grants.values() if not x.bot)


def news_for(games: Games, game_id: str, digest: str, webhook: pb.Webhook) -> list[pb.Notice]:
    """By the game itself, and in full. `digest` is of the token of the webhook's owner."""
    if (current := games.current(game_id)) is None:
        return []
    game, held = current.game, games.store.unlocked_by(digest, game_id)
    if game.grants.keys().isdisjoint(held) or (game.private and not webhook.game_id):
        return []
    news = list(_news(games, game))
    for notice in news:
        if notice.kind in (pb.NOTICE_KIND_TURN, pb.NOTICE_KIND_GAME_ENDED):
            turn = game.clock.turn - (notice.kind == pb.NOTICE_KIND_TURN)
            lines = games.past(game).consult(partial(_headlines, turn=turn))
            notice.text = "\n".join([notice.text, *lines])
    return news


def _news(games: Games, game: Game) -> Iterator[pb.Notice]:
    if game.incomplete:
        return
    for dispute in game.disputes.values():
        notice = about(game, pb.NOTICE_KIND_DISPUTE, f"dispute_{dispute.id}", game.update_time)
        notice.about = dispute.id
        notice.text = f"{notice.title}: {dispute_line(dispute, who(dispute.opener))}"
        yield notice
    if game.ended:
        yield _result(games, game)
    elif game.stage == pb.STAGE_PLAYING and len(game.card.players) > 1:
        yield _turn(game)
        yield from _waiting(game)


def _scores(game: Game) -> str:
    players = ranks(game)
    totals = [f"{each.name} {each.total}" for each in players[:MOST_PLAYERS]]
    lines = [f"Score: {', '.join(totals)}{', ...' * (len(players) > MOST_PLAYERS)}."]
    sides = ranked_sides(game, scenario_of(game), players)[:MOST_PLAYERS]
    if any(len(side.players) > 1 for side in sides):
        lines.append(f"Sides: {', '.join(f'{side.name} {side.total}' for side in sides)}.")
    return "\n".join(lines) if players else ""


def _result(games: Games, game: Game) -> pb.Notice:
    """Its id follows its words, so a result that a dispute changes or confirms is told again."""
    notice = ending(games, game)
    notice.text = f"{notice.text}\n{_scores(game)}".strip()
    notice.id += f"_{sha256(notice.text.encode()).hexdigest()[:12]}"
    return notice


def _turn(game: Game) -> pb.Notice:
    turn = game.clock.turn
    notice = about(game, pb.NOTICE_KIND_TURN, f"turn_{turn}", game.update_time)
    if turn == 1:
        notice.text = f"{notice.title} has begun, playing {scenario_of(game).title}."
    else:
        notice.text = f"{notice.title}, turn {turn}.\n{_scores(game)}"
    return notice


def _waiting(game: Game) -> Iterator[pb.Notice]:
    """Only by post. A live game stops many times a minute, with its players looking on."""
    if (play := game.play) is None:
        return
    wait, seats = play.wait, people_awaited(game)
    if seats and wait.seconds >= HOUR:
        notice = about(game, pb.NOTICE_KIND_WAITING, f"wait_{wait.prompt}", game.update_time)
        until = until_told(wait)
        notice.prompt, notice.text = wait.prompt, f"{notice.title} is waiting for {listed(seats)}"
        notice.text += f", until {until}." if until else "."
        if until:
            notice.deadline.CopyFrom(wait.deadline)
        yield notice


def _headlines(ledger: Ledger, turn: int) -> list[str]:
    """The last of a turn's losses and captures, as corrected."""
    scenario, timeline = ledger.scenario, ledger.timeline
    if not ledger.is_whole and timeline.after_time.turn >= turn:
        raise OutOfReach
    kinds = {form.name for form in scenario.forms if form.headline}
    facts = [x for x in timeline.standing() if x.at.turn == turn and form_name(x) in kinds]
    return [fact_line(scenario, fact) for fact in facts[-MOST_HEADLINES:]]
