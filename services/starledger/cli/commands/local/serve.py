"""Running a server."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from shutil import which
from typing import Annotated, Any

import typer

from starledger.app.sample_league import load_league
from starledger.app.samples import load_battles, load_table_games
from starledger.app.service import Service
from starledger.cli import files
from starledger.cli.commands.local import logs
from starledger.cli.commands.local.storage import Storage
from starledger.cli.options import Commands
from starledger.cli.panels import SERVER
from starledger.cli.profile import Profile
from starledger.cli.render.terminal import notice
from starledger.cli.session import ProfileName
from starledger.common.refusal import Refusal, bad_value
from starledger.common.words import listed
from starledger.rpc.gate import CALLS_PER_SECOND
from starledger.rpc.listening import EVERYWHERE, GRACE_SECONDS, Listening
from starledger.rpc.origins import checked_origin
from starledger.rpc.server import new_event_loop, serving

commands = Commands()
USUAL_HTTP_PORT = 8080
SWITCH_SECONDS = 0.0002
"""A command needs the interpreter back a dozen times, and a busy thread would keep it for 5 ms."""

Tell = Callable[[str], None]

log = logging.getLogger(__name__)

_WHAT_NEXT = """
You are the host of the sample table game, {game}. In another terminal, try:
{activate}
  starledger standings{which}
  starledger explain Blue{which}
  starledger what-if --ruling damage-points=worked-examples{which}
  starledger league table{league}
  starledger new "Game night"{server}
  starledger --help"""


def _setting(name: str, meaning: str, **more: Any) -> Any:
    """A flag, and the variable of the environment that stands in for it."""
    variable = "STARLEDGER_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", envvar=variable, help=meaning, **more)


@commands.add("serve", SERVER)
def serve(
    storage: Storage,
    host: Annotated[
        str, _setting("host", "The address to listen on. Default: 127.0.0.1.", metavar="ADDRESS")
    ] = "",
    grpc_port: Annotated[
        int, _setting("grpc-port", "0 takes any free port.", metavar="PORT")
    ] = 50051,
    http_port: Annotated[
        int | None,
        _setting("http-port", f"For browsers. Default: {USUAL_HTTP_PORT}.", metavar="PORT"),
    ] = None,
    lan: Annotated[
        bool, _setting("lan", "Let phones on this network join, by link or QR code.")
    ] = False,
    public_url: Annotated[
        str, _setting("public-url", "Its address for others, as behind a proxy.", metavar="URL")
    ] = "",
    allow_origin: Annotated[
        list[str] | None,
        _setting("allow-origin", "Another site whose pages may use it.", metavar="URL"),
    ] = None,
    allow_webhook: Annotated[
        list[str] | None,
        _setting(
            "allow-webhook",
            "Let webhooks post to this URL and below it. Default: nowhere.",
            metavar="URL",
        ),
    ] = None,
    demo: Annotated[bool, _setting("demo", "Load the sample games and league.")] = False,
    tls_cert: Annotated[Path | None, _setting("tls-cert", "In PEM.", metavar="FILE")] = None,
    tls_key: Annotated[Path | None, _setting("tls-key", "In PEM.", metavar="FILE")] = None,
    operator_key: Annotated[
        str, _setting("operator-key", "Ask for this key, even on loopback.", metavar="KEY")
    ] = "",
    rate_limit: Annotated[
        int, _setting("rate-limit", "Calls a second from one address.", metavar="N", min=1)
    ] = CALLS_PER_SECOND,
    public_metrics: Annotated[
        bool, _setting("public-metrics", "Show /metrics without the operator's key.")
    ] = False,
    log_format: Annotated[
        logs.Format, _setting("log-format", "With json, each line is an object.")
    ] = logs.Format.PLAIN,
    log_level: Annotated[
        logs.Level, _setting("log-level", "With debug, each call has a line.")
    ] = logs.Level.INFO,
    drain_seconds: Annotated[
        int,
        _setting(
            "drain-seconds",
            "On stopping, fail health checks for so long first.",
            metavar="N",
            min=0,
        ),
    ] = 0,
    grace_seconds: Annotated[
        int,
        _setting("grace-seconds", "On stopping, the wait for calls under way.", metavar="N", min=0),
    ] = GRACE_SECONDS,
    profile: ProfileName = "default",
) -> None:
    """Serve games to browsers, and over gRPC."""
    logs.start(log_format, log_level)
    is_json = log_format is logs.Format.JSON
    tell = _log_lines if is_json else notice
    with _logging_failure() if is_json else nullcontext():
        listening = Listening(
            host=host or ("0.0.0.0" if lan else "127.0.0.1"),
            port=grpc_port,
            http_port=_http_port(http_port, grpc_port),
            tls=_tls(tls_key, tls_cert),
            operator_key=operator_key,
            calls_per_second=rate_limit,
            lan=lan,
            public_url=public_url and checked_origin(public_url, "public-url"),
            origins=tuple(checked_origin(each, "allow-origin") for each in allow_origin or ()),
            public_metrics=public_metrics,
            drain_seconds=drain_seconds,
            grace_seconds=grace_seconds,
        )
        if lan and listening.is_loopback:
            message = f"No other device can reach {host}. With --lan, leave out --host."
            raise bad_value("host", message)
        listening.check()
        with closing(
            Service(storage.url, storage.key_path, allow_webhook or (), workers=True)
        ) as service:
            host_profile = Profile(profile) if demo else None
            sample = _load_samples(service, listening, host_profile, tell) if host_profile else ""
            # Or each full collection would go through every module, while streams wait.
            gc.freeze()
            sys.setswitchinterval(SWITCH_SECONDS)
            with asyncio.Runner(loop_factory=new_event_loop) as runner:
                runner.run(_run(service, listening, host_profile, sample, tell))
    log.info("Stopped.")


@contextmanager
def _logging_failure() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        log.error("%s", refusal.message)
        raise typer.Exit(1) from None
    except Exception:
        log.exception("The server failed.")
        raise typer.Exit(1) from None


def _log_lines(text: str) -> None:
    for line in filter(None, map(str.strip, text.splitlines())):
        log.info("%s", line)


def _tls(key: Path | None, certificate: Path | None) -> tuple[Path, Path] | None:
    if not key and not certificate:
        return None
    if not key or not certificate:
        raise bad_value("tls", "TLS needs both --tls-cert and --tls-key.")
    for path in (key, certificate):
        files.read(path, 2**20)
    return key, certificate


def _http_port(asked: int | None, grpc_port: int) -> int:
    """A server that is asked for any gRPC port is one of several, and leaves the usual one be."""
    if asked is not None:
        return asked
    return USUAL_HTTP_PORT if grpc_port else 0


def _nearby(listening: Listening) -> Listening:
    return Listening() if listening.host in EVERYWHERE else listening


def _load_samples(service: Service, listening: Listening, profile: Profile, tell: Tell) -> str:
    address = _nearby(listening).address(listening.port)
    token, stored = profile.token(address), set(service.store.game_ids())
    load_league(service, token)
    load_battles(service, token, tell)
    # In a new store a sample has its old id, and would fail against a head from the old one.
    sample = load_table_games(service, token)[0]
    profile.device.forget(address, set(service.store.game_ids()) - stored)
    profile.device.trust(address, service.key.public_key)
    return sample


async def _run(
    service: Service, listening: Listening, demo: Profile | None, sample: str, tell: Tell
) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with serving(service, listening) as ports:
        scheme = "tls://" if listening.tls else ""
        tell(f"Starledger is serving gRPC on {scheme}{listening.address(ports.grpc)}")
        tell(f"Games are kept in {service.store.name}")
        tell(f"Public key: {service.key.public_key}")
        if demo:
            address = scheme + _nearby(listening).address(ports.grpc)
            tell(_offer_sample(service, demo, address, sample))
        _tell_address(listening, ports.http, tell)
        await stop.wait()
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Another Ctrl-C ends it at once.
        log.info("Stopping.")


def _tell_address(listening: Listening, port: int, tell: Tell) -> None:
    key = "the key that `starledger admin operator-key` prints"
    tell(f"\nOpen {listening.public_url or listening.local_url(port)}\n")
    if listening.lan and not listening.public_url:
        if listening.host in EVERYWHERE:  # To a browser, localhost is another origin.
            usual = replace(listening, host="127.0.0.1").local_url(port)
            tell(f"Seats that you took without --lan are at {usual}")
        _tell_lan(listening.lan_urls(port), tell)
    if not (listening.trusts_this_machine or listening.operator_key):
        tell(f"Creating a game needs {key}.")
    elif listening.trusts_this_machine and listening.lan:
        tell(f"Creating a game from another device needs {key}.")
    tell("Ctrl-C stops the server.")


def _tell_lan(urls: list[str], tell: Tell) -> None:
    tell(f"Phones on this network can open {urls[0]}" if urls else "No network was found.")
    if others := urls[1:]:
        tell(f"If they cannot, this machine is also {listed(others)}")
        tell("To put one of those in the QR code, give it as --public-url.")


def _offer_sample(service: Service, profile: Profile, address: str, game_id: str) -> str:
    """The samples become the current game and league, unless their host has others."""
    current = profile.game(address)
    if current == game_id or not service.store.signed_head(current):
        profile.use(address, game_id)
    league_id = service.server_info.sample_league
    if league_id and not service.store.signed_head(profile.league(address)):
        profile.use_league(address, league_id)
    league = "" if league_id in ("", profile.league(address)) else f" --league {league_id}"
    server = "" if profile.server == address else f" --server {address}"
    game = "" if profile.game(address) == game_id else f" --game {game_id}"
    script = Path(sys.prefix, "bin", "activate")
    in_checkout = Path(sys.prefix).name == ".venv" and script.exists()
    activate = f"\n  source {script}" if in_checkout or not which("starledger") else ""
    return _WHAT_NEXT.format(
        game=game_id, activate=activate, which=server + game, league=server + league, server=server
    )
