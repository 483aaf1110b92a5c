"""A game at a point: as it was recorded then, or as it has since been corrected."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.refusal import Refusal, bad_value
from starledger.domain.game.basics.rulings import chosen
from starledger.domain.game.game import Game
from starledger.domain.scoring.corrected_view import Scoring, facts_by, score_afresh
from starledger.domain.scoring.house_rules.variant import rules_of
from starledger.domain.scoring.ledger import AMENDMENTS, Ledger
from starledger.scenarios import scenario_of, scorer_of


class Record(Protocol):
    """Where games' commits are found: the store, or an exported file."""

    def after_commit(self, game_id: str, commits: int) -> Game: ...

    def commit(self, game_id: str, number: int) -> pb.Commit: ...

    def commit_holding(self, game_id: str, event: int) -> int: ...

    def commits_around(self, game_id: str, time: Time) -> tuple[int, int]: ...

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
    reached = max(now.clock, now.furthest)
    if Time(at.turn, at.impulse) > reached:
        message = f"The game has only reached {reached}."
        raise Refusal(pb.REASON_PAST_THE_END, message, field="at")
    return min(time, reached)


def scene_at(
    record: Record,
    now: Game,
    point: pb.Point,
    rulings: Mapping[str, str] | None = None,
    rules: str | None = None,
) -> Scene:
    """`rules` take the place of any file that the game has, and `rulings` outrank all."""
    then = _as_recorded(record, now, point)
    is_imagined = bool(rulings) or rules is not None
    if not point.as_corrected and not is_imagined:
        return Scene(then)
    if is_imagined:
        scenario_of(now).require_package()
    ledger = record.ledger(now if point.as_corrected else then)
    facts = None
    if point.as_corrected and point.HasField("time"):
        facts = facts_by(ledger, _checked_time(now, point.time))
    elif point.as_corrected and then.events < now.events:
        facts = facts_by(ledger, then.clock, then.events)
    game = then.copy()
    game.change_rules(rules_of(ledger.scenario, ledger.game, rules))
    game.rulings |= chosen(scenario_of(game).choices(), rulings or {})
    scoring = score_afresh(ledger, facts, game if is_imagined else None)
    game.card, game.totals = scoring.card, scoring.totals
    return Scene(game, scoring)


def _as_recorded(record: Record, now: Game, point: pb.Point) -> Game:
    if point.HasField("event"):
        check_event(now, point.event)
        commit = record.commit_holding(now.id, point.event)
        return _partway(record, now, commit, lambda game, _: game.events < point.event)[0]
    if point.HasField("time"):
        return _as_play_left(record, now, _checked_time(now, point.time))
    return now


def _as_play_left(record: Record, now: Game, time: Time) -> Game:
    """The game with the last event of this time or earlier, just before play moved on from it."""

    def happened(_: Game, event: pb.Event) -> bool:
        return max(Time.of(event.at), Time.of(event.fact_recorded.fact.at)) <= time

    last, following = record.commits_around(now.id, time)
    game, was_cut = _partway(record, now, min(last, now.commits), happened)
    if was_cut or game.clock > time:
        return game
    return record.after_commit(now.id, following - 1) if 0 < following <= now.commits else now


def _partway(
    record: Record, now: Game, commit: int, wanted: Callable[[Game, pb.Event], bool]
) -> tuple[Game, bool]:
    """The game after a commit's first events, and whether any were left out.

    Half a correction never held, so one is not cut.
    """
    game = record.after_commit(now.id, commit - 1)
    body, correcting = game.open(record.commit(now.id, commit)), False
    for event in body.events:
        if not correcting and not wanted(game, event):
            return game, True
        game.apply(event, body.actor)
        correcting = correcting or event.WhichOneof("kind") in AMENDMENTS
    return game, False
