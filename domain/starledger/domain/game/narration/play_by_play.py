"""The events of refereed play and of the dice, as lines to read."""

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.deadlines import until_told
from starledger.common.phrases import pass_told, question_told
from starledger.common.words import listed
from starledger.domain.game.basics.handlers import Handler, on
from starledger.domain.game.contracts.details import FAMILIES
from starledger.domain.game.narration.context import Context, Lines
from starledger.domain.game.narration.pacing_lines import PACING_LINES

FOR_A_SEAT = ("order_sealed", "defaults_set", "planned", "mustered")
"""The kinds of event that a seat's own command records, though a referee can send it instead."""
_ONE_AT_A_TIME = {pb.QUESTION_FLIGHT: "move", pb.QUESTION_BROADSIDE: "fire with"}
"""These are answered for just one of the prompt's units."""
_SEAT_NEWS = {
    pb.SEAT_NEWS_JOINED: "sits down to play",
    pb.SEAT_NEWS_HAD_ENOUGH: "has had enough, and agrees to end the game",
    pb.SEAT_NEWS_PLAYS_ON: "wants to play on",
    pb.SEAT_NEWS_LEAVING: "will leave between turns",
    pb.SEAT_NEWS_LEFT: "has left the game",
    pb.SEAT_NEWS_AWAY: "has missed too many deadlines, so play will not wait for them",
    pb.SEAT_NEWS_BACK: "is back",
}


def prompt_line(prompt: pb.Prompt) -> str:
    if verb := _ONE_AT_A_TIME.get(prompt.question):
        asked = f"{verb} {listed(prompt.units, 'or')}"
    else:
        asked = f"{question_told(prompt.question)} for {listed(prompt.units)}"
    return f"Prompt {prompt.id}: {prompt.seat} is to {asked}."


def rolls_told(event: pb.Event) -> str:
    """Shuffles are left out, since the event's own line tells what came of them."""
    rolls = ["+".join(map(str, roll.faces)) for roll in event.rolls[:] if not roll.shuffle]
    return f" [Rolled {', '.join(rolls)}]" if rolls else ""


def play_line(context: Context, kind: str) -> str:
    """For one of the kinds in `PLAY_LINES`: its words, with its time and a full stop."""
    event, sender = context.event, context.actor.grant
    words = PLAY_LINES.handle(context, event, kind)
    if sender.role == pb.ROLE_REFEREE and (kind in FOR_A_SEAT or event.pass_changed.passing):
        words += f", from {sender.name} as referee"
    when = f"{Time.of(event.at)} " if event.HasField("at") else ""
    return words and f"{when}{words}."


def _new_dice(dice: pb.DiceState) -> str:
    return f"Their seed's SHA-256 is {dice.commitment}"


def _dice_changed(_: Context, dice: pb.DiceState) -> str:
    return f"The game has new dice. {_new_dice(dice)}, and the old seed was {dice.seed}"


def _lots_drawn(context: Context, lots: pb.Lots) -> str:
    drawn = ", ".join(lots.drawn) or "not yet known"
    return f"{context.sender} draws {lots.purpose}, from {len(lots.choices)}: {drawn}"


def _seat_changed(_: Context, change: pb.SeatChange) -> str:
    return f"{change.seat.name} {_SEAT_NEWS.get(change.news) or _balance(change.seat.balance)}"


def _balance(limits: pb.Balance) -> str:
    sizes = f"{limits.smallest or 'the smallest'} to {limits.largest or 'the largest'}"
    return f"draws ships from {sizes}, of {listed(limits.navies, 'or') or 'any navy'}"


def _mustered(context: Context, muster: pb.Muster) -> str:
    allies = f" with {listed(muster.allies)}" if muster.allies else ""
    side = f", for {muster.side}{allies}," if allies or muster.side != muster.player else ""
    deed = "withdraws their fleet" if muster.withdraw else f"musters {context.detail}"
    return f"{muster.player}{side * (not muster.withdraw)} {deed}"


def _started(_: Context, started: pb.Started) -> str:
    sides: dict[str, list[str]] = {}
    for seat in started.seats:
        sides.setdefault(seat.side, []).append(seat.name)
    teams = (s if names == [s] else f"{s} ({listed(names)})" for s, names in sides.items())
    return f"Battle is joined: {' against '.join(teams)}"


def _noted(context: Context, _: pb.Noted) -> str:
    changes = context.event.changes
    names = [each.name or "the seat" for each in changes.pieces]
    return f"The secret records of {listed([*names, *changes.gone])} change"


def _prompted(_: Context, prompted: pb.Prompted) -> str:
    asked = [prompt for prompt in prompted.prompts[:] if not prompt.answered]
    question = question_told(asked[0].question) if asked else "decide"
    seats, until = [prompt.seat for prompt in asked], until_told(prompted.wait)
    return f"Waiting for {listed(seats)} to {question}{until and f', until {until}'}"


def _order_given(context: Context, order: pb.Order) -> str:
    return "The order is a new plan" if order.HasField("plan") else context.detail


def _overridden(context: Context, override: pb.Override) -> str:
    if override.agreed_by:
        right = f"with the consent of {listed(override.agreed_by)}"
    else:
        right = "with nobody else to ask" if override.asked_by else "as referee"
    return f'{override.asked_by or context.sender}, {right}, {context.detail}: "{override.reason}"'


def _pass_changed(_: Context, seat: pb.Seat) -> str:
    return f"{seat.name} {'is passing' if seat.passing else 'stops passing'}"


def woken_told(woken: pb.Woken) -> str:
    if not woken.HasField("goes_on"):
        return f"The pass is over: {woken.cause}"
    return f"The pass {'stops' if woken.goes_on.stop.cause else 'will stop'}: {woken.cause}"


_BY_THE_RULE_SYSTEM: Handler[Context, str] = on(object, lambda context, _: context.detail)

PLAY_LINES = Lines(
    pb.Event,
    PACING_LINES,
    dice_fetched=on(pb.DiceState, lambda _, x: f"The game has dice. {_new_dice(x)}"),
    dice_changed=on(pb.DiceState, _dice_changed),
    seed_chosen=on(pb.DiceState, lambda _, x: f"The seed of the dice is {x.seed}"),
    entropy_added=on(pb.Entropy, lambda _, x: f"{x.player} stirs the dice"),
    lots_drawn=on(pb.Lots, _lots_drawn),
    seat_changed=on(pb.SeatChange, _seat_changed),
    mustered=on(pb.Muster, _mustered),
    started=on(pb.Started, _started),
    defaults_set=on(pb.Seat, lambda _, x: f"{x.name} sets their defaults"),
    noted=on(pb.Noted, _noted),
    prompted=on(pb.Prompted, _prompted),
    order_sealed=on(pb.OrderSealed, lambda _, x: f"{x.seat}'s order is in"),
    order_given=on(pb.Order, _order_given),
    overridden=on(pb.Override, _overridden),
    pass_changed=on(pb.Seat, _pass_changed),
    pass_set=on(pb.Pass, lambda _, x: f"The pass lasts until {pass_told(x)}"),
    woken=on(pb.Woken, lambda _, x: woken_told(x)),
    **dict.fromkeys(FAMILIES, _BY_THE_RULE_SYSTEM),
)
