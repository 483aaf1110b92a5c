"""A game's statistics, the facts and rolls behind them, and its battle report."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from starledger import v1 as pb
from starledger.cli import files
from starledger.cli.options import Commands, flag, option
from starledger.cli.panels import ARGUMENTS, READING
from starledger.cli.render import figures
from starledger.cli.render.terminal import emit, emit_file, notice, say
from starledger.cli.session import Session
from starledger.client import Game
from starledger.common.refusal import bad_value

if TYPE_CHECKING:
    from starledger.cli.commands.local.figures import ExportedFigures

commands = Commands()

File = Annotated[Path | None, typer.Argument(help="An exported game. Default: the current game.")]
Text = str | None


class Markup(StrEnum):
    MARKDOWN = "markdown"
    BBCODE = "bbcode"
    HTML = "html"


def _game(session: Session, file: Path | None) -> "Game | ExportedFigures":
    if not file:
        return session.game()
    from starledger.cli.commands.local.figures import open_figures  # It brings in the rules.

    return open_figures(file)


@commands.add("stats", ARGUMENTS)
def stats(session: Session, file: File = None) -> None:
    """Show who damaged whom, where the points came from, and who was lucky."""
    statistics = _game(session, file).statistics()
    if session.json:
        emit(statistics)
    else:
        figures.statistics(statistics)


@commands.add("facts", ARGUMENTS)
def facts(
    session: Session,
    file: File = None,
    by: Annotated[Text, option("--by", "PLAYER", 'Who did it. "" is nobody.')] = None,
    to: Annotated[Text, option("--to", "PLAYER", "Who controlled its ship.")] = None,
    ship: Annotated[
        Text, option("--ship", "NAME", "The ship that it names, or that fired.")
    ] = None,
    event: Annotated[Text, option("--event", "KIND", "Such as hit.")] = None,
    damage: Annotated[bool, flag("--damage", "Only those that marked a box.")] = False,
    paid: Annotated[Text, option("--paid", "PLAYER", "Who has points for it.")] = None,
    rule: Annotated[Text, option("--rule", "RULE", "By which rule.")] = None,
    own: Annotated[Text, option("--class", "CLASS", "Of the ship that earned them.")] = None,
    target: Annotated[Text, option("--target", "CLASS", "Of the ship they are about.")] = None,
) -> None:
    """List the facts that stand, or those behind a figure of `stats`."""
    wanted = pb.FactFilter(
        player=by,
        victim=to,
        ship=ship,
        event=event,
        damage=damage,
        paid=paid,
        rule=rule,
        earned_by_class=own,
        ship_class=target,
    )
    found = sorted(_game(session, file).list_facts(where=wanted), key=lambda x: x.rows[0].position)
    if session.json:
        rows, awards = [x for f in found for x in f.rows], [x for f in found for x in f.awards]
        emit({"facts": rows, "awards": awards})
    else:
        figures.facts(found)


@commands.add("rolls", ARGUMENTS)
def rolls(
    session: Session,
    file: File = None,
    player: Annotated[str, option("--player", "NAME", "Only theirs.")] = "",
    purpose: Annotated[str, option("--purpose", "WORDS", "Such as fire.")] = "",
    weighed: Annotated[bool, flag("--weighed", "Only those that count towards luck.")] = False,
) -> None:
    """List the rolls, with what each was worth and was expected to be."""
    found = list(_game(session, file).rolls(player, purpose, weighed=weighed))
    if session.json:
        emit({"rolls": found})
    else:
        figures.rolls(found)


@commands.add("summary", READING)
def summary(
    session: Session,
    file: File = None,
    markup: Annotated[Markup, typer.Option("--format", help="How to write it.")] = Markup.MARKDOWN,
    site: Annotated[str, option("--site", "URL", "For links. Default: the server's own.")] = "",
    to: Annotated[Path | None, option("--to", "FILE", "Save it, and print nothing.")] = None,
) -> None:
    """Write a battle report to post: the result, the score, turning points and disputes."""
    if to and file and to.exists() and file.exists() and to.samefile(file):
        raise bad_value("to", "The report would replace the game. Name another file.")
    game = _game(session, file)
    report = game.battle_report(pb.Markup.Value(f"MARKUP_{markup.name}"), site=site)
    if to:
        files.write(to, [report.text.encode()])
    if session.json:
        emit({"file": str(to)} if to else report)
    elif to:
        say(f"Saved {to}")
    else:
        emit_file(report.text)
    if file and not site:
        notice("It has no link to the replay. Say where the web client is, with --site URL.")
    elif not site and not session.client.server().public_url:
        notice("Its links work only on the server's machine. For others, serve with --lan.")
