"""One admitted game as a table sees it: who is who, and what an organiser should look at."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from starledger import v1 as pb
from starledger.common.words import fold, listed
from starledger.domain.league.league import League
from starledger.domain.league.results import has_begun, has_ended
from starledger.domain.league.scheme import ordinal


@dataclass(slots=True)
class Fixture:
    admission: pb.Admission
    result: pb.GameResult
    people: list[int]
    """For each of the result's players, the id of the person that they are, or 0."""
    counts: bool
    provisional: bool = False
    notices: list[str] = field(default_factory=list)

    @property
    def order(self) -> tuple[str, int, str]:
        admission = self.admission
        return admission.date, self.result.create_time.ToMicroseconds(), admission.game_id


def fixture_of(league: League, admission: pb.Admission, result: pb.GameResult | None) -> Fixture:
    """With no result, the game cannot be read, and stands as it was when it was matched."""
    then = admission.sighting.result
    now = result or then
    matched = {x.player: league.person(x.member) for x in admission.matches if x.member}
    people = [x.id if (x := matched.get(each.matched_as)) else 0 for each in now.players]
    fixture = Fixture(admission, now, people, not admission.void_reason and has_begun(now))
    if admission.void_reason:
        return fixture
    has_changed = now.head != then.head
    doubts = [*_unsettled(result), *(_recast(then, now, matched) if has_changed else ())]
    fixture.provisional, fixture.notices = bool(doubts), doubts
    if has_changed and has_begun(then) and (moves := list(_moves(then, now))):
        fixture.notices.append(f"Since its players were matched, {listed(moves)}.")
    if now.hidden:
        fixture.notices.append("It has been hidden from the league, which keeps what it last saw.")
    return fixture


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
    were = {each.name: each.place for each in then.players}
    for player in now.players:
        if (was := were.get(player.matched_as, player.place)) != player.place:
            yield f"{player.name} has gone from {_placed(was)} to {_placed(player.place)}"


def _placed(place: int) -> str:
    return ordinal(place) if place else "no place"
