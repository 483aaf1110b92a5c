"""Asking why, what if, and what changed."""

from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.options import Commands
from starledger.cli.panels import ARGUMENTS
from starledger.cli.parse import notation
from starledger.cli.parse.remedies import Changes
from starledger.cli.render import fleets, views
from starledger.cli.render.terminal import emit, say, table
from starledger.cli.session import Session
from starledger.common.typed_reports import values
from starledger.common.words import listed

commands = Commands()


@commands.add("explain", ARGUMENTS)
def explain(
    session: Session,
    about: Annotated[str, typer.Argument(help="An award's or a fact's number, or a player.")],
) -> None:
    """Give the evidence for an award, or for a player's total."""
    game = session.game()
    summary = game.state().game
    is_player = not about.isdigit() or about in (each.name for each in summary.players)
    subject = about if is_player else values.number(about, "event")
    result = game.explain(subject)
    if session.json:
        emit(result)
        return
    for explanation in result.explanations:
        _explanation(explanation)
    if isinstance(subject, str):
        say(f"Total: {result.total}.")
    elif not result.explanations:
        views.fact(game.fact(subject))
        say("It earned nobody any points.")


def _explanation(explanation: pb.Explanation) -> None:
    standing = explanation.award.explanation or "Taken back by a correction."
    say(f"Award {explanation.payments[0].event}: {standing}")
    for reason in explanation.reasons:
        say(f"    {reason}")
    for payment in explanation.payments if len(explanation.payments) > 1 else ():
        say(f"    Paid in event {payment.event}: {payment.explanation}")
    for fact in explanation.facts:
        views.fact(fact, indent="    ")
    say()


@commands.add("what-if", ARGUMENTS)
def what_if(session: Session, changes: Changes) -> None:
    """Try a change, storing nothing. With none, list the rulings that would change the winner."""
    game = session.game()
    if amendments := changes.amendments(session):
        difference = game.what_if(*amendments)
        if session.json:
            emit(difference)
        else:
            views.difference(difference)
            views.would_win(difference.winners, game.standings().winners)
        return
    weighed = game.weigh_rulings()
    if session.json:
        emit(weighed)
        return
    say(f"Ahead now: {listed(weighed.winners) or 'nobody'}.\n")
    rows = (
        (
            f"{effect.ruling.name}={effect.ruling.value}",
            f"yes: {listed(effect.winners) or 'nobody'}" if effect.changes_winner else "no",
            ", ".join(f"{player.name} {player.after}" for player in effect.players),
        )
        for effect in weighed.effects
    )
    if weighed.effects:
        table(["With", "Another winner?", "Standings"], rows)


@commands.add("diff", ARGUMENTS)
def diff(
    session: Session,
    start: Annotated[str, typer.Argument(help="An event number, a time like 2.14, or 2.end.")],
    end: Annotated[str, typer.Argument(help="Likewise.")] = "now",
    corrected: Annotated[bool, typer.Option("--corrected", help="Both as corrected.")] = False,
) -> None:
    """Show what changed between two points."""
    result = session.game().compare(
        notation.point(start, corrected), notation.point(end, corrected)
    )
    if session.json:
        emit(result)
        return
    for ruling in result.rulings:
        say(f"The ruling {ruling.name} became {ruling.value}.")
    views.difference(result.difference)
    if result.ships:
        say()
        fleets.show_changes(result.ships)
