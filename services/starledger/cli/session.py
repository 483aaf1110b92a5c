"""The server and the game that a command is about."""

import os
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from shlex import quote
from typing import Annotated, Self

import typer

from starledger import v1 as pb
from starledger.cli import files
from starledger.cli.parse.choosing import one_called
from starledger.cli.profile import Profile
from starledger.cli.render import reminders, views
from starledger.cli.render.terminal import Json, emit, notice, warn
from starledger.client import Alarm, Client, Device, Game, StarledgerError
from starledger.client.connection import is_passing
from starledger.client.witness.alarms import Kind
from starledger.common.refusal import bad_value

PATIENCE_SECONDS = 2.0
LONG_PATIENCE_SECONDS = 600


def _variable(option: str) -> str:
    return "STARLEDGER_" + option.upper().replace("-", "_")


def _option(name: str, metavar: str, text: str, *, has_variable: bool = True) -> object:
    return typer.Option(
        f"--{name}",
        metavar=metavar,
        help=text,
        envvar=_variable(name) if has_variable else None,
        rich_help_panel="Connection",
    )


ProfileName = Annotated[str, _option("profile", "NAME", "Who you are, if people share a login.")]
RequestId = Annotated[  # In a variable, it would make every command a repeat of the first.
    str, _option("request-id", "ID", "Run again with it, this counts once.", has_variable=False)
]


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
    first_request_id: RequestId = ""

    def __post_init__(self) -> None:
        self._game: Game | None = None
        self._told_of: set[int] = set()
        self._told_as_it_was = False
        self._sounded: set[Alarm] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        """Silence counts as consent, so every command about a game tells whoever is asked."""
        is_cut_off = isinstance(error, StarledgerError) and is_passing(error)
        if not is_cut_off and not isinstance(error, KeyboardInterrupt | OSError):
            self._witness_what_was_read()
            self.tell_of_requests()

    def _witness_what_was_read(self) -> None:
        """Most reads bring no head."""
        if self._game and not self.client.witness.has_checked:
            with suppress(StarledgerError):
                self._game.witness()

    def tell_of_requests(self) -> None:
        """Of those that wait for this person's answer, each once. It never fails a command."""
        if self._game is None:
            return
        with suppress(StarledgerError):
            state = self._game.state()
            if state.game.as_it_was and not self._told_as_it_was:
                self._told_as_it_was = True
                notice(
                    f"You were shut out of this game at event {state.game.events}, and see it as "
                    f"it was then. `starledger export{self.flags}` saves your copy."
                )
            for request in (each for each in state.game.requests if each.id not in self._told_of):
                self._told_of.add(request.id)
                for line in reminders.of_request(request, state, self.flags):
                    notice(line)

    @property
    def flags(self) -> str:
        """What a command that is offered must end in, to be from this person and for this game."""
        return self.flags_for(self.game_id)

    def flags_for(self, game_id: str) -> str:
        profile = "" if self.profile_name == "default" else self.profile_name
        given = {"server": self.server, "game": game_id, "profile": profile, "user": self.user}
        return "".join(
            f" --{name} {quote(value)}"
            for name, value in given.items()
            if value not in ("", os.environ.get(_variable(name)))
        )

    @cached_property
    def profile(self) -> Profile:
        return Profile(self.profile_name)

    @cached_property
    def address(self) -> str:
        address = self.server or self.profile.server
        if others := self.profile.other_ports(address):
            notice(f"This profile is new to {address}. If that is a server that has moved, run:")
            named = "" if self.profile_name == "default" else f" --profile {self.profile_name}"
            for old in others:
                notice(f"  starledger moved {old} {address}{named}")
        return address

    def _sound(self, alarm: Alarm) -> None:
        if alarm in self._sounded:
            return
        self._sounded.add(alarm)
        if alarm.kind == Kind.NOTICE:
            notice(alarm)
        else:
            warn([str(alarm)])
        if alarm.kind == Kind.LOSS:
            self.profile.rewind(self.address, alarm.game_id, alarm.intact)

    def connect(self, patience: float) -> Client:
        client = Client(
            self.address,
            self.token or self.profile.token(self.address),
            operator_key=self.operator_key,
            root_certificates=files.read(self.ca, 2**24) if self.ca else None,
            retry_seconds=patience,
            device=self.profile.device,
            on_alarm=self._sound,
        )
        client.request_ids.begin_with(self.first_request_id)
        self.profile.hand_over_heads(self.address, client.witness.hold_to)
        return client

    @cached_property
    def client(self) -> Client:
        return self.connect(PATIENCE_SECONDS)

    @cached_property
    def patient_client(self) -> Client:
        """For a command that runs on, and should outlast a restart of the server."""
        return self.connect(LONG_PATIENCE_SECONDS)

    def _holds(self, token: str, game_id: str) -> bool:
        roots = files.read(self.ca, 2**24) if self.ca else None
        address = self.server or self.profile.server
        with Client(
            address, token, root_certificates=roots, retry_seconds=0, device=Device()
        ) as client:
            try:
                return bool(client.game(game_id).state().my_grants)
            except StarledgerError:
                return False

    def _find_old_token(self) -> None:
        self.profile.find_old_game(self.server or self.profile.server, self.game_id, self._holds)

    def _chosen(self) -> str:
        self._find_old_token()
        if not (game_id := self.game_id or self.profile.game(self.address)):
            message = (
                "No game is chosen. Try `starledger new`, `starledger join` or `starledger use`."
            )
            raise bad_value("game", message)
        return game_id

    def game(self, seat: str = "") -> Game:
        game_id = self._chosen()
        self._game = self.client.game(game_id, seat=seat, user=self.user)
        return self._game

    def game_called(self, name: str) -> pb.GameSummary:
        games = ((each.game_id, each.setup.title, each) for each in self.client.games())
        return one_called(name, games, "game", "that you can see", "starledger games")

    def scenario(self, *, patient: bool) -> pb.ScenarioInfo:
        """The game's, for reading a command line. Nothing else is asked or told."""
        game_id = self._chosen()
        with self.connect(PATIENCE_SECONDS * patient) as client:
            return client.game(game_id).scenario()

    def adopt(self, game: Game) -> None:
        """Make it the game that later commands are about."""
        self.profile.use(self.address, game.id)
        self._game = game

    def request_id(self, game: Game, request: bytes, dry_run: bool) -> AbstractContextManager[str]:
        return nullcontext("") if dry_run else self.kept_request_id(game.id.encode() + request)

    def kept_request_id(self, request: bytes) -> AbstractContextManager[str]:
        """Empty if a script has given its own, since the client goes by that."""
        return nullcontext("") if self.first_request_id else self.profile.request_id(request)

    def submit(
        self,
        command: pb.Command,
        *,
        seat: str = "",
        dry_run: bool = False,
        confirmed: bool = False,
        seen_clock: pb.GameTime | None = None,
    ) -> pb.SubmitCommandResponse:
        game = self.game(seat)
        request = f"{seat}:{command}{'confirmed' * confirmed}{seen_clock or ''}"
        with self.request_id(game, request.encode(), dry_run) as request_id:
            return game.submit(
                command,
                dry_run=dry_run,
                request_id=request_id,
                confirmed=confirmed,
                seen_clock=seen_clock,
            )

    def tell(self, reply: pb.SubmitCommandResponse, *, dry_run: bool = False) -> None:
        """Print what a command did."""
        if self.json:
            emit(reply)
        else:
            views.receipt(reply.receipt, self.flags, dry_run=dry_run)

    def send(
        self, command: pb.Command, *, seat: str = "", dry_run: bool = False
    ) -> pb.SubmitCommandResponse:
        """Send a command, and print what it did."""
        reply = self.submit(command, seat=seat, dry_run=dry_run)
        self.tell(reply, dry_run=dry_run)
        return reply
