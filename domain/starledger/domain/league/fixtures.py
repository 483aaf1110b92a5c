"""One admitted game as a table sees it: who is who, and what an organiser should look at."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.words import fold, listed
from starledger.domain.league.league import League
from starledger.domain.league.results import has_begun, has_ended, likeness
from starledger.domain.league.scheme import ordinal


class Side(NamedTuple):
    """A side that has a place or, unless points are pooled, one player."""

    place: int
    people: tuple[int, ...]
    """The id of the person that each player is, or 0."""
    won: bool


class Fixture(NamedTuple):
    admission: pb.Admission
    result: pb.GameResult
    is_read: bool
    """If not, the result is that of when its players were matched."""
    order: tuple[str, int, str]
    people: tuple[int, ...]
    """For each of the result's players."""
    sides: tuple[Side, ...]
    likeness: frozenset[tuple[str, str]]
    counts: bool
    provisional: bool
    in_doubt: tuple[int, ...]
    """If so, everybody who was matched to it, even if it now gives them nothing."""
    notices: tuple[str, ...]


def fixture_of(league: League, admission: pb.Admission, result: pb.GameResult | None) -> Fixture:
    """With no result, the game cannot be read, and stands as it was when it was matched."""
    then = admission.sighting.result
    now = result or then
    matched = {x.player: league.person(x.member) for x in admission.matches if x.member}
    people = tuple(x.id if (x := matched.get(each.matched_as)) else 0 for each in now.players)
    is_void = bool(admission.void_reason)
    doubts = () if is_void else (*_unsettled(result), *_recast(then, now, matched))
    return Fixture(
        admission,
        now,
        is_read=result is not None,
        order=(admission.date, now.create_time.ToMicroseconds(), admission.game_id),
        people=people,
        sides=_sides(now, people),
        likeness=likeness(now),
        counts=not is_void and has_begun(now),
        provisional=bool(doubts),
        in_doubt=tuple(each.id for each in matched.values()) if doubts else (),
        notices=() if is_void else (*doubts, *_news(then, now)),
    )


def _sides(result: pb.GameResult, people: Sequence[int]) -> tuple[Side, ...]:
    sides: dict[tuple[int, str, bool], list[int]] = {}
    for player, person in zip(result.players, people, strict=True):
        if place := player.place:
            sides.setdefault((place, player.side or player.name, player.won), []).append(person)
    return tuple(Side(place, tuple(on_it), won) for (place, _, won), on_it in sides.items())


def _news(then: pb.GameResult, now: pb.GameResult) -> Iterator[str]:
    if now.head != then.head and has_begun(then) and (moves := list(_moves(then, now))):
        yield f"Since its players were matched, {listed(moves)}."
    if now.amended and not has_ended(then):  # There is no final result to compare it with.
        yield "It has been corrected or reopened since it ended."
    if now.hidden:
        yield "It has been hidden from the league, which keeps what it last saw."


def _unsettled(result: pb.GameResult | None) -> Iterator[str]:
    if result is None:
        yield "Its record cannot be read, so it stands as it did when its players were matched."
        return
    if result.disputed:
        yield "A dispute is open."
    if not has_begun(result):
        yield "Nobody has scored yet, so it does not count."
    elif not has_ended(result):
        yield "It has not ended, and counts as it stands."


def _recast(
    then: pb.GameResult, now: pb.GameResult, matched: dict[str, pb.Member]
) -> Iterator[str]:
    """What has happened to the game's players. It is settled by matching them again."""
    if now.head == then.head:
        return
    for player in now.players:
        person = matched.get(player.matched_as)
        if not player.matched_as and player.place and not player.bot:
            yield f"{player.name} came into it later, and is a guest until matched."
        elif player.matched_as and fold(player.name) not in _names(player.matched_as, person):
            counts_for = f"still counts for {person.name}" if person else "is still a guest"
            yield f"{player.matched_as} has been renamed {player.name} in it, and {counts_for}."
    remaining = {each.matched_as for each in now.players}
    for player in then.players:
        if player.name not in remaining and player.place:
            yield f"{player.name} is no longer one of its players."


def _names(matched_as: str, person: pb.Member | None) -> set[str]:
    return {fold(matched_as), fold(person.name if person else matched_as)}


def _moves(then: pb.GameResult, now: pb.GameResult) -> Iterator[str]:
    were = {each.name: each for each in then.players}
    for player in now.players:
        if (was := were.get(player.matched_as, player)).place != player.place:
            yield f"{player.name} has gone from {_placed(was.place)} to {_placed(player.place)}"
        elif was.won != player.won:
            yield f"{player.name} {'now' if player.won else 'no longer'} wins"


def _placed(place: int) -> str:
    return ordinal(place) if place else "no place"
