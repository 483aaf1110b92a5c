"""The events of refereed play, as lines to read."""

from starledger import v1 as pb
from starledger.domain.game.clock import Time
from starledger.domain.game.protocols import Scenario
from starledger.domain.game.words import listed

QUESTIONS = {
    pb.QUESTION_ENERGY: "allocate energy",
    pb.QUESTION_MOVE: "move",
    pb.QUESTION_TAC: "choose tactical manoeuvres",
    pb.QUESTION_ACTIVITY: "launch or announce",
    pb.QUESTION_FIRE: "choose fire",
}


def question_told(question: pb.Question.ValueType) -> str:
    return QUESTIONS.get(question, "decide")


def prompt_line(prompt: pb.Prompt) -> str:
    asked = f"{question_told(prompt.question)} for {listed(prompt.units)}"
    return f"Prompt {prompt.id}: {prompt.seat} is to {asked}."


def rolls_told(event: pb.Event) -> str:
    rolls = ("+".join(map(str, roll.faces)) for roll in event.rolls)
    return f" [Rolled {', '.join(rolls)}]" if event.rolls else ""


def play_line(scenario: Scenario, event: pb.Event, sender: pb.Grant) -> str:
    """Empty for an event that is not of refereed play."""
    if scenario.referee is None:
        return ""
    detail, kind = scenario.referee.tell(event), event.WhichOneof("kind")
    words = _setting_up(kind, event, detail) or _asking(kind, event, sender) or detail
    if kind == "overridden":
        words = f'{sender.name}, as referee, {detail}: "{event.overridden.reason}"'
    when = f"{Time.of(event.at)} " if event.HasField("at") else ""
    return words and f"{when}{words}."


def _setting_up(kind: str | None, event: pb.Event, detail: str) -> str:
    match kind:
        case "entropy_added":
            return f"{event.entropy_added.player} stirs the dice"
        case "seed_chosen":
            return f"The seed of the dice is {event.seed_chosen.seed}"
        case "mustered":
            muster = event.mustered
            side = f", for {muster.side}," if muster.side != muster.player else ""
            return f"{muster.player}{side} musters {detail}"
        case "started":
            sides: dict[str, list[str]] = {}
            for seat in event.started.seats:
                sides.setdefault(seat.side, []).append(seat.name)
            return f"Battle is joined: {' against '.join(map(listed, sides.values()))}"
        case "defaults_set":
            return f"{event.defaults_set.name} sets their defaults"
        case "noted":
            names = [each.name or "the seat" for each in event.changes.pieces]
            return f"The secret records of {listed([*names, *event.changes.gone])} change"
    return ""


def _asking(kind: str | None, event: pb.Event, sender: pb.Grant) -> str:
    match kind:
        case "prompted":
            asked = [prompt for prompt in event.prompted.prompts if not prompt.answered]
            question = question_told(asked[0].question) if asked else "decide"
            return f"Waiting for {listed([prompt.seat for prompt in asked])} to {question}"
        case "order_sealed":
            seat = event.order_sealed.seat
            by = f", from {sender.name} as referee" if sender.role == pb.ROLE_REFEREE else ""
            return f"{seat}'s order is in{by}"
        case "pass_changed":
            changed = event.pass_changed
            return f"{changed.name} {'is passing' if changed.passing else 'stops passing'}"
        case "pass_set":
            return f"The pass lasts until {pass_told(event.pass_set)}"
        case "woken":
            return f"The pass is over: {event.woken.cause}"
    return ""


def pass_told(passing: pb.Pass) -> str:
    conditions = {
        str(Time.of(passing.until)): True,
        f"an enemy ship is within {passing.range}": passing.HasField("range"),
        f"a seeking weapon is within {passing.seeker_range}": passing.HasField("seeker_range"),
        "an enemy launches": passing.launch,
        "a ship is hit": passing.damage,
    }
    but = listed([question_told(question) for question in passing.still_ask], "or")
    until = listed([words for words, is_set in conditions.items() if is_set], "or")
    return f"{until}, but not when it is time to {but}" if but else until
