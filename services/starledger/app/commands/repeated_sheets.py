"""Refusing a sheet that a game has had already, however it has been saved since."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from starledger import v1 as pb
from starledger.app.reading.games import Games
from starledger.common.clock import Time
from starledger.common.messages import copied
from starledger.common.refusal import Refusal
from starledger.common.words import fold
from starledger.domain.game.basics.facts import kind_of
from starledger.domain.game.game import Game
from starledger.formats.grid import some_rows
from starledger.formats.sheet import Line

MOST_STARTS = 20
"""How many places in one earlier import are tried as the start of the sheet."""


def refuse_a_repeat(games: Games, game: Game, lines: Sequence[Line]) -> None:
    """Rows that have since been struck out, as by an undo, may be entered again."""
    if not lines or lines[0].stated.turn > game.latest.turn:
        return
    rows: dict[int, int] = {}  # By the id of the fact that each repeats.
    struck: set[int] = set()
    for _, request in groupby(_commits_since(games, game, lines[0].stated.turn), _request_of):
        imported: list[pb.Fact] = []
        for body in request:
            if body.command.HasField("transcribe"):
                recorded = (each for each in body.events if each.HasField("fact_recorded"))
                imported += (each.fact_recorded.fact for each in recorded)
            elif rows:
                _note_strikes(body, struck)
        rows |= _repeated(lines, imported)
    if standing := [fact for fact in rows if fact not in struck]:
        which = some_rows(sorted({rows[fact] for fact in standing}))
        message = (
            f"This sheet is a repeat: the game has {which} already, from fact {standing[0]} on. "
            "Delete the rows that it has, or undo the earlier import. If it all really happened "
            f'again, say so in a new "note" on row {lines[0].row}.'
        )
        raise Refusal(pb.REASON_BAD_SHEET, message, field="sheet")


def _commits_since(games: Games, game: Game, turn: int) -> Iterator[pb.CommitBody]:
    """All that can hold a fact of that turn, or for turn 0 the whole game."""
    last_before = games.commits_around(game.id, Time(turn, 0))[0]
    start = pb.CommitBody.FromString(games.commit(game.id, max(last_before, 1)).body)
    return (body for _, body, _ in games.stretches(game, start.first_event - 1))


def _request_of(body: pb.CommitBody) -> tuple[int, str]:
    return body.actor.grant.id, body.request_id


def _note_strikes(body: pb.CommitBody, struck: set[int]) -> None:
    for event in body.events:
        if event.HasField("fact_struck"):
            struck.add(event.fact_struck.id)
        elif event.HasField("fact_corrected"):
            struck.discard(event.fact_corrected.now.fact.id)


def _repeated(lines: Sequence[Line], imported: list[pb.Fact]) -> dict[int, int]:
    """The rows that one earlier import had, by fact id, if the sheet repeats it.

    It does if it starts at some row of that import, and most of its rows from there on are the
    same. So it may have been extended, shortened or mended. One row in common may be chance,
    unless neither has any other.
    """
    starts = (at for at, fact in enumerate(imported) if _is_same(lines[0], fact))
    for start in islice(starts, MOST_STARTS):
        pairs = list(zip(lines, imported[start:], strict=False))
        same = {fact.id: line.row for line, fact in pairs if _is_same(line, fact)}
        if 2 * len(same) > len(pairs) and (len(same) > 1 or len(lines) == len(imported) == 1):
            return same
    return {}


def _is_same(line: Line, fact: pb.Fact) -> bool:
    """A time that the row leaves unsaid was the clock's, which may have moved since."""
    turn, impulse = line.stated
    return (
        turn in (0, fact.at.turn)
        and impulse in (0, fact.at.impulse)
        and kind_of(line.fact) == kind_of(fact)
        and _gist(line.fact) == _gist(fact)
    )


def _gist(fact: pb.Fact) -> pb.Fact:
    """Without its number, its time, or the way in which its names are spelt."""
    gist = copied(fact)
    gist.ClearField("id")
    gist.ClearField("at")
    gist.note = fold(fact.note)
    happening = getattr(gist, gist.WhichOneof("happening") or "")
    for part in (happening, *gist.hit.attackers):
        for name in ("player", "ship"):
            if hasattr(part, name):
                setattr(part, name, fold(getattr(part, name)))
    return gist
