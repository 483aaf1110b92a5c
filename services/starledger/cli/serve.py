"""Running a server, and looking after its store."""

import asyncio
import logging
import signal
import sys
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from shutil import which
from typing import Annotated

import typer

from starledger.app.samples import load_battles, load_club_night
from starledger.app.service import Service, archive_game, default_key_path, rekey
from starledger.app.signing import SigningKey
from starledger.cli import files
from starledger.cli.options import Commands
from starledger.cli.profile import Profile
from starledger.cli.session import ProfileName, Session
from starledger.cli.terminal import Json, emit, notice, say
from starledger.domain.game.refusal import Refusal, bad_value
from starledger.domain.game.words import count
from starledger.rpc.gate import CALLS_PER_SECOND
from starledger.rpc.listening import EVERYWHERE, Listening
from starledger.rpc.origins import checked_origin
from starledger.rpc.server import serving

commands = Commands()
admin = Commands("Look after a store.")
PANEL = "Running a server"
USUAL_HTTP_PORT = 8080

_WHAT_NEXT = """
You are the host of the sample table game, {game}. In another terminal, try:
{activate}
  starledger standings{which}
  starledger explain Blue{which}
  starledger what-if --ruling damage-points=worked-examples{which}
  starledger new "Game night"{server}
  starledger --help"""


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
    host: Annotated[str, typer.Option(help="The address to listen on. Default: 127.0.0.1.")] = "",
    grpc_port: Annotated[int, typer.Option(help="0 takes any free port.")] = 50051,
    http_port: Annotated[
        int | None, typer.Option(help=f"For browsers. Default: {USUAL_HTTP_PORT}, if it is free.")
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on this network join, by link or QR code.")
    ] = False,
    public_url: Annotated[
        str, typer.Option(metavar="URL", help="Its address for others, as behind a proxy.")
    ] = "",
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="Another site whose pages may use it.")
    ] = None,
    allow_webhook: Annotated[
        list[str] | None,
        typer.Option(
            metavar="URL",
            envvar="STARLEDGER_ALLOW_WEBHOOK",
            help="Let webhooks post to this URL and below it. Default: nowhere.",
        ),
    ] = None,
    demo: Annotated[bool, typer.Option("--demo", help="Load the sample games.")] = False,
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
    """Serve games to browsers, and over gRPC."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    listening = Listening(
        host=host or ("0.0.0.0" if lan else "127.0.0.1"),
        port=grpc_port,
        tls=_tls(tls_key, tls_cert),
        operator_key=operator_key,
        calls_per_second=rate_limit,
        lan=lan,
        public_url=public_url and checked_origin(public_url, "public-url"),
        origins=tuple(checked_origin(each, "allow-origin") for each in allow_origin or ()),
    )
    if lan and listening.is_loopback:
        raise bad_value("host", f"No other device can reach {host}. With --lan, leave out --host.")
    listening = replace(listening, http_port=_http_port(listening, http_port))
    listening.check()
    with closing(Service(storage.url, storage.key_path, allow_webhook or ())) as service:
        host_profile = Profile(profile) if demo else None
        sample = _load_samples(service, listening, host_profile) if host_profile else ""
        asyncio.run(_run(service, listening, host_profile, sample))


def _tls(key: Path | None, certificate: Path | None) -> tuple[Path, Path] | None:
    if not key and not certificate:
        return None
    if not key or not certificate:
        raise bad_value("tls", "TLS needs both --tls-cert and --tls-key.")
    for path in (key, certificate):
        files.read(path, 2**20)
    return key, certificate


def _http_port(listening: Listening, asked: int | None) -> int:
    """A server that is asked for any gRPC port is one of several, and leaves the usual one be."""
    if asked is not None or not listening.port:
        return asked or 0
    with suppress(Refusal), listening.open(USUAL_HTTP_PORT, "http-port"):
        return USUAL_HTTP_PORT
    return 0


def _nearby(listening: Listening) -> Listening:
    return Listening() if listening.host in EVERYWHERE else listening


def _load_samples(service: Service, listening: Listening, profile: Profile) -> str:
    token = profile.token(_nearby(listening).address(0))
    load_battles(service, token, notice)
    return load_club_night(service, token)


async def _run(service: Service, listening: Listening, demo: Profile | None, sample: str) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with serving(service, listening) as ports:
        scheme = "tls://" if listening.tls else ""
        notice(f"Starledger is serving gRPC on {scheme}{listening.address(ports.grpc)}")
        notice(f"Games are kept in {service.store.name}")
        notice(f"Public key: {service.key.public_key}")
        if demo:
            address = scheme + _nearby(listening).address(ports.grpc)
            notice(_offer_sample(service, demo, address, sample))
        _tell_address(listening, ports.http)
        await stop.wait()


def _tell_address(listening: Listening, port: int) -> None:
    key, shared = "the key that `starledger admin operator-key` prints", listening.shared_url(port)
    notice(f"\nOpen {listening.public_url or listening.local_url(port)}\n")
    if listening.lan and not listening.public_url:
        notice(f"Phones on this network can open {shared}" if shared else "No network was found.")
    if listening.trusts_this_machine:
        notice(f"Creating a game from another device needs {key}.")
    elif not listening.is_open and not listening.operator_key:
        notice(f"Creating a game needs {key}.")
    notice("Ctrl-C stops the server.")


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
    """Have a server rebuild the game list, the player records and the timers from its log."""
    games = session.client.rebuild_projections()
    if session.json:
        emit({"games": games})
    else:
        say(f"Rebuilt from {count(games, 'game')}.")
