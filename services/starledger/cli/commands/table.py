"""Reporting what happens at the table."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from shlex import quote
from typing import Annotated, Any

import typer

from starledger import v1 as pb
from starledger.cli import refused_reports
from starledger.cli.built_in import SCENARIOS
from starledger.cli.confirming import NewPlayer, confirming
from starledger.cli.options import Commands, DryRun, For, Many
from starledger.cli.panels import TABLE
from starledger.cli.parse import notation
from starledger.cli.parse.happenings import FORMS, command_name, reader, written
from starledger.cli.render import story
from starledger.cli.render.terminal import emit, notice, say
from starledger.cli.session import Session
from starledger.client import StarledgerError
from starledger.common.clock import Time

commands = Commands()
report = Commands("Report a happening: launch, hit, board and the rest.", TABLE)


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
                for line in refused_reports.as_a_dispute(written(command.report), error, flags):
                    error.add_note(line)
            raise
        session.tell(reply, dry_run=dry_run)

    *extra, new_player, _ = inspect.signature(send).parameters.values()
    extra += [new_player] * (form.name == "launch")
    own = inspect.signature(read).parameters.values()
    command = wraps(read)(send)
    command.__signature__ = inspect.Signature([*own, *extra])  # type: ignore[attr-defined]
    return command


def _panels() -> dict[str, list[str]]:
    """The happenings of table games: those that all have, and then each scenario's own."""
    known = {each.title: [form.name for form in each.forms] for each in SCENARIOS if each.table}
    shared = [name for name in FORMS if all(name in names for names in known.values())]
    panels, listed = {"In any game": shared}, set(shared)
    for title, names in known.items():
        panels[title] = [name for name in names if name not in listed]
        listed.update(names)
    return panels


for _panel, _names in _panels().items():
    for _name in _names:
        report.add(command_name(FORMS[_name]), _panel)(_sending(FORMS[_name]))


@commands.add("clock", TABLE)
def clock(
    session: Session,
    time: Annotated[
        str, typer.Argument(help="Like 2.14, .14 or T2; or next, for a new turn.")
    ] = "",
) -> None:
    """Show the table's clock, or move it."""
    if time.lower() == "next":
        seen = session.game().state().game.clock
        command = pb.Command(set_clock=pb.GameTime(turn=seen.turn + 1))
        session.tell(session.submit(command, seen_clock=seen))
    elif time:
        session.send(pb.Command(set_clock=notation.time(time)))
    else:
        now = session.game().state().game.clock
        if session.json:
            emit(now)
        else:
            say(Time.of(now))


@commands.add("undo", TABLE)
def undo(session: Session, seat: For = "", dry_run: DryRun = False) -> None:
    """Strike out your last report or imported sheet. It stays in the history."""
    session.send(pb.Command(undo=pb.Undo()), seat=seat, dry_run=dry_run)


@commands.add("talk", TABLE)
def talk(
    session: Session,
    words: Annotated[Many, typer.Argument(help="With none, show the talk.")] = None,
    to_side: Annotated[
        bool, typer.Option("--to-side", help="Only to your side, in a refereed game.")
    ] = False,
    seat: For = "",
) -> None:
    """Say something to those who are in the game now."""
    if words or to_side:
        said = pb.Talk(text=" ".join(words or ()), to_side=to_side)
        session.send(pb.Command(talk=said), seat=seat)
        return
    heard = session.game().history(kinds=["talked", "talk-erased"])
    if session.json:
        emit(pb.ListEventsResponse(entries=heard))
    elif not [story.tell(entry) for entry in heard]:
        notice("Nobody has said anything yet.")


@commands.add("erase", TABLE)
def erase(
    session: Session,
    event: Annotated[
        int, typer.Argument(help="Its number, which `talk` shows.", min=1, max=2**31 - 1)
    ],
    as_operator: Annotated[
        bool, typer.Option("--as-operator", help="Anybody's words, as the server's operator.")
    ] = False,
    dry_run: DryRun = False,
) -> None:
    """Erase something that you said, from the server and from later exports."""
    erasing = pb.Erase(event=event, as_operator=as_operator)
    session.send(pb.Command(erase=erasing), dry_run=dry_run)
