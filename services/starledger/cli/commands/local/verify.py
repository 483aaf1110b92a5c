"""Verifying a file, a store, or the export of a live game."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.app.admin.maintenance import verify_store
from starledger.app.verifying.saved_heads import add_losses
from starledger.app.verifying.verification import verify_export
from starledger.cli import files
from starledger.cli.options import Commands, Many, option
from starledger.cli.panels import AUDITING
from starledger.cli.parse import notation
from starledger.cli.render import views
from starledger.cli.render.terminal import emit, notice, progress, say
from starledger.cli.session import Session
from starledger.client import StarledgerError
from starledger.client.witness import Loss
from starledger.common import limits
from starledger.common.refusal import Refusal, bad_value

commands = Commands()


def _text_or_file(given: str) -> str:
    try:
        is_file = Path(given).is_file()
    except OSError:
        is_file = False
    return files.read_text(Path(given), 2**10) if is_file else given


def _public_key(given: str) -> str:
    key = _text_or_file(given).strip().lower() if given else ""
    if given and not re.fullmatch("[0-9a-f]{64}", key):
        raise bad_value("key", "A public key is the 64 hexadecimal digits that its server prints.")
    return key


def _verify_bytes(data: bytes, heads: list[pb.Head], key: str, deep: bool) -> pb.Verification:
    with progress("Verifying") as advance:
        return verify_export(data, heads, key, advance, deep=deep)


@commands.add("verify", AUDITING)
def verify(
    session: Session,
    file: Annotated[
        Path | None, typer.Argument(help="An export. Default: the current game.")
    ] = None,
    key: Annotated[str, option("--public-key", "KEY", "The server's, or a file with it.")] = "",
    head: Annotated[Many, typer.Option(help="A head saved earlier, or a file with it.")] = None,
    store: Annotated[str, typer.Option(metavar="URL", help="Check a database directly.")] = "",
    everything: Annotated[bool, typer.Option("--all", help="Have the server check all.")] = False,
    deep: Annotated[bool, typer.Option("--deep", help="Decide every command again.")] = False,
) -> None:
    """Check a game's chain, signature, dice and every award. A FILE needs no server."""
    heads, key = [notation.head(_text_or_file(each)) for each in head or ()], _public_key(key)
    if sum(map(bool, (file, store, everything))) > 1:
        raise bad_value("file", "Give only one of FILE, --store and --all.")
    if (heads and (store or everything)) or ((key or deep) and everything):
        message = "--head is for one game, and --public-key and --deep for a game or --store."
        raise bad_value("head", message)
    if store or everything:
        results = verify_store(store, key, deep) if store else list(session.client.verify_store())
        _report_store(results, session.json)
    elif file:
        try:
            result = _verify_bytes(files.read(file, limits.EXPORT_BYTES), heads, key, deep)
        except Refusal as refusal:
            if refusal.field == "deep":  # That is no fault in the file.
                raise
            result = pb.Verification(problems=[refusal.as_problem()])
        _report(result, session.json)
    else:
        _report(_verify_live(session, heads, key, deep), session.json)


def _verify_live(session: Session, heads: list[pb.Head], key: str, deep: bool) -> pb.Verification:
    """The server's word is taken only when it admits to damage. Otherwise its export is checked."""
    game, witness = session.game(), session.witness
    earlier = witness.recall(game.id).expected
    try:
        own = game.verify()
    except StarledgerError as error:
        if error.reason != "GAME_NOT_FOUND" or not earlier:
            raise
        missing = pb.Problem(message=error.message, reason=pb.REASON_GAME_NOT_FOUND)
        own = pb.Verification(game_id=game.id, problems=[missing])
    if own.ok:
        witness.catch_up(game)
    result, losses = own, witness.recall(game.id).losses
    if own.ok:
        kept = [each for each in earlier if all(each != loss.head for loss in losses)]
        result = _verify_bytes(game.export(), [*heads, *kept], key, deep)
        result.notices.extend(text for text in own.notices if text not in result.notices)
    add_losses(result, [_as_problem(loss) for loss in losses])
    return result


def _as_problem(loss: Loss) -> pb.Problem:
    message = f"{loss} The head that you were given is {notation.head_text(loss.head)}."
    return pb.Problem(message=message, event=loss.event, reason=pb.REASON_RECORD_DAMAGED)


def _report(result: pb.Verification, json: bool) -> None:
    if json:
        emit(result)
    else:
        views.verification(result)
    _conclude(list(result.problems))


def _report_store(results: list[pb.Verification], json: bool) -> None:
    problems = [
        pb.Problem(message=f"Game {each.game_id}: {problem.message}", event=problem.event)
        for each in results
        for problem in each.problems
    ]
    if json:
        events = sum(each.events for each in results)
        emit({"ok": not problems, "events": events, "problems": problems, "games": results})
    else:
        for result in results:
            views.verification(result)
        say(f"{sum(each.ok for each in results)} of {len(results)} games verify.")
    _conclude(problems)


def _conclude(problems: list[pb.Problem]) -> None:
    if problems:
        if not sys.stdout.isatty():  # Whoever is watching has not seen the cause yet.
            notice(f"Error: {problems[0].message}")
        raise typer.Exit(1)
