"""Looking after a store."""

import re
from pathlib import Path
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.app.admin.maintenance import archive_game, reissue_host
from starledger.app.admin.rekeying import rekey
from starledger.app.signing import SigningKey
from starledger.cli import files
from starledger.cli.commands.local.storage import Storage
from starledger.cli.options import Commands
from starledger.cli.panels import SERVER
from starledger.cli.render.terminal import Json, emit, notice, say
from starledger.cli.session import Session
from starledger.common.league_ids import is_league
from starledger.common.refusal import bad_value
from starledger.common.words import count

commands = Commands("Look after a store.", SERVER)

_NOT_VOUCHED_FOR = (
    "Nothing vouches for the new key, so every device that has used this server will raise an "
    "alarm. Give the players the public key yourself. Each should accept the change only if "
    "their alarm shows that key."
)


@commands.add("operator-key")
def print_operator_key(storage: Storage, json: Json = False) -> None:
    """Print the key that a server asks for when it is not on loopback."""
    key = SigningKey.at(storage.key_path, create=False).operator_key
    if json:
        emit({"operator_key": key})
    else:
        say(key)


@commands.add("rekey")
def change_key(
    storage: Storage,
    old_key: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="To vouch for the new key. Default: its usual place."),
    ] = None,
    leaked: Annotated[
        bool, typer.Option("--leaked", help="Others have the old key, so it vouches for nothing.")
    ] = False,
    skip_damaged: Annotated[
        bool, typer.Option("--skip-damaged", help="Leave out games that do not verify.")
    ] = False,
    json: Json = False,
) -> None:
    """Sign every game with the key at --key, made if it is not there. Stop the servers first."""
    if leaked and old_key:
        raise bad_value("old_key", "A leaked key vouches for nothing. Leave out --old-key.")
    usual_place = Storage(storage.store).key_path
    public_key, damaged, vouched = rekeyed = rekey(
        storage.url,
        storage.key_path,
        SigningKey.at(old_key, create=False) if old_key else None,
        usual_place=None if leaked else usual_place,
        skip_damaged=skip_damaged,
    )
    if json:
        emit(rekeyed._asdict())
    else:
        say(f"Public key: {public_key}")
        if vouched:
            say("Devices that know the old key will take this one without an alarm.")
        if damaged:
            say(f"These do not verify, and were not signed: {', '.join(damaged)}.")
    if not vouched:
        notice(_NOT_VOUCHED_FOR)
    if not vouched and not leaked:
        notice(f"The old key is not at {usual_place}. If you have it, run this with --old-key.")


@commands.add("archive")
def archive(
    storage: Storage,
    game: Annotated[str, typer.Argument(help="Its id.")],
    file: Path,
    for_key: Annotated[
        str, typer.Option(metavar="KEY", help="Vouch for the new server, by its public key.")
    ] = "",
    json: Json = False,
) -> None:
    """Save a game with every secret, so that another server can import it and play on."""
    kept = (Path(storage.url.removeprefix("sqlite:///")), storage.key_path)
    if file.resolve() in (each.resolve() for each in kept):
        raise bad_value(
            "file", "The archive would replace the store or its key. Name another file."
        )
    next_key = for_key.strip().lower()
    if for_key and not re.fullmatch("[0-9a-f]{64}", next_key):
        message = "A public key is the 64 hexadecimal digits that its server prints."
        raise bad_value("for_key", message)
    files.write(file, [archive_game(storage.url, game, storage.key_path, next_key)], secret=True)
    if json:
        emit({"game_id": game, "file": str(file)})
    else:
        say(f"Saved {file}")
    if is_league(game):
        return
    notice("It holds every player's secrets and the seed of the dice. Show it to no player.")
    if not for_key:
        notice("If it is for a server with another key, give --for-key, or devices raise an alarm.")


@commands.add("reissue-host")
def give_back_hosting(
    storage: Storage, game: Annotated[str, typer.Argument(help="Its id.")], json: Json = False
) -> None:
    """Make a code for a host or an organiser who lost their token. The server may be running."""
    code = reissue_host(storage.url, storage.key_path, game)
    if json:
        emit({"code": code})
    elif is_league(game):
        say("It works once, and makes an organiser, who can then revoke the lost one:")
        say(f"  starledger league join {code}")
    else:
        say("It works once, in a browser too, and replaces the game's first host:")
        say(f"  starledger join {code}")


@commands.add("rebuild")
def rebuild(session: Session) -> None:
    """Have a server rebuild the game list, the player records and the timers from its log."""
    games = session.client.rebuild_projections()
    if session.json:
        emit({"games": games})
    else:
        say(f"Rebuilt from {count(games, 'game')}.")


@commands.add("backup")
def back_up(storage: Storage, folder: Path, json: Json = False) -> None:
    """Save the whole store and its signing key in a new folder. Its servers may be running."""
    from starledger.app.admin import backups  # It is slow to import.

    reports = backups.back_up(storage.url, storage.key_path, folder)
    notice("It holds the signing key, every player's secrets and the dice. Show it to no player.")
    _report_copy("Saved", reports, folder / backups.KEY, json)


@commands.add("restore")
def restore(storage: Storage, folder: Path, json: Json = False) -> None:
    """Put a backup into a new store of either kind, and its signing key at --key."""
    from starledger.app.admin import backups

    reports, unfinished = backups.restore(folder, storage.url, storage.key_path)
    if unfinished:
        notice(
            f"The restore is recorded in {count(len(unfinished), 'unfinished game')}. Each has "
            "new dice if it had any, and its hosts will be shown who has access."
        )
    _report_copy("Restored", reports, storage.key_path, json, unfinished=unfinished)


@commands.add("move")
def move(
    storage: Storage,
    to: Annotated[str, typer.Option(metavar="URL", help="A new database: postgresql://...")],
    to_key: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where its servers will look for the key.")
    ] = None,
    json: Json = False,
) -> None:
    """Copy every game from a SQLite store to PostgreSQL. Stop the server first."""
    from starledger.app.admin import backups

    target = Storage(to, to_key)
    reports = backups.move(storage.url, storage.key_path, target.url, target.key_path)
    notice("The old store is as it was. Serve only the new one from now on.")
    _report_copy("Moved", reports, target.key_path, json)


def _report_copy(
    done: str, reports: list[pb.Verification], key: Path, json: bool, **more: object
) -> None:
    """A damaged game is copied like any other, since the rest must not be lost for its sake."""
    damaged = [each.game_id for each in reports if not each.ok]
    leagues = sum(is_league(each.game_id) for each in reports)
    games = len(reports) - leagues
    if json:
        emit(
            {
                "games": games,
                **({"leagues": leagues} if leagues else {}),
                "damaged": damaged,
                "key": str(key),
                **more,
            }
        )
    else:
        verdict = f"These do not verify: {', '.join(damaged)}." if damaged else "All verify."
        copied = count(games, "game") + f" and {count(leagues, 'league')}" * bool(leagues)
        say(f"{done} {copied}. {verdict}\nThe signing key is at {key}")
    if damaged:
        raise typer.Exit(1)
