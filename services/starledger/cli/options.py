"""Declaring commands, and the options that many of them share."""

import inspect
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import fields, is_dataclass
from functools import wraps
from typing import Annotated, Any, TypeVar

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption
from typer.models import CommandInfo

T = TypeVar("T")

Many = list[str] | None
"""Of an option that may be repeated."""


def option(name: str, metavar: str | None, text: str, panel: str | None = None) -> object:
    return typer.Option(name, metavar=metavar, help=text, rich_help_panel=panel)


def flag(name: str, text: str) -> object:
    return option(name, None, text)


AllSeats = Annotated[bool, flag("--all-seats", "Every seat, where you are host or referee.")]
DryRun = Annotated[bool, flag("--dry-run", "Show what it would do, and store nothing.")]
For = Annotated[str, option("--for", "PLAYER", "As referee, or if you hold several seats.")]
Wait = Annotated[bool, flag("--wait", "Follow the game until you are asked.")]


def expanded(function: Callable[..., T], but: type | None = None) -> Callable[..., T]:
    """The function as Typer should see it: each dataclass parameter is replaced by its fields.

    One that is a context manager is entered for the length of the command.
    """
    signature = inspect.signature(function)
    groups: dict[str, Any] = {
        p.name: p.annotation
        for p in signature.parameters.values()
        if is_dataclass(p.annotation) and p.annotation is not but
    }
    parameters = [
        each.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        # The session's options are the same everywhere, so help lists them last.
        for p in sorted(signature.parameters.values(), key=lambda p: p.name == "session")
        for each in (
            inspect.signature(p.annotation).parameters.values() if p.name in groups else [p]
        )
    ]

    @wraps(function)
    def gather(**given: Any) -> T:
        with ExitStack() as stack:
            for name, group in groups.items():
                given[name] = group(**{each.name: given.pop(each.name) for each in fields(group)})
                if isinstance(given[name], AbstractContextManager):
                    stack.enter_context(given[name])
            return function(**given)

    gather.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    gather.__annotations__ = {p.name: p.annotation for p in parameters}
    return gather


def _without_types(parameters: list[T]) -> list[T]:
    """Typer's help would show "<bool>" after each flag, and "<list[str]>" after what repeats."""
    for each in parameters:
        if isinstance(each, TyperOption) and each.is_flag:
            each.metavar = ""
        elif isinstance(each, TyperOption) and each.multiple:
            each.metavar = each.metavar or each.opts[0].lstrip("-").upper()
        elif isinstance(each, TyperArgument) and each.nargs != 1:
            each.display_type_rich = lambda ctx: None  # type: ignore[method-assign]
    return parameters


class Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_types(super().get_params(ctx))


class Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_types(super().get_params(ctx))


class Commands(typer.Typer):
    """Commands whose functions may take sets of options.

    With a summary they are a group, like `dispute`, which help lists in `panel`.
    """

    def __init__(
        self, summary: str = "", panel: str | None = None, cls: type[Group] = Group
    ) -> None:
        super().__init__(
            cls=cls,
            help=summary or None,
            rich_help_panel=panel,
            no_args_is_help=True,
            pretty_exceptions_enable=False,
            add_completion=False,
            context_settings={"help_option_names": ["-h", "--help"]},
        )

    def add(
        self,
        name: str,
        panel: str | None = None,
        settings: dict[str, Any] | None = None,
        cls: type[Command] = Command,
    ) -> Callable[[Callable[..., T]], Callable[..., T]]:
        def register(function: Callable[..., T]) -> Callable[..., T]:
            add = self.command(name, cls=cls, rich_help_panel=panel, context_settings=settings)
            add(expanded(function))
            return function

        return register

    def only(self, name: str) -> list[CommandInfo]:
        """The command of that name or, if there is none, all of them."""
        known = self.registered_commands
        return [each for each in known if each.name == name] or known
