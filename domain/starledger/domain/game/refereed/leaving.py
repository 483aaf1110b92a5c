"""Leaving a refereed game, and agreeing to end it."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.common.refusal import impossible
from starledger.domain.game.access.roles import (
    is_left_to_bots,
    people_seated,
)
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.game.draft import Draft
from starledger.domain.game.refereed.orders import require_started, seal_default, sending_seat
from starledger.domain.game.refereed.running import run_on
from starledger.domain.game.refereed.seat_changes import change_seat, sit_down_again, turning_up


def agree(draft: Draft, command: pb.Agree) -> None:
    seat = sending_seat(draft)
    require_started(draft)
    umpire = turning_up(draft, seat)
    if draft.play.seats[seat].had_enough != command.cancel:
        said = "has not agreed to end" if command.cancel else "has agreed already"
        raise impossible("agree", f"{seat} {said}.")
    news = pb.SEAT_NEWS_PLAYS_ON if command.cancel else pb.SEAT_NEWS_HAD_ENOUGH
    change_seat(umpire, seat, news, had_enough=not command.cancel)
    end_if_agreed(draft, umpire)


def _has_everybody_had_enough(seats: Sequence[pb.Seat]) -> bool:
    """Seats that are away are not counted, unless all are."""
    return all(seat.had_enough for seat in [each for each in seats if not each.away] or seats)


def end_if_agreed(draft: Draft, umpire: Umpire) -> None:
    if not draft.dry_run and _has_everybody_had_enough(people_seated(draft.game)):
        umpire.end("Everybody has had enough.")


def retire(draft: Draft, command: pb.Retire) -> None:
    seat, umpire = sending_seat(draft), Umpire(draft)
    require_started(draft)
    if not draft.scenario.refereeing.open_seating:
        message = f"Nobody leaves or joins a {draft.scenario.title.lower()} once it has started."
        raise impossible("retire", message)
    was = draft.play.seats[seat]
    if (was.leaving or was.left) != command.cancel:
        raise impossible("retire", f"{seat} {'has not left' if command.cancel else 'has left'}.")
    if command.cancel:
        sit_down_again(umpire, seat)
        return
    change_seat(umpire, seat, pb.SEAT_NEWS_LEAVING, leaving=True)
    if not (is_left_to_bots(draft.game) and draft.game.created.setup.turn_limit):
        if not people_seated(draft.game):
            message = f"{seat} is the last person playing. Agree to end the game instead."
            raise impossible("retire", message)
        end_if_agreed(draft, umpire)
    if draft.dry_run or draft.game.ended:
        return
    if draft.rules.between_turns(draft.game.public):
        run_on(draft, umpire)
    else:
        seal_default(draft, umpire, seat)


def require_an_end(draft: Draft) -> None:
    if not draft.game.created.setup.turn_limit:
        raise impossible("seat", "Bots alone would play for ever. That takes a turn limit.")
