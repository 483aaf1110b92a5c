"""Every command, and how its failures are reported."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib.metadata import version
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli import seat
from starledger.cli.commands import (
    admin,
    audit,
    board,
    consent,
    deadlines,
    disputes,
    draws,
    explaining,
    hosting,
    importing,
    joining,
    league,
    offline,
    ordering,
    planning,
    playing,
    post,
    reading,
    renaming,
    rules,
    seating,
    serve,
    ships,
    simulate,
    table,
    webhooks,
)
from starledger.cli.options import Commands
from starledger.cli.render.terminal import notice, say
from starledger.cli.systems import system_commands
from starledger.cli.systems.hex import commands as hex_commands
from starledger.cli.systems.thrust import commands as thrust_commands
from starledger.client import StarledgerError
from starledger.common.refusal import Refusal

app = Commands("Keep the score of tabletop starship battles, and settle the arguments.")
for _module in (
    *(offline, rules, simulate, serve, hosting, joining, importing),
    *(table, reading, league, explaining, renaming, audit),
):
    app.registered_commands += _module.commands.registered_commands
_DIALECTS = {"hex": hex_commands, "thrust": thrust_commands}
app.registered_commands += system_commands.merged(
    {name: each.GAME for name, each in _DIALECTS.items()}
)
for _module in (board, playing, planning, post, seating, consent):
    app.registered_commands += _module.commands.registered_commands
ordering.commands.registered_commands += system_commands.merged(
    {name: each.ORDERS for name, each in _DIALECTS.items()}, "order "
)
app.add_typer(ordering.commands, name="order", rich_help_panel=seat.PANEL)
app.add_typer(deadlines.commands, name="deadline", rich_help_panel=seat.PANEL)
app.add_typer(ships.commands, name="ships", rich_help_panel=offline.PANEL)
app.add_typer(table.report, name="report", rich_help_panel=table.PANEL)
app.add_typer(draws.commands, name="draw", rich_help_panel=table.PANEL)
app.add_typer(disputes.commands, name="dispute", rich_help_panel=explaining.PANEL)
app.add_typer(webhooks.commands, name="webhook", rich_help_panel=seat.PANEL)
app.add_typer(admin.commands, name="admin", rich_help_panel=serve.PANEL)


def _print_version(asked: bool) -> None:
    if asked:
        say(f"starledger {version('starledger')}")
        raise typer.Exit


@app.callback()
def _root(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def _complain(message: str, rule: str, problems: Sequence[pb.Problem]) -> None:
    notice(f"Error: {message}" + (f" ({rule})" if rule else ""))
    for problem in problems:
        column = f", column {problem.field}" if problem.field else ""
        place = f"row {problem.row}{column}: " if problem.row else ""
        notice(f"  {place}{problem.message}")


@cache
def _parser() -> Callable[..., object]:
    """Typer would build it again for each command that a process runs."""
    return typer.main.get_command(app)


def run(arguments: Sequence[str]) -> int:
    """Run one command, and give its exit status."""
    try:
        for argument in arguments:
            argument.encode()
        _parser()(arguments, prog_name="starledger")
    except SystemExit as exit_:
        return int(exit_.code or 0)
    except Refusal as refusal:
        _complain(refusal.message, refusal.rule, refusal.problems)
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
