"""Taking a game away: its whole record, the head of its chain, and a page to check them."""

import sys
from importlib import resources
from pathlib import Path
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli import files
from starledger.cli.options import Commands
from starledger.cli.panels import AUDITING
from starledger.cli.parse import notation
from starledger.cli.render.terminal import emit, notice, say
from starledger.cli.session import Session

commands = Commands()


@commands.add("export", AUDITING)
def export(
    session: Session,
    file: Annotated[
        Path | None, typer.Argument(help="Default: ID.starledger. - prints it.")
    ] = None,
) -> None:
    """Save the game as one file, to verify, replay or import elsewhere."""
    game = session.game()
    save(game.export(), file or Path(f"{game.id}.starledger"), session.json, game_id=game.id)


def save(data: bytes, file: Path, json: bool, **subject: str) -> None:
    if str(file) == "-":
        sys.stdout.buffer.write(data)
        return
    files.write(file, [data])
    if json:
        emit(subject | {"file": str(file)})
    else:
        say(f"Saved {file}")


@commands.add("head", AUDITING)
def head(session: Session) -> None:
    """Print the head of the game's chain. With --json it is signed, and proof for others."""
    print_head(session.game().head(), session.json)


def print_head(signed: pb.SignedHead, json: bool) -> None:
    if json:
        emit(signed)
    else:
        say(notation.head_text(signed.head))
        notice(f"Signed by the key {signed.public_key}")


@commands.add("verifier", AUDITING)
def verifier(
    session: Session,
    file: Annotated[Path, typer.Argument(help="Where to save it.")] = Path("verifier.html"),
) -> None:
    """Save a page that checks an exported game in any browser, with no server or network."""
    files.write(
        file, [resources.files("starledger.web").joinpath("static/verifier.html").read_bytes()]
    )
    if session.json:
        emit({"file": str(file)})
    else:
        say(f"Saved {file}")
