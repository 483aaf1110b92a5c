"""Filing a plan, trying one out, and reading back the one that stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli import files
from starledger.cli.editing import MOST_BYTES, Scratch
from starledger.cli.options import Commands, For, Many, Wait, flag, option
from starledger.cli.render.terminal import emit, notice, say, warn
from starledger.cli.seat import PANEL, Seat
from starledger.cli.session import Session
from starledger.cli.systems.interface import Plans
from starledger.client import StarledgerError
from starledger.common.clock import Time
from starledger.common.refusal import bad_value, impossible
from starledger.common.words import listed

commands = Commands()


@dataclass
class Source:
    lines: Annotated[
        Many,
        typer.Argument(metavar="[LINE...]", help='Each in quotes, or "-" for standard input.'),
    ] = None
    file: Annotated[Path | None, option("--file", "FILE", "Read it from a file.")] = None
    edit: Annotated[bool, flag("--edit", "Change the standing plan in $EDITOR.")] = False
    stand: Annotated[bool, flag("--stand", "Answer by letting your plan stand.")] = False
    clear: Annotated[bool, flag("--clear", "File a plan with nothing in it.")] = False
    add: Annotated[bool, flag("--add", "Put the new lines after the standing plan.")] = False

    @property
    def given(self) -> list[str]:
        ways = {"lines": self.lines, "--file": self.file, "--edit": self.edit}
        ways |= {"--stand": self.stand, "--clear": self.clear}
        return [name for name, value in ways.items() if value]

    def text(self) -> str:
        if not (path := Path("-") if self.lines == ["-"] else self.file):
            return "\n".join(self.lines or ())
        return files.read_text(path, MOST_BYTES)


@commands.add("plan", PANEL)
def plan(
    session: Session,
    source: Source,
    dry_run: Annotated[bool, flag("--dry-run", "Show its path, and file nothing.")] = False,
    with_map: Annotated[bool, typer.Option("--map/--no-map", help="Draw that path.")] = True,
    more: Annotated[bool, flag("--more", "File it, but keep play waiting for you.")] = False,
    prompt: Annotated[int, option("--prompt", "ID", "Default: the last you were shown.")] = 0,
    wait: Wait = False,
    seat: For = "",
) -> None:
    """Say what your ships do when you are not asked. With no plan, show the one that stands.

    A new plan replaces the last, and answers your prompt if play has stopped for plans.

    For example: starledger plan "pursue" "fire all within 4" "defend"
    """
    if len(source.given) > 1:
        raise bad_value("plan", f"Give the plan in one way, not by {listed(source.given)}.")
    if source.add and not (source.lines or source.file):
        raise bad_value("add", "--add needs lines to add, or --file.")
    planning = _Planning(Seat(session, seat), source)
    if not source.given and not dry_run:
        planning.show()
        return
    answering = 0 if dry_run or more else planning.prompt_to_answer(prompt)
    if source.stand and not dry_run:
        planning.let_stand(answering, wait=wait)
        return
    if dry_run:
        planning.try_out(planning.text(), with_map=with_map)
    else:
        planning.file(planning.text(), answering, wait=wait)


def _filing(receipt: pb.Receipt) -> pb.PlanFiled:
    secrets = (secret.event for entry in receipt.entries for secret in entry.secrets)
    return next(each.plan_filed for each in secrets if each.HasField("plan_filed"))


class _Planning:
    def __init__(self, seat: Seat, source: Source) -> None:
        self._seat, self._source, self._json = seat, source, seat.session.json
        seat.secrets()
        if (plans := seat.system.plans) is None:
            raise impossible(
                "plan", f"A {seat.system.title} game has written orders, and no plans."
            )
        if seat.view.game.stage == pb.STAGE_MUSTERING:
            raise impossible("plan", "The game has not started yet.")
        self._plans: Plans = plans
        filed = next((each for each in seat.view.plans if each.seat == seat.name), None)
        filed = filed or pb.PlanView(plan=pb.Plan(turn=seat.view.game.clock.turn))
        self._standing, self._step_texts = filed.plan, filed.step_texts
        self._kept = self._standing.text.splitlines() if source.add else []
        self._scratch = Scratch(seat.session, seat.game.id, seat.name)

    def show(self) -> None:
        standing, name = self._standing, self._seat.name
        if self._json:
            emit({"plan": standing})
            return
        if standing.text:
            say(f"{name}'s plan, at {Time.of(self._seat.view.game.clock)}:")
            _indented(standing.text.splitlines())
        else:
            say(f"{name} has {'no more steps in their' if standing.steps else 'no'} plan.")
        fates = {"Done": pb.STEP_STATE_DONE, "Dropped": pb.STEP_STATE_DROPPED}
        steps = zip(standing.steps, self._step_texts, strict=True)
        in_order = sorted(steps, key=lambda each: each[0].ended.impulse)
        for heading, state in fates.items():
            told = [
                f'{Time.of(step.ended)} {step.ship}, "{text}". {step.cause}'.rstrip()
                for step, text in in_order
                if step.state == state
            ]
            if told:
                say(f"{heading} in this turn:")
                _indented(told)
        if standing.stopped_by:
            say(f"Play has stopped for a break: {standing.stopped_by}.")

    def prompt_to_answer(self, number: int) -> int:
        """0 unless play has stopped for plans."""
        asked = self._seat.prompt
        if number or self._seat.is_over or (asked and asked.prompt.question == pb.QUESTION_PLAN):
            asked = self._seat.prompt_to_answer(number)
        return asked.prompt.id if asked and asked.prompt.question == pb.QUESTION_PLAN else 0

    def let_stand(self, answering: int, *, wait: bool) -> None:
        if not answering:
            raise impossible("stand", "You are not asked for a plan, so yours stands as it is.")
        receipt = self._seat.send(pb.Command(order=pb.Order(prompt=answering)))
        self._seat.report(wait=wait, also={"receipt": receipt})

    def text(self) -> str:
        source = self._source
        if source.edit:
            return self._scratch.edited(self._standing.text, self._plans.reminder)
        if source.stand or not source.given:
            return self._standing.text
        return "\n".join([*self._kept, source.text()])

    def _place(self, line: int) -> str:
        """The server counts the lines that were kept, and their writer does not."""
        typed = line - len(self._kept)
        return f"Line {typed}" if typed > 0 else "In the standing plan"

    def _remark_on(self, filed: pb.PlanFiled) -> None:
        warn(f"{self._place(x.line)}: {x.text}" if x.line else x.text for x in filed.notes)

    def try_out(self, text: str, *, with_map: bool) -> None:
        try:
            filed = _filing(self._seat.game.file_plan(text, dry_run=True))
        except StarledgerError as error:
            raise self._refused(error, text) from None
        if self._json:
            emit({"plan": filed})
            return
        say(filed.text or "The plan has no steps.")
        self._plans.paths(self._seat.view, filed.paths, with_map)
        self._remark_on(filed)
        notice("That was a dry run: nothing was filed.")
        self._say_kept()

    def file(self, text: str, answering: int, *, wait: bool) -> None:
        seat, written = self._seat, pb.Plan(text=text)
        order = pb.Order(prompt=answering, plan=written)
        try:
            receipt = seat.send(
                pb.Command(order=order) if answering else pb.Command(file_plan=written)
            )
        except StarledgerError as error:
            raise self._refused(error, text) from None
        self._scratch.discard()
        filed = _filing(receipt)
        if not self._json:
            say(f"Filed{':' if filed.text else ', with no steps.'}")
            _indented(filed.text.splitlines())
            self._remark_on(filed)
            say()
        seat.report(wait=wait, also={"plan": filed, "receipt": receipt})

    def _refused(self, error: StarledgerError, text: str) -> Exception:
        if not any(problem.row for problem in error.problems):
            self._say_kept()
            return error
        notice("Error: The plan is refused, and the old one stands.")
        lines, shown = re.split(r"\r\n?|\n", text), 0
        for problem in error.problems:
            if problem.row != shown:
                shown = problem.row
                notice(f"  {self._place(shown)}: {lines[shown - 1].strip()[:200]}")
            notice(f"    {problem.message}")
        if error.unlisted_problems:
            notice(f"  and {error.unlisted_problems} more.")
        if (typed := self._source.lines or [])[1:] and not any(" " in each for each in typed):
            notice("Each argument is a line, so put quotes round one that has several words.")
        self._say_kept()
        return typer.Exit(1)

    def _say_kept(self) -> None:
        if self._source.edit:
            notice("What you wrote is kept, and `starledger plan --edit` opens it again.")


def _indented(lines: Sequence[str]) -> None:
    for line in lines:
        say(f"  {line}")
