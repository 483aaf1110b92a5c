"""Reading a plan, from its text or from its steps. It needs no game."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import Refusal, bad_value, over_limit
from starledger.common.words import check_text, count
from starledger.domain.hex.plans.step_reading import Reading, distance, impulse
from starledger.domain.hex.plans.steps import MOST_BREAKS, MOST_CHARACTERS, MOST_STEPS
from starledger.domain.hex.plans.words import Words, is_number, names_of, statements
from starledger.domain.hex.plans.writing import break_text, label, lifted, step_text, write_plan

MOST_DAMAGE = 1_000

_LINE_END = re.compile(r"\r\n?|\n")
_TIMING = re.compile(r"(always ?)?(now|((from|on|at) )?(impulse )?-?[0-9.]+)?")


class Problems(list[pb.Problem]):
    """What is wrong with a plan, line by line."""

    @contextmanager
    def on_line(self, line: int) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.append(refusal.as_problem(row=line))
            self[-1].field = "plan"

    def refuse(self) -> None:
        """If there are any."""
        if problems := sorted(self, key=lambda problem: problem.row):
            first, others = problems[0], len(problems) - 1
            more = f" The plan has {count(others, 'more problem')}." if others else ""
            message = f"Line {first.row}: {first.message}{more}"
            raise Refusal(pb.REASON_BAD_VALUE, message, field="plan", problems=problems)


class Reader:
    """It carries on past a bad line, so that all of them can be told at once."""

    def __init__(self, units: Iterable[str], now: int) -> None:
        """The names of `units` need no quotes, and `now` is the impulse that "now:" means."""
        self.plan, self.problems = pb.Plan(), Problems()
        self._names, self._now, self._ship = names_of(units), now, ""

    def read(self, asked: pb.Plan) -> None:
        self.plan.turn = asked.turn
        check_size(asked)
        if not asked.steps and not asked.breaks:
            for number, line in enumerate(_LINE_END.split(asked.text), 1):
                with self.problems.on_line(number):
                    self._read_line(line, number)
        else:
            self._read_messages(asked)
        check_size(self.plan)

    def _read_messages(self, asked: pb.Plan) -> None:
        """Through their text, so that both forms allow the same. Each counts as a line."""
        self._names = {}
        for number, step in enumerate(asked.steps, 1):
            with self.problems.on_line(number):
                if not step.state:
                    plain, self._ship = lifted(step), ""
                    self._read_line(f"{label(plain.ship)} {step_text(plain)}", number)
        for number, each in enumerate(asked.breaks, len(asked.steps) + 1):
            with self.problems.on_line(number):
                self._read_line(break_text(each), number)
        if asked.text and not self.problems and asked.text != write_plan(self.plan):
            raise bad_value("plan", "Send either a plan's text, or its steps and breaks.")

    def _read_line(self, line: str, number: int) -> None:
        check_text(line, "line", MOST_CHARACTERS)
        for words in statements(line):
            if words:
                with self.problems.on_line(number):
                    self._read_statement(Words(words, self._names), number)

    def _read_statement(self, words: Words, line: int) -> None:
        step = pb.PlanStep(line=line)
        while (heading := words.label()) is not None:
            self._read_label(heading, step)
        is_bare = not (step.impulse or step.from_impulse or step.always)
        if is_bare and not words:
            return
        if is_bare and words.next == "break" and words.keys[1:2] != ["free"]:
            self.plan.breaks.append(_read_break(words, line))
        elif is_bare and _is_turn(words.keys):
            self._read_turn(words)
            words.finish()
        else:
            self._read_timing(words, step)
            step.ship = self._ship
            self._read_step(words, step)

    def _read_step(self, words: Words, step: pb.PlanStep) -> None:
        Reading(words, step).read()
        self.plan.steps.append(_settled(step))

    def _read_label(self, words: Words, step: pb.PlanStep) -> None:
        if _is_turn(keys := words.keys):
            self._read_turn(words)
        elif keys and all(keys) and _TIMING.fullmatch(" ".join(keys)):
            self._read_timing(words, step)
            if words:
                impulse(words)
        elif not (name := words.rest()):
            raise bad_value("plan", "A colon comes after a ship's name or an impulse.")
        else:
            self._ship = name

    def _read_turn(self, words: Words) -> None:
        words.take("turn")
        turn = words.number("a turn", 1, limits.TURNS)
        if self.plan.turn not in (0, turn):
            raise bad_value("plan", f"The plan is for turn {self.plan.turn} already.")
        self.plan.turn = turn

    def _read_timing(self, words: Words, step: pb.PlanStep) -> None:
        step.always |= bool(words.take("always"))
        is_from = words.take("from impulse", "from")
        is_now = not is_from and words.take("now")
        is_on = words.take("on impulse", "at impulse", "impulse", "on", "at")
        if is_from or is_now or is_on or is_number(words.next):
            if step.impulse or step.from_impulse:
                raise bad_value("plan", "A step has one impulse.")
            when = self._now if is_now else impulse(words)
            step.impulse, step.from_impulse = (0, when) if is_from else (when, 0)
        step.always |= bool(words.take("always"))


def _is_turn(keys: Sequence[str]) -> bool:
    return len(keys) == 2 and keys[0] == "turn" and is_number(keys[1])


def check_size(plan: pb.Plan) -> None:
    if len(plan.text) > MOST_CHARACTERS:
        raise over_limit("characters in a plan", MOST_CHARACTERS, "plan")
    if len(plan.steps) > MOST_STEPS:
        raise over_limit("steps in a plan", MOST_STEPS, "plan")
    if len(plan.breaks) > MOST_BREAKS:
        raise over_limit("breaks in a plan", MOST_BREAKS, "plan")


def _settled(step: pb.PlanStep) -> pb.PlanStep:
    """A course or a defence stands in any case, so its impulse is when it begins."""
    if step.impulse and step.from_impulse:
        raise bad_value("plan", "A step is on an impulse or from one, and not both.")
    if step.WhichOneof("action") in ("course", "defence"):
        step.from_impulse, step.impulse, step.always = step.from_impulse or step.impulse, 0, False
    if step.impulse and step.always:
        message = f'A step is on one impulse or always. Write "from {step.impulse}: always".'
        raise bad_value("plan", message)
    if step.web.length > 1 and not step.web.direction:
        raise bad_value("plan", 'A web of more than one hex needs a direction, like "toward B".')
    return step


def _read_break(words: Words, line: int) -> pb.Break:
    asked = pb.Break(line=line)
    words.take("break")
    words.take("on", "when", "if")
    if words.take("within", "at range", "range"):
        asked.range = distance(words)
    elif words.take("seekers", "seeker"):
        words.one_of("within", "at range")
        asked.seeker_range = distance(words)
    elif words.take("launches", "launch"):
        asked.launch = True
    elif words.take("damage"):
        asked.damage = words.number("an amount of damage", 1, MOST_DAMAGE) if words else 1
        words.take("or more")
    elif words.take("drops", "drop"):
        asked.dropped = True
    elif words.take("at impulse", "impulse", "at") or is_number(words.next):
        asked.impulse = impulse(words)
    else:
        raise words.expected("a break: within 8, at 16, or on launch, damage, seekers or drop")
    if asked.WhichOneof("condition") in ("range", "seeker_range", "launch") and words.take(
        "of", "by", "from"
    ):
        asked.target = words.name()
    words.finish()
    return asked
