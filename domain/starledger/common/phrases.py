"""Small messages of the API in words, for the server's sentences and a client's alike."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.clock_face import points_off
from starledger.common.deadlines import time_told
from starledger.common.words import count, listed

_QUESTIONS = {
    pb.QUESTION_ENERGY: "allocate energy",
    pb.QUESTION_MOVE: "move",
    pb.QUESTION_TAC: "choose tactical manoeuvres",
    pb.QUESTION_ACTIVITY: "launch or announce",
    pb.QUESTION_FIRE: "choose fire",
    pb.QUESTION_TRACTOR: "bid for tractors",
    pb.QUESTION_READY: "choose refits and a heading",
    pb.QUESTION_REDRAW: "demand any redraws",
    pb.QUESTION_ENTRY: "choose a place of entry",
    pb.QUESTION_PLOT: "write orders",
    pb.QUESTION_FLIGHT: "move a fighter group",
    pb.QUESTION_MISSILES: "aim salvo missiles",
    pb.QUESTION_SORTIES: "choose fighter attacks",
    pb.QUESTION_DEFENCE: "assign point defence",
    pb.QUESTION_BROADSIDE: "fire one ship",
    pb.QUESTION_BOARDING: "send boarders",
    pb.QUESTION_REPAIRS: "assign repairs",
    pb.QUESTION_PLAN: "file a plan",
}


def question_told(question: pb.Question.ValueType) -> str:
    return _QUESTIONS.get(question, "decide")


def pass_told(passing: pb.Pass) -> str:
    conditions = {
        str(Time.of(passing.until)): True,
        f"an enemy ship is within {passing.range}": passing.HasField("range"),
        f"a seeking weapon is within {passing.seeker_range}": passing.HasField("seeker_range"),
        "an enemy launches": passing.launch,
        "a ship is hit or lost": passing.damage,
    }
    but = listed([question_told(question) for question in passing.still_ask], "or")
    until = listed([words for words, is_set in conditions.items() if is_set], "or")
    until += ", and asks when you are needed" * passing.when_needed
    return f"{until}, but not when it is time to {but}" if but else until


def subject_line(subject: pb.Subject) -> str:
    if subject.HasField("ruling"):
        return f"the ruling {subject.ruling}"
    if subject.HasField("other"):
        return "the record"
    return f"fact {subject.fact}" if subject.HasField("fact") else f"award {subject.award}"


def request_told(request: pb.ConsentRequest) -> str:
    return (
        f"{request.sender.grant.name} asks to {request.purpose}. That is request {request.id}. "
        f"It is granted {grant_told(request)}."
    )


def grant_told(request: pb.ConsentRequest) -> str:
    agree = "agrees" if len(request.waiting_for) == 1 else "agree"
    closes = time_told(request.closes)
    if request.lapses:
        return f"if {listed(request.waiting_for)} {agree} by {closes}"
    return f"once {listed(request.waiting_for)} {agree}, or at {closes} if nobody has refused"


def point_told(x: float, y: float) -> str:
    return f"({round(x, 1) + 0:g}, {round(y, 1) + 0:g})"


def course_told(track: pb.Track | pb.Passage) -> str:
    """By the clock. A vector course is to a tenth of a point, so 12.5 is halfway from 12 to 1."""
    if not track.facing:
        return str(track.course)
    tenths = round(10 * points_off(track.direction.y, track.direction.x))
    return f"{((tenths - 10) % 120 + 10) / 10:g}"


def track_told(track: pb.Track | pb.Passage) -> str:
    place, facing = point_told(track.at.x, track.at.y), f", facing {track.facing}"
    motion = f"course {course_told(track)}, velocity {track.velocity}"
    return f"{place}, {motion}{facing * bool(track.facing)}"


def rules_refused(problems: Sequence[pb.Problem]) -> str:
    first = problems[0]
    place = ", ".join(filter(None, [f"line {first.row}" if first.row else "", first.field]))
    message = f"The rules file has {count(len(problems), 'problem')}"
    message += f"{', the first' * (len(problems) > 1)} at {place}: " if place else ": "
    return message + first.message
