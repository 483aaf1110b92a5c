"""`starledger report`: a command for each built-in happening, and for each of a game's own."""

import inspect
from collections.abc import Callable, Sequence
from functools import partial, wraps
from shlex import quote
from typing import Any

from typer.main import get_command, get_group

from starledger import v1 as pb
from starledger.cli import refused_reports
from starledger.cli.built_in import SCENARIOS
from starledger.cli.confirming import NewPlayer, confirming
from starledger.cli.options import Commands, DryRun, For, Group
from starledger.cli.panels import TABLE
from starledger.cli.parse.happenings import FORMS, command_name, forms_in, reader, written
from starledger.cli.render.terminal import as_help
from starledger.cli.session import Session
from starledger.client import StarledgerError
from starledger.common.clock import Time
from starledger.common.happenings import COMMON
from starledger.common.refusal import Refusal

_SUMMARY = "Report a happening: launch, hit, board and the rest."
_HELP = ("-h", "--help")


def _sending(form: pb.HappeningForm) -> Callable[..., None]:
    """The command that takes a happening's arguments, and sends it."""
    read = reader(form)

    def send(
        *,
        session: Session,
        seat: For = "",
        dry_run: DryRun = False,
        new_player: NewPlayer = False,
        **arguments: Any,
    ) -> None:
        command = pb.Command(report=read(**arguments))
        submit = partial(session.submit, command, seat=seat, dry_run=dry_run)
        try:
            reply = confirming(lambda confirmed: submit(confirmed=confirmed), new_player)
        except StarledgerError as error:
            if error.reason in refused_reports.REASONS:
                # The dispute may be opened when the clock has moved on.
                at, clock = command.report.at, Time.of(session.game().state().game.clock)
                at.CopyFrom(clock.completing(at.turn, at.impulse).message())
                flags = f" --for {quote(seat)}" * bool(seat) + session.flags
                typed = written(form, command.report)
                for line in refused_reports.as_a_dispute(typed, error, flags):
                    error.add_note(line)
            raise
        session.tell(reply, dry_run=dry_run)

    *extra, new_player, _ = inspect.signature(send).parameters.values()
    extra += [new_player] * (form.name == "launch")
    own = inspect.signature(read).parameters.values()
    command = wraps(read)(send)
    command.__signature__ = inspect.Signature([*own, *extra])  # type: ignore[attr-defined]
    return command


def _scenario_meant(words: Sequence[str]) -> pb.ScenarioInfo | None:
    """That of the game which a command line is about. Help needs no server, and waits for none."""
    wants_help = not words or any(word in _HELP for word in words)
    lenient = {"ignore_unknown_options": True, "allow_extra_args": True, "help_option_names": []}
    options = Commands()

    @options.add("report", settings=lenient)
    def look_up(session: Session) -> pb.ScenarioInfo:
        return session.scenario(patient=not wants_help)

    try:
        found: pb.ScenarioInfo = (parser := get_command(options)).invoke(
            parser.make_context("report", list(words))
        )
    except Refusal:  # No game is chosen.
        return None
    except StarledgerError:
        if wants_help:
            return None
        raise
    return None if found.missing and wants_help else found


class _Reports(Group):
    """A game with rules of its own gets the commands that its server describes."""

    def make_context(self, info_name: str | None, args: list[str], *more: Any, **named: Any) -> Any:
        first = args[0] if args else ""
        scenario = None if first.replace("-", "_") in COMMON else _scenario_meant(args)
        args = args[:1] if first in _HELP else args
        if scenario is None or not (scenario.rules or scenario.HasField("package")):
            return super().make_context(info_name, args, *more, **named)
        own, forms = Commands(_SUMMARY), forms_in(scenario)
        asked = [each for each in scenario.forms if command_name(each) == first]
        for form in (forms[each.name] for each in asked or scenario.forms):
            own.add(command_name(form), as_help(scenario.title))(_sending(form))
        return get_group(own).make_context(info_name, args, *more, **named)


def _panels() -> dict[str, list[str]]:
    """The happenings of table games: those that all have, and then each scenario's own."""
    known = {each.title: [form.name for form in each.forms] for each in SCENARIOS if each.table}
    shared = [name for name in FORMS if all(name in names for names in known.values())]
    panels, listed = {"In any game": shared}, set(shared)
    for title, names in known.items():
        panels[title] = [name for name in names if name not in listed]
        listed.update(names)
    return panels


commands = Commands(_SUMMARY, TABLE, _Reports)

for _panel, _names in _panels().items():
    for _name in _names:
        commands.add(command_name(FORMS[_name]), _panel)(_sending(FORMS[_name]))
