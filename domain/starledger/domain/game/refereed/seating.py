"""Coming and going in a refereed game: agreeing to stop, leaving, bots and balance."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.common.refusal import impossible
from starledger.common.words import clean_name
from starledger.domain.game.access.joining import give_seat_to_bot
from starledger.domain.game.access.roles import (
    JUDGES,
    is_left_to_bots,
    people_seated,
    require,
    seat_named,
)
from starledger.domain.game.draft import Draft
from starledger.domain.game.refereed.orders import require_started, seal_default, sending_seat
from starledger.domain.game.refereed.play import SERVER
from starledger.domain.game.refereed.running import run_on
from starledger.domain.game.refereed.seat_changes import change_seat, sit_down_again, turning_up
from starledger.domain.game.refereed.umpire import Umpire
from starledger.domain.game.table.reporting import require_play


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
    """Those who are away cannot keep the others playing."""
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


def seat_bot(draft: Draft, command: pb.SeatBot) -> None:
    require(draft.actor, JUDGES, "seat a bot")
    require_play(draft)
    play, name = draft.play, clean_name(command.seat, "seat")
    give_seat_to_bot(draft, play.seat_called(name) or name)
    if play.started and is_left_to_bots(draft.game):
        require_an_end(draft)
    elif play.started and people_seated(draft.game):
        end_if_agreed(draft, Umpire(draft))


def require_an_end(draft: Draft) -> None:
    if not draft.game.created.setup.turn_limit:
        raise impossible("seat", "Bots alone would play for ever. That takes a turn limit.")


def balance(draft: Draft, asked: pb.Balance) -> None:
    require(draft.actor, JUDGES, "balance the game")
    require_play(draft)
    umpire, seat = Umpire(draft), seat_named(draft.game, asked.player, "player")
    limits = draft.rules.checked_balance(draft.game.known_to(SERVER), asked)
    limits.player = seat
    change_seat(umpire, seat, pb.SEAT_NEWS_BALANCED, balance=limits)
