"""Calling a package's code, so that its mistakes stay in the game where they happen."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from starledger.common.package_fault import PackageFault

P = ParamSpec("P")
T = TypeVar("T")


def guarded(
    code: Callable[P, T], what: str, allowed: tuple[type[Exception], ...] = ()
) -> Callable[P, T]:
    """Left as it is, `SystemExit` would end a thread that every game needs."""

    def call(*arguments: P.args, **named: P.kwargs) -> T:
        try:
            return code(*arguments, **named)
        except allowed:
            raise
        except (Exception, SystemExit) as error:
            raise PackageFault(f"{what} failed with {type(error).__name__}.") from error

    return call
