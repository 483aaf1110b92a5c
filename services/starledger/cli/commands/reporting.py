"""`starledger report`: a command for each built-in happening, and for each of a game's own."""

import inspect
from collections.abc import Sequence
from copy import copy
from functools import partial
from shlex import quote
from typing import Any

import typer
from typer.main import get_command, get_group

from starledger import v1 as pb
from starledger.cli import refused_reports
from starledger.cli.built_in import SCENARIOS
from starledger.cli.confirming import NewPlayer, confirming
from starledger.cli.options import Command, Commands, DryRun, For, Group
from starledger.cli.panels import TABLE
from starledger.cli.parse.happenings import DECLARED, FORMS, command_help, declared, forms_in
from starledger.cli.render.terminal import as_help
from starledger.cli.session import Session
from starledger.client import StarledgerError
from starledger.common.clock import Time
from starledger.common.happenings import COMMON
from starledger.common.refusal import Refusal
from starledger.common.typed_reports import command_name, read_words, written
from starledger.common.typed_reports.grammar import options_of, parts_of
from starledger.common.typed_reports.guessing import nearest

_SUMMARY = "Report a happening: launch, hit, board and the rest."
_HELP = ("-h", "--help")


class _Typed(Command):
    """Typer reads only the options about sending. The report's own words are left in `args`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        sending = copy(self)
        sending.params = [each for each in self.params if not str(each.name).startswith(DECLARED)]
        theirs = {
            flag: pb.FormField(type=pb.FIELD_TYPE_FLAG if each.is_flag else pb.FIELD_TYPE_TEXT)
            for each in sending.get_params(ctx)
            for flag in each.opts
        }
        words, about_sending = _set_apart(ctx.obj, args, theirs)
        Command.parse_args(sending, ctx, about_sending)
        ctx.args = words
        return words


def _set_apart(
    form: pb.HappeningForm, words: list[str], theirs: dict[str, pb.FormField]
) -> tuple[list[str], list[str]]:
    """A misspelled option goes with the one that it is most like."""
    own, others, options = list[str](), list[str](), options_of(form) | theirs
    for part in parts_of(words, options):
        flag = part.words[0].partition("=")[0]
        is_theirs = any(part.option is each for each in theirs.values())
        is_like_theirs = part.is_unknown and nearest(flag, options) in theirs
        (others if is_theirs or is_like_theirs else own).extend(part.words)
    return own, others


def _read(context: typer.Context, form: pb.HappeningForm) -> pb.Fact:
    try:
        return read_words([form.name, *context.args], [form])
    except Refusal as refusal:
        if refusal.field == "text":
            context.fail(refusal.message)
        raise


def _add(commands: Commands, form: pb.HappeningForm, panel: str) -> None:
    """The command that takes a happening's words, and sends it."""

    def send(
        *,
        context: typer.Context,
        session: Session,
        seat: For = "",
        dry_run: DryRun = False,
        new_player: NewPlayer = False,
        **_: Any,
    ) -> None:
        command = pb.Command(report=_read(context, form))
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
    send.__signature__ = inspect.Signature([*declared(form), *extra])  # type: ignore[attr-defined]
    send.__doc__ = command_help(form)
    commands.add(command_name(form), panel, {"obj": form}, _Typed)(send)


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
            _add(own, form, as_help(scenario.title))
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
        _add(commands, FORMS[_name], _panel)
