"""The server and the game that a command is about."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli import files, show
from starledger.cli.profile import Profile
from starledger.cli.terminal import Json, emit, notice
from starledger.cli.witnessing import ProfileWitness
from starledger.client import Client, Game
from starledger.domain.game.refusal import bad_value

PATIENCE_SECONDS = 2.0
LONG_PATIENCE_SECONDS = 600


def _option(name: str, metavar: str, text: str) -> object:
    variable = "STARLEDGER_" + name.upper().replace("-", "_")
    return typer.Option(
        f"--{name}", metavar=metavar, help=text, envvar=variable, rich_help_panel="Connection"
    )


ProfileName = Annotated[str, _option("profile", "NAME", "Who you are, if people share a login.")]


@dataclass
class Session:
    json: Json = False
    server: Annotated[str, _option("server", "HOST:PORT", "Default: the last one used.")] = ""
    game_id: Annotated[str, _option("game", "ID", "Default: the last one made or joined.")] = ""
    profile_name: ProfileName = "default"
    token: Annotated[str, _option("token", "TOKEN", "Default: the profile's own.")] = ""
    user: Annotated[str, _option("user", "NAME", "As an agent: who asked, for the record.")] = ""
    operator_key: Annotated[str, _option("operator-key", "KEY", "If the server asks.")] = ""
    ca: Annotated[Path | None, _option("ca", "FILE", "Certificates to trust for tls://.")] = None

    @cached_property
    def profile(self) -> Profile:
        return Profile(self.profile_name)

    @cached_property
    def address(self) -> str:
        address = self.server or self.profile.server
        if not self.profile.game(address) and (others := self.profile.other_ports(address)):
            notice(f"This profile is new to {address}. If that is a server that has moved, run:")
            named = "" if self.profile_name == "default" else f" --profile {self.profile_name}"
            for old in others:
                notice(f"  starledger moved {old} {address}{named}")
        return address

    @cached_property
    def witness(self) -> ProfileWitness:
        return ProfileWitness(self.profile, self.address)

    def connect(self, patience: float) -> Client:
        return Client(
            self.address,
            self.token or self.profile.token(self.address),
            operator_key=self.operator_key,
            root_certificates=files.read(self.ca, 2**24) if self.ca else None,
            retry_seconds=patience,
            witness=self.witness,
        )

    @cached_property
    def client(self) -> Client:
        return self.connect(PATIENCE_SECONDS)

    @cached_property
    def patient_client(self) -> Client:
        """For a command that runs on, and should outlast a restart of the server."""
        return self.connect(LONG_PATIENCE_SECONDS)

    def game(self, seat: str = "") -> Game:
        self.profile.find_old_game(self.server or self.profile.server, self.game_id)
        if not (game_id := self.game_id or self.profile.game(self.address)):
            message = (
                "No game is chosen. Try `starledger new`, `starledger join` or `starledger use`."
            )
            raise bad_value("game", message)
        return self.client.game(game_id, seat=seat, user=self.user)

    def adopt(self, game: Game) -> None:
        """Make it the game that later commands are about."""
        self.profile.use(self.address, game.id)

    def request_id(self, game: Game, request: bytes, dry_run: bool) -> AbstractContextManager[str]:
        return nullcontext("") if dry_run else self.profile.request_id(game.id.encode() + request)

    def submit(
        self, command: pb.Command, *, seat: str = "", dry_run: bool = False
    ) -> pb.SubmitCommandResponse:
        game = self.game(seat)
        with self.request_id(game, f"{seat}:{command}".encode(), dry_run) as request_id:
            return game.submit(command, dry_run=dry_run, request_id=request_id)

    def send(
        self, command: pb.Command, *, seat: str = "", dry_run: bool = False
    ) -> pb.SubmitCommandResponse:
        """Send a command, and print what it did."""
        reply = self.submit(command, seat=seat, dry_run=dry_run)
        if self.json:
            emit(reply)
        else:
            show.receipt(reply.receipt, dry_run=dry_run)
        return reply
