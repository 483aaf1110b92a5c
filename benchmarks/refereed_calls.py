"""The calls and commands of refereed games. Those that any can take are made late in a long one."""

from functools import partial

from benchmarks.call_timer import TIMES, CallTimer
from benchmarks.workload import PLAYERS
from starledger import v1 as pb
from starledger.bots.player import as_command
from starledger.client import Client
from starledger.scenarios import bot_for

TURNS = 3
"""Of Spring Cleaning, in a club night."""


def play(timer: CallTimer, times: int) -> bytes:
    """Returns a game's export."""
    for _ in range(TIMES):
        _fleet_battle(timer)
        _grave_yard(timer)
    return _spring_cleaning(timer, TURNS * times)


def _spring_cleaning(timer: CallTimer, turns: int) -> bytes:
    host, referee = timer.server.client(), timer.server.client()
    game = host.create_game(
        "Arena", scenario="spring-cleaning", refereed=True, pacing=pb.PACING_WINDOWS
    )
    referee.join(game.invite(pb.ROLE_REFEREE), "Umpire")
    code, players = game.invite(), {name: timer.server.client() for name in PLAYERS}
    seats = {name: client.join(code, name) for name, client in players.items()}
    send, red = (partial(timer.command, each, game.id) for each in (host, players["Red"]))
    send(balance={"player": "Red", "largest": "CA"})
    send("Spring Cleaning", start={})
    while (summary := game.state().game).clock.turn <= turns:
        seat = summary.waiting_for[0]
        view = seats[seat].board()
        asked = next(each for each in view.prompts if each.prompt.seat == seat)
        command = as_command(
            bot_for(pb.Setup(scenario="spring-cleaning"), "0")(view, asked), view, asked
        )
        if summary.clock.turn <= turns - TURNS:
            seats[seat].submit(command)
            continue
        timer.call(players[seat], pb.GetBoardRequest(game_id=game.id))
        is_last = len(summary.waiting_for) == 1 and asked.prompt.question == pb.QUESTION_PLAN
        request = pb.SubmitCommandRequest(game_id=game.id, command=command)
        timer.call(players[seat], request, "the last plan of a window" if is_last else "")
    midway = pb.Point(event=summary.events // 2)
    for speed in range(TIMES):
        red(file_plan={})
        for cancel in (False, True):
            red(agree={"cancel": cancel})
            red(retire={"cancel": cancel})
        send(set_deadline={"seconds": 3600 * (speed + 1)})
        pieces = game.board().board.pieces  # Retiring may have let play go on.
        ship = next(x.name for x in pieces if x.HasField("ship") and x.helm.hex)
        nudge = {"reason": "A slip.", "hex": {"unit": ship, "speed": speed}}
        timer.command(referee, game.id, override=nudge)
        asking = game.submit(pb.Command(seat_bot=pb.SeatBot(seat="Red"))).receipt.entries
        asked_by = next(x.number for x in asking if x.event.HasField("consent_asked"))
        red(consent={"request": asked_by, "refuse": True})
        timer.call(players["Red"], pb.WatchPromptsRequest())
        timer.call(players["Red"], pb.WatchFeedRequest(), "from the beginning")
        timer.call(players["Red"], pb.GetBoardRequest(game_id=game.id, at=midway), "midway")
        for read in (
            pb.GetReportRequest(seat="Red", after=0),
            pb.ListEventsRequest(),
            pb.WatchGameRequest(),
            pb.ExportGameRequest(),
            pb.VerifyGameRequest(),
            pb.ForkGameRequest(),
        ):
            read.game_id = game.id
            timer.call(referee, read, "refereed")
    for each in seats.values():
        each.agree()
    for _ in range(TIMES):
        timer.call(referee, pb.VerifyGameRequest(game_id=game.id), "refereed, ended")
    return referee.game(game.id).export()


def _mustered(timer: CallTimer, scenario: str) -> tuple[str, dict[str, Client]]:
    """A game of two fleets that has just started, and its players."""
    host = timer.server.client()
    game = host.create_game("Battle", scenario=scenario, refereed=True)
    fleets = pb.SuggestFleetsRequest(scenario=scenario, players=2, ships=3)
    code, players = game.invite(), {name: timer.server.client() for name in PLAYERS[:2]}
    musters = timer.call(host, fleets, "of three ships").musters
    for (name, client), muster in zip(players.items(), musters, strict=True):
        client.join(code, name)
        timer.command(client, game.id, muster=muster)
    timer.command(host, game.id, start={})
    return game.id, players


def _fleet_battle(timer: CallTimer) -> None:
    game_id, players = _mustered(timer, "fleet-battle")
    ship = next(x.name for x in players["Red"].game(game_id).ships() if x.controller == "Red")
    timer.call(players["Red"], pb.ReadOrderRequest(game_id=game_id, text=f"{ship}:\n  speed 8"))
    timer.command(players["Red"], game_id, set_defaults={"hex": {"shield_ties": [1]}})
    timer.command(players["Red"], game_id, pass_until={})
    lobby = players["Red"].create_game("Lobby", scenario="fleet-battle", refereed=True)
    timer.command(players["Red"], lobby.id, seat_bot={"seat": "Blue"})


def _grave_yard(timer: CallTimer) -> None:
    game_id, players = _mustered(timer, "grave-yard")
    while True:
        seat = players["Red"].game(game_id).state().game.waiting_for[0]
        game = players[seat].game(game_id)
        prompt = next(x.prompt for x in game.board().prompts if x.prompt.seat == seat)
        if prompt.question == pb.QUESTION_PLOT:
            timer.call(
                players[seat], pb.ForecastPlotRequest(game_id=game_id, seat=seat, suggest=True)
            )
            return
        game.order(pb.Order(prompt=prompt.id))
