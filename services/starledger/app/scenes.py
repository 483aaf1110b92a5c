"""A game at a point: as it was recorded then, or as it has since been corrected."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from starledger import v1 as pb
from starledger.domain.game.clock import Time
from starledger.domain.game.game import Game
from starledger.domain.game.refusal import Refusal, bad_value
from starledger.domain.scenarios import scorer_of
from starledger.domain.scoring.hindsight import Scoring, facts_by, score_afresh
from starledger.domain.scoring.ledger import Ledger
from starledger.domain.scoring.standings import added


class Record(Protocol):
    """Where games' commits are found: the store, or an exported file."""

    def after_commit(self, game_id: str, commits: int) -> Game: ...

    def commit(self, game_id: str, number: int) -> pb.Commit: ...

    def commit_holding(self, game_id: str, event: int) -> int: ...

    def last_commit_by(self, game_id: str, time: Time) -> int: ...

    def ledger(self, game: Game) -> Ledger: ...


@dataclass(frozen=True)
class Scene:
    game: Game
    afresh: Scoring | None = None
    """Present if the game's ships and totals were worked out again, rather than replayed."""


def check_event(now: Game, event: int, field: str = "at") -> None:
    if event < 1:
        raise bad_value(field, f"Events are numbered from 1, so there is no event {event}.")
    if event > now.events:
        message = f"The game has {now.events} events, so there is no event {event}."
        raise Refusal(pb.REASON_PAST_THE_END, message, field=field)


def _checked_time(now: Game, at: pb.GameTime) -> Time:
    """With no impulse, the end of the turn or as far as it has got."""
    turn_length = scorer_of(now).turn_length
    time = Time(at.turn, at.impulse or turn_length)
    time.check(turn_length)
    if Time(at.turn, at.impulse) > now.clock:
        message = f"The game has only reached {now.clock}."
        raise Refusal(pb.REASON_PAST_THE_END, message, field="at")
    return min(time, now.clock)


def scene_at(
    record: Record, now: Game, point: pb.Point, rulings: Mapping[str, str] | None = None
) -> Scene:
    """`rulings` outrank the game's own."""
    then = _as_recorded(record, now, point)
    if not point.as_corrected and not rulings:
        return Scene(then)
    ledger = record.ledger(now if point.as_corrected else then)
    facts = None
    if point.as_corrected and point.HasField("time"):
        facts = facts_by(ledger, _checked_time(now, point.time))
    elif point.as_corrected and then.events < now.events:
        facts = facts_by(ledger, then.clock, then.events)
    game = then.copy()
    game.rulings = {**ledger.game.rulings, **(rulings or {})}
    scoring = score_afresh(ledger, facts, game.rulings)
    game.card, game.totals = scoring.card, added({}, scoring.awards)
    return Scene(game, scoring)


def _as_recorded(record: Record, now: Game, point: pb.Point) -> Game:
    if point.HasField("event"):
        check_event(now, point.event)
        commits = record.commit_holding(now.id, point.event) - 1
        return _partway(record, now, commits, lambda game, _: game.events < point.event)
    if point.HasField("time"):
        time = _checked_time(now, point.time)
        commits = min(record.last_commit_by(now.id, time), now.commits)
        return _partway(record, now, commits, lambda _, event: _happened_by(event, time))
    return now


def _happened_by(event: pb.Event, time: Time) -> bool:
    """One commit of an imported sheet spans many impulses."""
    if event.HasField("fact_recorded"):
        return Time.of(event.fact_recorded.fact.at) <= time
    return event.HasField("points_awarded")


def _partway(
    record: Record, now: Game, commits: int, wanted: Callable[[Game, pb.Event], bool]
) -> Game:
    """The game after so many commits, and the wanted events from the start of the next."""
    if commits == now.commits:
        return now
    game = record.after_commit(now.id, commits)
    opened = game.copy()
    body = opened.open(record.commit(now.id, commits + 1))
    for event in body.events:
        if not wanted(opened, event):
            break
        opened.apply(event, body.actor)
    return opened if opened.events > game.events else game
