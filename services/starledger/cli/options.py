"""Sets of options that many commands share."""

import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import wraps
from typing import Any, TypeVar

import typer

T = TypeVar("T")


def expanded(function: Callable[..., T], but: type | None = None) -> Callable[..., T]:
    """The function as Typer should see it: each dataclass parameter is replaced by its fields."""
    signature = inspect.signature(function)
    groups: dict[str, Any] = {
        p.name: p.annotation
        for p in signature.parameters.values()
        if is_dataclass(p.annotation) and p.annotation is not but
    }
    own = [p for p in signature.parameters.values() if p.name not in groups]
    shared = [p for group in groups.values() for p in inspect.signature(group).parameters.values()]

    @wraps(function)
    def gather(**given: Any) -> T:
        for name, group in groups.items():
            given[name] = group(**{each.name: given.pop(each.name) for each in fields(group)})
        return function(**given)

    parameters = [p.replace(kind=inspect.Parameter.KEYWORD_ONLY) for p in [*own, *shared]]
    gather.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    gather.__annotations__ = {p.name: p.annotation for p in parameters}
    return gather


class Commands(typer.Typer):
    """A group of commands whose functions may take sets of options."""

    def __init__(self, summary: str = "") -> None:
        super().__init__(
            help=summary or None,
            no_args_is_help=True,
            pretty_exceptions_enable=False,
            add_completion=False,
            context_settings={"help_option_names": ["-h", "--help"]},
        )

    def add(
        self, name: str, panel: str | None = None, settings: dict[str, Any] | None = None
    ) -> Callable[[Callable[..., T]], Callable[..., T]]:
        def register(function: Callable[..., T]) -> Callable[..., T]:
            self.command(name, rich_help_panel=panel, context_settings=settings)(expanded(function))
            return function

        return register
