"""The events of refereed play, as lines to read."""

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.deadlines import until_told
from starledger.common.phrases import pass_told, question_told
from starledger.common.words import listed
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.game.narration.pacing_lines import pacing_line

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
    """The line itself tells what came of a shuffle."""
    rolls = ["+".join(map(str, roll.faces)) for roll in event.rolls if not roll.shuffle]
    return f" [Rolled {', '.join(rolls)}]" if rolls else ""


def play_line(scenario: Scenario, event: pb.Event, sender: pb.Grant) -> str:
    """Empty for an event that is not of refereed play, or of the dice."""
    detail, kind = (
        scenario.referee.tell(event) if scenario.referee else "",
        event.WhichOneof("kind"),
    )
    words = (
        _dice(kind, event, sender)
        or _setting_up(kind, event, detail)
        or _asking(kind, event)
        or pacing_line(kind, event, sender)
        or detail
    )
    if kind == "overridden":
        words = f'{sender.name}, as referee, {detail}: "{event.overridden.reason}"'
    for_a_seat = (
        kind in ("order_sealed", "defaults_set", "planned", "mustered")
        or event.pass_changed.passing
    )
    if for_a_seat and sender.role == pb.ROLE_REFEREE:
        words += f", from {sender.name} as referee"
    when = f"{Time.of(event.at)} " if event.HasField("at") else ""
    return words and f"{when}{words}."


def _dice(kind: str | None, event: pb.Event, sender: pb.Grant) -> str:
    match kind:
        case "dice_fetched":
            return f"The game has dice. Their seed's SHA-256 is {event.dice_fetched.commitment}"
        case "dice_changed":
            dice = event.dice_changed
            return (
                f"The game has new dice. Their seed's SHA-256 is {dice.commitment}, "
                f"and the old seed was {dice.seed}"
            )
        case "lots_drawn":
            lots = event.lots_drawn
            drawn = ", ".join(lots.drawn) or "not yet known"
            return f"{sender.name} draws {lots.purpose}, from {len(lots.choices)}: {drawn}"
        case "entropy_added":
            return f"{event.entropy_added.player} stirs the dice"
        case "seed_chosen":
            return f"The seed of the dice is {event.seed_chosen.seed}"
    return ""


def _balance(limits: pb.Balance) -> str:
    sizes = f"{limits.smallest or 'the smallest'} to {limits.largest or 'the largest'}"
    return f"draws ships from {sizes}, of {listed(limits.navies, 'or') or 'any navy'}"


def _setting_up(kind: str | None, event: pb.Event, detail: str) -> str:
    match kind:
        case "seat_changed":
            change = event.seat_changed
            return (
                f"{change.seat.name} {_SEAT_NEWS.get(change.news) or _balance(change.seat.balance)}"
            )
        case "mustered":
            muster = event.mustered
            allies = f" with {listed(muster.allies)}" if muster.allies else ""
            side = f", for {muster.side}{allies}," if allies or muster.side != muster.player else ""
            deed = "withdraws their fleet" if muster.withdraw else f"musters {detail}"
            return f"{muster.player}{side * (not muster.withdraw)} {deed}"
        case "started":
            sides: dict[str, list[str]] = {}
            for seat in event.started.seats:
                sides.setdefault(seat.side, []).append(seat.name)
            teams = (s if names == [s] else f"{s} ({listed(names)})" for s, names in sides.items())
            return f"Battle is joined: {' against '.join(teams)}"
        case "defaults_set":
            return f"{event.defaults_set.name} sets their defaults"
        case "noted":
            names = [each.name or "the seat" for each in event.changes.pieces]
            return f"The secret records of {listed([*names, *event.changes.gone])} change"
    return ""


def _asking(kind: str | None, event: pb.Event) -> str:
    match kind:
        case "prompted":
            asked = [prompt for prompt in event.prompted.prompts if not prompt.answered]
            question = question_told(asked[0].question) if asked else "decide"
            seats, until = [prompt.seat for prompt in asked], until_told(event.prompted.wait)
            return f"Waiting for {listed(seats)} to {question}{until and f', until {until}'}"
        case "order_sealed":
            return f"{event.order_sealed.seat}'s order is in"
        case "pass_changed":
            changed = event.pass_changed
            return f"{changed.name} {'is passing' if changed.passing else 'stops passing'}"
        case "pass_set":
            return f"The pass lasts until {pass_told(event.pass_set)}"
        case "woken":
            return woken_told(event.woken)
    return ""


def woken_told(woken: pb.Woken) -> str:
    return f"The pass {'stops' if woken.HasField('goes_on') else 'is over'}: {woken.cause}"
