"""Resolving the windows of a six-player Spring Cleaning, from the bots' plans."""

import statistics
import uuid
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.measuring import report, seconds, whole_command
from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.offline.simulation import player_names
from starledger.app.service import Service
from starledger.bots.player import as_command
from starledger.client import new_token
from starledger.scenarios import bot_for

PLAYERS, TURNS, GAMES = 6, 5, 3


class Arena:
    """A game by post, through the application and its store."""

    def __init__(self, service: Service) -> None:
        self._service, self._host = service, Caller(new_token(), is_operator=True)
        setup = pb.Setup(title="Benchmark", scenario="spring-cleaning", refereed=True)
        setup.pacing, setup.turn_limit = pb.PACING_WINDOWS, TURNS
        request = pb.CreateGameRequest(request_id="new", setup=setup)
        self._id = service.commands.create_game(self._host, request).receipt.head.game_id
        invite = pb.Command(invite=pb.Invite(role=pb.ROLE_SEAT))
        self._send(self._host, invite, "invite")
        code = self._host.invitation_code(self._id, "invite")
        self._seats = {name: Caller(new_token()) for name in player_names(PLAYERS)}
        for name, caller in self._seats.items():
            join = pb.JoinGameRequest(request_id="join", code=code, name=name)
            service.joining.join_game(caller, join)
        self._send(self._host, pb.Command(start=pb.Start()))

    def _send(self, caller: Caller, command: pb.Command, request_id: str = "") -> pb.Receipt:
        request = pb.SubmitCommandRequest(
            game_id=self._id, request_id=request_id or str(uuid.uuid4()), command=command
        )
        return self._service.commands.queue_command(caller, request).result()

    def _view(self, caller: Caller) -> pb.BoardView:
        return self._service.queries.get_board(caller, pb.GetBoardRequest(game_id=self._id)).view

    def windows(self) -> Iterator[float]:
        """For each, how long the command took that carried its last plan."""
        while waiting := self._view(self._host).game.waiting_for:
            caller = self._seats[waiting[0]]
            view = self._view(caller)
            asked = next(each for each in view.prompts if each.prompt.seat == waiting[0])
            command = as_command(bot_for(view.game.setup, "0")(view, asked), view, asked)
            cost = seconds(partial(self._send, caller, command))
            if asked.prompt.question == pb.QUESTION_PLAN and len(waiting) == 1:
                yield cost


def measure(folder: Path) -> None:
    with closing(Service(f"sqlite:///{folder / 'games.sqlite'}", folder / "key")) as service:
        costs = [1000 * cost for _ in range(GAMES) for cost in Arena(service).windows()]
    median, ninth = statistics.median(costs), statistics.quantiles(costs, n=10)[-1]
    report(
        f"A six-player window of Spring Cleaning: median; 9th decile; slowest of {len(costs)}",
        f"{median:.0f} ms; {ninth:.0f} ms; {max(costs):.0f} ms",
    )
    arena = ("simulate", "spring-cleaning", "--turns", 10, "--pacing", "windows", "--json")
    report("`starledger simulate --pacing windows`, 10 turns, six bots", whole_command(*arena))
