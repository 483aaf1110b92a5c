"""Finding the command that was typed, running it, and reporting its failure."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from pkgutil import resolve_name
from traceback import print_exception
from typing import Annotated, Any

import typer

from starledger import v1 as pb
from starledger.cli import commands
from starledger.cli.options import Commands
from starledger.cli.render.terminal import notice, say
from starledger.client import StarledgerError
from starledger.common.package_fault import PackageFault
from starledger.common.refusal import Refusal


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version  # It is slow to import.

        say(f"starledger {version('starledger')}")
        raise typer.Exit


def _root(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    pass


@lru_cache
def parser(first: str = "", second: str = "") -> Any:
    """For a command line that starts with these words. Only what they name is imported and built.

    If they name no command it has them all, so that it can list them or suggest one.
    """
    app = Commands("Keep the score of tabletop starship battles, and settle the arguments.")
    app.callback()(_root)
    named = [place for place, names in commands.INDEX.items() if first in names.split()]
    for place in named or commands.INDEX:
        found: Commands = copy(resolve_name(f"{commands.__name__}.{place}"))
        if found.info.help:
            found.registered_commands = found.only(second)
            app.add_typer(found, name=commands.INDEX[place], rich_help_panel=found.rich_help_panel)
        else:
            app.registered_commands += found.only(first)
    return typer.main.get_command(app)


def _complain(message: str, rule: str, problems: Sequence[pb.Problem]) -> None:
    notice(f"Error: {message}" + (f" ({rule})" if rule else ""))
    for problem in problems:
        column = f", column {problem.field}" if problem.field else ""
        place = f"row {problem.row}{column}: " if problem.row else ""
        notice(f"  {place}{problem.message}")


def run(arguments: Sequence[str]) -> int:
    """Run one command, and give its exit status."""
    try:
        for argument in arguments:
            argument.encode()
        parser(*arguments[:2])(arguments, prog_name="starledger")
    except SystemExit as exit_:
        return int(exit_.code or 0)
    except Refusal as refusal:
        _complain(refusal.message, refusal.rule, refusal.problems)
    except PackageFault as fault:
        print_exception(fault.__cause__ or fault)
        notice(f"Error: {fault}")
    except StarledgerError as error:
        _complain(error.message, error.rule, error.problems)
        if error.unlisted_problems:
            notice(f"  and {error.unlisted_problems} more.")
        for note in getattr(error, "__notes__", ()):
            notice(note)
        if error.code.name == "UNAVAILABLE" and not error.reason:
            notice("Start one with `starledger serve`, or name another with --server.")
    except UnicodeEncodeError:
        notice("Error: An argument is not valid text in this terminal's encoding.")
    except ValueError as error:
        if "out of range" not in str(error):  # As protobuf says of a number too big to send.
            raise
        notice(f"Error: {error}.")
    return 1
