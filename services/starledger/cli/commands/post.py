"""Keeping up with games that are played by post: reports, and what is waiting."""

import sys
from collections.abc import Iterator
from contextlib import closing
from itertools import takewhile
from shlex import quote
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.options import AllSeats, Commands, For
from starledger.cli.panels import REFEREED
from starledger.cli.render import reminders
from starledger.cli.render.terminal import emit, notice, say, table
from starledger.cli.render.waits import time_left
from starledger.cli.seat import seat_meant
from starledger.cli.session import Session
from starledger.common.clock import Time
from starledger.common.phrases import question_told
from starledger.common.refusal import bad_value

commands = Commands()


@commands.add("situation", REFEREED)
def situation(
    session: Session,
    again: Annotated[
        bool, typer.Option("--again", help="Tell everything since you last answered.")
    ] = False,
    after: Annotated[
        int | None, typer.Option(metavar="EVENT", help="Tell what happened after this event.")
    ] = None,
    public: Annotated[bool, typer.Option("--public", help="With no secrets, to pass on.")] = False,
    length: Annotated[
        int, typer.Option(metavar="N", help="At most so many characters: 1,000 to 20,000.")
    ] = 0,
    whole: Annotated[bool, typer.Option("--whole", help="Leave nothing out for length.")] = False,
    seat: For = "",
) -> None:
    """Report what has happened since you last looked, how things stand, and what is due."""
    if public and seat:
        raise bad_value("seat", "The public report is for no seat.")
    name = "" if public else seat_meant(session, seat)
    game, profile = session.game(name), session.profile
    game.witness()  # After a rollback, that takes the bookmark back.
    mark = profile.bookmark(session.address, game.id, name)
    if after is None and not again and 0 < mark.events <= game.state().game.events:
        after = mark.events
    report = game.situation(after, public=public, max_length=length, whole=whole)
    mark = mark._replace(events=report.until, prompt=report.prompt or mark.prompt)
    profile.keep_bookmark(session.address, game.id, name, mark)
    if session.json:
        emit(report)
    else:
        say(report.text.rstrip())
        if report.abridged and not whole:
            whose = " --public" if public else seat and f" --for {quote(seat)}"
            command = f"starledger situation --after {report.after} --whole{whose}{session.flags}"
            notice(f"For all of it: {command}")


@commands.add("inbox", REFEREED)
def inbox(
    session: Session,
    follow: Annotated[
        bool, typer.Option("--follow", help="Then tell of each new one, until Ctrl-C.")
    ] = False,
    all_seats: AllSeats = False,
) -> None:
    """List what all your games are waiting for. With --follow --json, each notice is a line."""
    with closing(session.client.watch_prompts(all_seats=all_seats)) as stream:
        opening = takewhile(lambda each: not each.HasField("caught_up"), stream)
        waiting = {each.notice.id: each.notice for each in opening if each.HasField("notice")}
    soonest = sorted(waiting.values(), key=lambda x: (not x.deadline.seconds, x.deadline.seconds))
    if not session.json:
        _list(session, soonest)
    elif follow:
        for each in soonest:
            emit(each)
    else:
        emit({"notices": soonest})
    if follow:
        notice("Waiting for more. Ctrl-C stops.")
        for each in _new_notices(session, set(waiting), all_seats):
            if session.json:
                emit(each)
            else:
                say(f"{each.game_id}  {each.text}")
                for line in _how_to_answer(session, each):
                    say(line)
                sys.stdout.flush()


def _list(session: Session, notices: list[pb.Notice]) -> None:
    if not notices:
        notice("No game is waiting for you.")
        return
    current = session.profile.game(session.address)
    rows = (
        (
            each.game_id + " *" * (each.game_id == current),
            each.title,
            Time.of(each.clock),
            each.seat,
            _task(each),
            time_left(each.deadline) if each.HasField("deadline") else "",
        )
        for each in notices
    )
    table(["Game", "Title", "At", "Seat", "Is to", "Time left"], rows)
    for each in notices:
        if lines := list(_how_to_answer(session, each)):
            say("\n".join(["", each.text, *lines]))


def _task(asked: pb.Notice) -> str:
    match asked.kind:
        case pb.NOTICE_KIND_PROMPT:
            return question_told(asked.question)
        case pb.NOTICE_KIND_CONSENT:
            return f"answer request {asked.about}"
        case pb.NOTICE_KIND_VOTE:
            return f"vote in dispute {asked.about}"
        case pb.NOTICE_KIND_RESTORED:
            return "check who has access"
    return asked.text


def _how_to_answer(session: Session, asked: pb.Notice) -> Iterator[str]:
    """Nothing for a prompt, which `starledger prompt` explains."""
    flags = session.flags_for(asked.game_id)
    as_seat = f" --for {quote(asked.seat)}{flags}"
    match asked.kind:
        case pb.NOTICE_KIND_CONSENT:
            yield from reminders.how_to_answer(asked.about, as_seat)
        case pb.NOTICE_KIND_VOTE:
            yield f"  To read it:     starledger dispute show {asked.about}{flags}"
            yield from reminders.how_to_vote(asked.about, as_seat)
        case pb.NOTICE_KIND_RESTORED:
            yield f"  To take access back: starledger revoke NUMBER{flags}"


def _new_notices(session: Session, seen: set[str], all_seats: bool) -> Iterator[pb.Notice]:
    """A stream that is opened again begins with the prompts that are open."""
    for message in session.patient_client.watch_prompts(all_seats=all_seats):
        if message.HasField("notice") and message.notice.id not in seen:
            seen.add(message.notice.id)
            yield message.notice
