"""Running a server, and looking after its store."""

import asyncio
import logging
import signal
import sys
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from shutil import which
from typing import Annotated

import typer

from starledger.app.service import Service, archive_game, default_key_path, rekey
from starledger.app.signing import SigningKey
from starledger.cli import files
from starledger.cli.options import Commands
from starledger.cli.profile import Profile
from starledger.cli.session import ProfileName, Session
from starledger.cli.terminal import Json, emit, notice, say
from starledger.domain.game.refusal import bad_value
from starledger.domain.game.words import count
from starledger.rpc.gate import CALLS_PER_SECOND
from starledger.rpc.server import Listening, serving

commands = Commands()
admin = Commands("Look after a store.")
PANEL = "Running a server"

_WHAT_NEXT = """
The sample game is loaded as {game}, and you are its host. In another terminal, try:
{activate}
  starledger standings{which}
  starledger explain Blue{which}
  starledger what-if --ruling damage-points=worked-examples{which}
  starledger new "Game night"{server}
  starledger --help
"""


@dataclass
class Storage:
    store: Annotated[
        str,
        typer.Option(
            metavar="URL",
            envvar="STARLEDGER_STORE",
            help="sqlite:///FILE or postgresql://... Default: a file in your data folder.",
        ),
    ] = ""
    key: Annotated[
        Path | None,
        typer.Option(metavar="FILE", envvar="STARLEDGER_KEY", help="The server's signing key."),
    ] = None

    @property
    def url(self) -> str:
        return self.store or f"sqlite:///{files.data_folder() / 'games.sqlite'}"

    @property
    def key_path(self) -> Path:
        return self.key or default_key_path(self.url, files.data_folder())


@commands.add("serve", PANEL)
def serve(
    storage: Storage,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    grpc_port: Annotated[int, typer.Option(help="0 takes any free port.")] = 50051,
    http_port: Annotated[int | None, typer.Option(help="Reserved: nothing is served yet.")] = None,
    demo: Annotated[bool, typer.Option("--demo", help="Load the sample game.")] = False,
    tls_cert: Annotated[Path | None, typer.Option(metavar="FILE", help="In PEM.")] = None,
    tls_key: Annotated[Path | None, typer.Option(metavar="FILE", help="In PEM.")] = None,
    operator_key: Annotated[
        str,
        typer.Option(envvar="STARLEDGER_OPERATOR_KEY", help="Ask for this key, even on loopback."),
    ] = "",
    rate_limit: Annotated[
        int, typer.Option(min=1, help="Calls a second from one address.")
    ] = CALLS_PER_SECOND,
    profile: ProfileName = "default",
) -> None:
    """Serve games over gRPC."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    if bool(tls_cert) != bool(tls_key):
        raise bad_value("tls", "TLS needs both --tls-cert and --tls-key.")
    tls = (
        (files.read(tls_key, 2**20), files.read(tls_cert, 2**20)) if tls_key and tls_cert else None
    )
    listening = Listening(host, grpc_port, tls, operator_key, rate_limit)
    listening.check()
    if http_port is not None:
        notice("This version serves gRPC alone, so --http-port is not used.")
    with closing(Service(storage.url, storage.key_path)) as service:
        asyncio.run(_run(service, listening, Profile(profile) if demo else None))


async def _run(service: Service, listening: Listening, demo: Profile | None) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    everywhere = listening.host in ("0.0.0.0", "::")
    local = Listening() if everywhere else listening
    sample = service.load_sample(demo.token(local.address(0))) if demo else ""
    async with serving(service, listening) as port:
        scheme = "tls://" if listening.tls else ""
        advice = _offer_sample(service, demo, scheme + local.address(port), sample) if demo else ""
        notice(f"Starledger is serving gRPC on {scheme}{listening.address(port)}")
        notice(f"Games are kept in {service.store.name}")
        notice(f"Public key: {service.key.public_key}")
        if not listening.is_loopback and not listening.operator_key:
            notice("Creating a game needs the key that `starledger admin operator-key` prints.")
        notice(f"{advice}\nCtrl-C stops the server.")
        await stop.wait()


def _offer_sample(service: Service, profile: Profile, address: str, game_id: str) -> str:
    """The sample becomes the current game, unless its host is in the middle of another."""
    current = profile.game(address)
    if current == game_id or not service.store.signed_head(current):
        profile.use(address, game_id)
    # In a new store the sample has its old id, and would fail against a head from the old one.
    profile.keep_head(address, game_id, "")
    server = "" if profile.server == address else f" --server {address}"
    game = "" if profile.game(address) == game_id else f" --game {game_id}"
    script = Path(sys.prefix, "bin", "activate")
    in_checkout = Path(sys.prefix).name == ".venv" and script.exists()
    activate = f"\n  source {script}" if in_checkout or not which("starledger") else ""
    return _WHAT_NEXT.format(game=game_id, activate=activate, which=server + game, server=server)


@admin.add("operator-key")
def print_operator_key(storage: Storage, json: Json = False) -> None:
    """Print the key that a server asks for when it is not on loopback."""
    key = SigningKey.at(storage.key_path, create=False).operator_key
    if json:
        emit({"operator_key": key})
    else:
        say(key)


@admin.add("rekey")
def change_key(storage: Storage, json: Json = False) -> None:
    """Sign every game with the key at --key, made if it is not there. Stop the servers first."""
    public_key = rekey(storage.url, storage.key_path)
    if json:
        emit({"public_key": public_key})
    else:
        say(f"Public key: {public_key}")


@admin.add("archive")
def archive(
    storage: Storage,
    game: Annotated[str, typer.Argument(help="Its id.")],
    file: Path,
    json: Json = False,
) -> None:
    """Save a game with every secret, so that another server can import it and play on."""
    kept = (Path(storage.url.removeprefix("sqlite:///")), storage.key_path)
    if file.resolve() in (each.resolve() for each in kept):
        raise bad_value(
            "file", "The archive would replace the store or its key. Name another file."
        )
    files.write(file, [archive_game(storage.url, game)], secret=True)
    if json:
        emit({"game_id": game, "file": str(file)})
    else:
        say(f"Saved {file}")
    notice("It holds every player's secrets and the seed of the dice. Show it to no player.")


@admin.add("rebuild")
def rebuild(session: Session) -> None:
    """Have a server rebuild the game list and the player records from its log."""
    games = session.client.rebuild_projections()
    if session.json:
        emit({"games": games})
    else:
        say(f"Rebuilt from {count(games, 'game')}.")
