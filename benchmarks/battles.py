"""Refereeing a crowded impulse, and simulating a whole battle."""

import statistics
import uuid
from collections import defaultdict
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.measuring import report, seconds, whole_command
from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.service import Service
from starledger.client import new_token
from starledger.common.messages import copied
from starledger.formats.catalogue import find_design

SHIPS_A_SIDE, DRONES_A_SIDE = 30, 50
SPEEDS = (12, 16, 20, 24)
FIRING_A_SIDE = 5
MEASURED = range(2, 11)
"""The impulses after the launch and before the first impact."""
GAMES = 5
SEEDS = (1, 2, 3)


def _warship() -> pb.HexDesign:
    design = find_design("Architrave")
    design.weapons.extend([pb.Mount(kind="rack-a", drones=["I-F"] * 4)] * 2)
    return design


class Crowd:
    """Two fleets close head on behind their drones, through the application and its store."""

    def __init__(self, service: Service) -> None:
        self._service = service
        host = Caller(new_token(), is_operator=True)
        setup = pb.Setup(title="Benchmark", scenario="fleet-battle")
        request = pb.CreateGameRequest(request_id="new", setup=setup)
        self._id = service.commands.create_game(host, request).receipt.head.game_id
        self._send(host, pb.Command(invite=pb.Invite(role=pb.ROLE_SEAT)), "invite")
        code = host.invitation_code(self._id, "invite")
        self._seats = {name: Caller(new_token()) for name in ("Red", "Blue")}
        for name, caller in self._seats.items():
            join = pb.JoinGameRequest(request_id="join", code=code, name=name)
            service.joining.join_game(caller, join)
            fleet = pb.HexFleet(ships=[pb.Commission(design=_warship())] * SHIPS_A_SIDE)
            self._send(caller, pb.Command(muster=pb.Muster(hex=fleet)))
        self._send(host, pb.Command(start=pb.Start()))

    def _send(self, caller: Caller, command: pb.Command, request_id: str = "") -> pb.Receipt:
        request = pb.SubmitCommandRequest(
            game_id=self._id, request_id=request_id or str(uuid.uuid4()), command=command
        )
        return self._service.commands.queue_command(caller, request).result()

    def _view(self, seat: str) -> pb.BoardView:
        request = pb.GetBoardRequest(game_id=self._id)
        return self._service.queries.get_board(self._seats[seat], request).view

    def play(self) -> list[list[float]]:
        """For each measured impulse, how long each of its commands took."""
        costs: defaultdict[int, list[float]] = defaultdict(list)
        while (view := self._view("Red")).game.clock.impulse < MEASURED.stop:
            seat = next(each.prompt.seat for each in view.prompts if not each.prompt.answered)
            asked = next(each for each in self._view(seat).prompts if each.prompt.seat == seat)
            impulse, command = view.game.clock.impulse, pb.Command(order=_order(asked))
            costs[impulse].append(seconds(partial(self._send, self._seats[seat], command)))
            pieces = len(view.board.pieces) - 1
            assert impulse not in MEASURED or pieces == 2 * (SHIPS_A_SIDE + DRONES_A_SIDE), pieces
        return [costs[impulse] for impulse in MEASURED]


def _order(asked: pb.PromptView) -> pb.Order:
    order, options = copied(asked.default_order), asked.hex
    for number, form in enumerate(order.energy.forms):
        form.speed = SPEEDS[number % len(SPEEDS)]
        del form.arming[:]
    if len(options.launches) > DRONES_A_SIDE:
        for number, option in enumerate(options.launches[:DRONES_A_SIDE]):
            order.activity.launches.append(option.launch)
            order.activity.launches[-1].target = option.targets[number % len(option.targets)]
    for way in options.shots[:: max(1, len(options.shots) // FIRING_A_SIDE)][:FIRING_A_SIDE]:
        if not (ship := way.targets[0].target).startswith("drone"):
            order.fire.shots.add(ship=way.shot.ship, weapons=way.shot.weapons[:1], target=ship)
    return order


def measure(folder: Path) -> None:
    with closing(Service(f"sqlite:///{folder / 'games.sqlite'}", folder / "key")) as service:
        impulses = [impulse for _ in range(GAMES) for impulse in Crowd(service).play()]
    whole, slowest = (statistics.median(map(total, impulses)) * 1000 for total in (sum, max))
    commands = statistics.median(map(len, impulses))
    crowd = f"{2 * SHIPS_A_SIDE} ships and {2 * DRONES_A_SIDE} drones"
    report(f"An impulse with {crowd}: all its {commands:.0f} orders", f"{whole:.0f} ms")
    report("The slowest of those orders", f"{slowest:.0f} ms")
    battle = ("simulate", "fleet-battle", "--fast-play", "--turns", 10, "--json")
    for players, ships in ((2, 10), (4, 5)):
        figure = whole_command(*battle, "--players", players, "--ships", ships)
        report(f"`starledger simulate`, 10 turns of fast play, {players} x {ships} ships", figure)
    for seed in SEEDS:
        arena = ("simulate", "spring-cleaning", "--players", 6, "--turns", 10, "--seed", seed)
        figure = whole_command(*arena, "--json")
        report(f"`starledger simulate`, 10 turns of Spring Cleaning, six bots, seed {seed}", figure)
