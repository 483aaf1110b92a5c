"""Recording that a seat of a refereed game is passing, away, leaving or back."""

from typing import Any

from starledger import v1 as pb
from starledger.domain.game.draft import Draft
from starledger.domain.game.umpire import Umpire


def _changed(umpire: Umpire, seat: str, **changes: Any) -> pb.Seat:
    fields = {field.name: value for field, value in umpire.play.seats[seat].ListFields()}
    return pb.Seat(**fields | changes)


def change_seat(umpire: Umpire, seat: str, news: pb.SeatNews.ValueType, **changes: Any) -> None:
    change = pb.SeatChange(seat=_changed(umpire, seat, **changes), news=news)
    umpire.record(pb.Event(seat_changed=change))


def set_passing(umpire: Umpire, seat: str, passing: bool) -> None:
    umpire.record(pb.Event(pass_changed=_changed(umpire, seat, passing=passing)))


def turning_up(draft: Draft, seat: str) -> Umpire:
    umpire = Umpire(draft)
    if draft.play.seats[seat].away:
        change_seat(umpire, seat, pb.SEAT_NEWS_BACK, away=False, missed=0)
    return umpire


def sit_down_again(umpire: Umpire, seat: str) -> None:
    """A player comes back, or a seat changes hands. Nothing that was said for it before holds."""
    was = umpire.play.seats[seat]
    if was.passing:
        set_passing(umpire, seat, False)
    if was.leaving or was.left or was.had_enough or was.missed:
        afresh = dict.fromkeys(("leaving", "left", "had_enough", "away"), False)
        change_seat(umpire, seat, pb.SEAT_NEWS_JOINED, missed=0, **afresh)
    if was.left:
        umpire.report(pb.Fact(join=pb.Join(player=seat)))
