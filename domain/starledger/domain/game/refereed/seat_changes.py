"""Recording that a seat of a refereed game is passing, away, leaving or back."""

from typing import Any

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.messages import changed
from starledger.common.refusal import impossible, over_limit
from starledger.domain.game.access.roles import holders
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.game.draft import Draft

NEEDS_ITS_CODE = "The game has started. To take over a seat, ask the host for that seat's code."


def change_seat(umpire: Umpire, seat: str, news: pb.SeatNews.ValueType, **changes: Any) -> None:
    change = pb.SeatChange(seat=changed(umpire.play.seats[seat], **changes), news=news)
    umpire.record(pb.Event(seat_changed=change))


def set_passing(umpire: Umpire, seat: str, passing: bool) -> None:
    umpire.record(pb.Event(pass_changed=changed(umpire.play.seats[seat], passing=passing)))


def turning_up(draft: Draft, seat: str) -> Umpire:
    umpire = Umpire(draft)
    if draft.play.seats[seat].away:
        change_seat(umpire, seat, pb.SEAT_NEWS_BACK, away=False, missed=0)
    return umpire


def sit_down_again(umpire: Umpire, seat: str) -> None:
    """Reset a seat that is returned to or changes hands: it is not passing, away or leaving."""
    was = umpire.play.seats[seat]
    if was.passing:
        set_passing(umpire, seat, False)
    if was.leaving or was.left or was.had_enough or was.missed:
        afresh = dict.fromkeys(("leaving", "left", "had_enough", "away"), False)
        change_seat(umpire, seat, pb.SEAT_NEWS_JOINED, missed=0, **afresh)
    if was.left:
        umpire.report(pb.Fact(join=pb.Join(player=seat)))


def ask_again(umpire: Umpire, seat: str) -> None:
    """Reopen a seat's prompt, if it was marked as answered only because the seat was away."""
    prompt = umpire.play.prompts.get(seat)
    if prompt and prompt.answered and seat not in umpire.play.sealed:
        umpire.record(pb.Event(prompt_reopened=pb.OrderSealed(seat=seat, prompt=prompt.id)))


def require_room(draft: Draft) -> None:
    if draft.play.started and not draft.scenario.refereeing.open_seating:
        raise impossible("code", NEEDS_ITS_CODE)
    play = draft.play
    taken = [x for x in play.seats if play.started or x in play.musters or holders(draft.game, x)]
    if len(taken) >= limits.SEATS:
        raise over_limit("seats in a refereed game", limits.SEATS)
