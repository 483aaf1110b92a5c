import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from starledger import v1 as pb
from tests.support.programs import EXAMPLES, give_up, output_of, require
from tests.support.servers import eventually


@pytest.mark.long
@pytest.mark.parametrize("pacing", [pb.PACING_LIVE, pb.PACING_WINDOWS])
def test_the_bot_closes_with_an_idle_ship_and_fires_at_it(server, host, pacing):
    game = host.create_game("Duel", scenario="fleet-battle", turn_limit=1, pacing=pacing)
    code = game.invite()
    idler = server.client().join(code, "Red")
    idler.muster(pb.Commission(catalogue="Balestra", name="Hulk", hex="2020", facing="A"))
    with ThreadPoolExecutor() as pool:
        run = pool.submit(
            output_of, sys.executable, EXAMPLES / "bot.py", server.address, code, "Bot"
        )
        eventually(lambda: len(game.board().musters) == 2 or run.done())
        game.start()
        _, asked = next(idler.prompts())
        standstill = pb.Allocation(forms=[pb.EnergyForm(ship="Hulk", speed=0)])
        idler.order(pb.Order(prompt=asked.prompt.id, energy=standstill))
        idler.pass_until()
        printed = run.result()
    assert printed.startswith("Duel, 1.32: the game has ended")
    shots = [entry.event.hex.fired for entry in game.history(kinds=["fired"])]
    assert any(shot.target == "Hulk" and shot.range <= 8 for shot in shots)  # It began at 13.


def test_a_table_game_by_curl(server):
    require("REQUIRE_CURL", "curl", "jq")
    lines = output_of(EXAMPLES / "table-game.sh", server.site).splitlines()
    assert lines[-2:] == ["1. Red 12", "2. Blue 0"]  # A point for each shield box, at equal sizes.
    assert any('Did you mean "Bishop"?' in line for line in lines)


@pytest.mark.long
def test_the_typescript_client_plays_a_turn(server, host):
    require("REQUIRE_NODE", "node", "npm")
    folder = EXAMPLES / "typescript"
    if not (folder / "node_modules").exists():
        give_up("REQUIRE_NODE", "The example's packages are not installed: run `make examples`.")
    printed = output_of("npm", "start", "--silent", "--", server.site, cwd=folder)
    assert printed.startswith("Refused: This token holds the seats of Red and Blue.")
    assert "Duel, 1.32: the game has ended" in printed
    game = host.game(next(host.games()).game_id)
    assert any(game.history(kinds=["fired"]))
    assert game.verify(deep=True).ok
