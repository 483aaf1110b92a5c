"""The rules file that a command names, and what is wrong with it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Self

from starledger import v1 as pb
from starledger.cli import files
from starledger.cli.options import flag, option
from starledger.client import StarledgerError
from starledger.common import limits
from starledger.common.refusal import Refusal, bad_value, not_found
from starledger.common.words import count, listed
from starledger.formats.ready_rules import READY

RULES_HELP = "A rules file, or the name of one that `starledger house-rules list` shows."


def text_of(name: str) -> str:
    """A file outranks a ready one of the same name."""
    path = Path(name)
    if name in READY and not path.is_file():
        return READY[name]
    if name != "-" and not (name and path.exists()):
        ready = listed(list(READY))
        raise not_found("rules", f'There is no file called "{name}". The ready ones are {ready}.')
    return files.read_text(path, limits.RULES_BYTES)


def _placed(name: str, problem: pb.Problem) -> str:
    place = name, f"line {problem.row}" if problem.row else "", problem.field
    return f"{', '.join(filter(None, place))}: {problem.message}".replace("\n", " ")


def refusal_of(name: str, problems: list[pb.Problem], unlisted: int = 0) -> Refusal:
    lines = (f"\n  {_placed(name, each)}" for each in problems)
    message = f"{name} has {count(len(problems) + unlisted, 'problem')}.{''.join(lines)}"
    return Refusal(pb.REASON_BAD_RULES, message)


@dataclass
class Rules:
    """While a command runs, this puts the file's name to any problems that are found in it."""

    rules: Annotated[str | None, option("--rules", "RULES", RULES_HELP)] = None

    @cached_property
    def text(self) -> str:
        return "" if self.rules is None else text_of(self.rules)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        problems = error.problems if isinstance(error, Refusal | StarledgerError) else []
        if self.rules and problems and problems[0].reason == pb.REASON_BAD_RULES:
            raise refusal_of(self.rules, problems, getattr(error, "unlisted_problems", 0))


@dataclass
class OtherRules(Rules):
    """For a game that may have a file already."""

    no_rules: Annotated[bool, flag("--no-rules", "The scenario as it comes, with no file.")] = False

    @property
    def replacement(self) -> str | None:
        """None leaves the game's own."""
        if self.no_rules and self.rules is not None:
            raise bad_value("rules", "Give either --rules or --no-rules.")
        return self.text if self.no_rules or self.rules is not None else None
