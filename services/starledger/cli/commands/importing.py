"""Bringing a file to a server: a score sheet, or a whole game."""

from pathlib import Path
from typing import Annotated

import typer

from starledger.cli import files
from starledger.cli.commands.joining import mention_recovery
from starledger.cli.options import Commands, DryRun
from starledger.cli.panels import HOSTING
from starledger.cli.render import views
from starledger.cli.render.terminal import emit, say, warn
from starledger.cli.session import Session
from starledger.common import limits
from starledger.common.refusal import bad_value, over_limit
from starledger.common.words import count
from starledger.fileio.exports import looks_like_export

commands = Commands()


@commands.add("import", HOSTING)
def import_file(
    session: Session,
    file: Annotated[Path, typer.Argument(help="A score sheet, or an exported game.")],
    dry_run: DryRun = False,
) -> None:
    """Add a score sheet to this game, or store an exported game. All of it, or nothing."""
    data = files.read(file, limits.EXPORT_BYTES)
    if not looks_like_export(data):
        _import_sheet(session, data, dry_run)
    elif dry_run:
        raise bad_value("dry-run", "To try an exported game, use `starledger verify FILE`.")
    else:
        _import_game(session, data)


def _import_game(session: Session, data: bytes) -> None:
    game = session.client.import_game(data)
    session.adopt(game)
    head = game.head().head
    if session.json:
        emit({"game_id": game.id, "head": head})
    else:
        say(f"Imported game {game.id}, with {count(head.events, 'event')}. You are its host.")
    if missing := game.scenario().missing:
        warn([f"{missing} It can be read, but not played on."])
    mention_recovery(session)


def _import_sheet(session: Session, data: bytes, dry_run: bool) -> None:
    if len(data) > limits.SHEET_BYTES:
        raise over_limit("bytes for a sheet", limits.SHEET_BYTES, "sheet")
    game = session.game()
    with session.request_id(game, data, dry_run) as request_id:
        reply = game.import_sheet(data, dry_run=dry_run, request_id=request_id)
    warn(reply.receipt.warnings)
    if session.json:
        emit(reply)
    elif dry_run:
        say(f"The sheet is good: it has {count(reply.facts, 'happening')}. Nothing was stored.")
    else:
        say(f"Imported {count(reply.facts, 'happening')}.\n")
        views.standings(game.standings())
