import math

import pytest

from starledger import v1 as pb
from starledger.client import facts
from tests.support.duel import Duel
from tests.support.post import PostalGame
from tests.support.table import refused


def centre(grid, label):
    """As docs/frontends.md gives it, where neighbours are 1 apart."""
    column, row = int(label[: grid.digits]), int(label[grid.digits :])
    return column * math.sqrt(3) / 2, row + ((column % 2 == 0) == grid.even_columns_lower) / 2


def places(view):
    return {each.name: f"{each.helm.hex} {each.helm.facing}".strip() for each in view.board.pieces}


@pytest.fixture
def table(host):
    game = host.create_game("Club night")
    game.report("launch Red Anvil 100 --hex 0203 --facing C")
    game.report("launch Gold Bolt 100")
    return game


def test_a_hex_board_gives_the_standard_map_and_its_barrier(server):
    duel = Duel(server)
    grid = duel.host.board().hex_grid
    assert (grid.columns, grid.rows, grid.boundary) == (42, 30, pb.BOUNDARY_EXIT)
    arena = PostalGame(server).host
    assert arena.board().hex_grid.boundary == pb.BOUNDARY_BARRIER


@pytest.mark.parametrize(
    ("start", "neighbours"),
    [("0505", "0504 0604 0605 0506 0405 0404"), ("0605", "0604 0705 0706 0606 0506 0505")],
)
def test_the_grid_alone_says_which_hex_is_ahead(table, start, neighbours):
    grid = table.board().hex_grid
    assert [each.name for each in grid.facings] == list("ABCDEF")
    x, y = centre(grid, start)
    for facing, neighbour in zip(grid.facings, neighbours.split(), strict=True):
        angle = math.radians(facing.degrees)
        assert centre(grid, neighbour) == pytest.approx((x + math.sin(angle), y - math.cos(angle)))


def test_the_open_table_gives_its_depth_and_its_clock_face(host):
    game = host.create_game("Yard", scenario="grave-yard", refereed=True)
    table = game.board().open_table
    assert (table.unit, table.half_depth, table.half_width) == ("MU", 24, 0)
    assert (table.north_south, table.east_west) == (pb.BOUNDARY_EXIT, pb.BOUNDARY_FLOATING)
    courses = {each.name: each.degrees for each in table.courses}
    assert (len(courses), courses["1"], courses["3"], courses["12"]) == (12, 30, 90, 0)


def test_a_table_games_board_is_as_it_was_recorded_or_as_corrected(table):
    assert places(table.board()) == {"Anvil": "0203 C", "Bolt": ""}
    assert places(table.board(1)) == {}
    moved = table.report("move Bolt 0207 --at 1.5").entries[0].number
    table.report("move Anvil 0304 --at 2.1")
    slip = facts.move("Bolt", "0209", "A")
    slip.id, slip.at.turn, slip.at.impulse = moved, 1, 5
    mend = pb.Amendment(correct=pb.PlacedFact(fact=slip))
    table.decide(table.dispute(None, "Misread", mend), mend)
    assert places(table.board()) == {"Anvil": "0304 C", "Bolt": "0209 A"}
    assert places(table.board(moved)) == {"Anvil": "0203 C", "Bolt": "0207"}
    then = table.board(pb.Point(event=moved, as_corrected=True), vantage=pb.Vantage(seat="red"))
    assert places(then) == {"Anvil": "0203 C", "Bolt": "0209 A"}
    seen = then.hex_brief.units[1].seen
    assert (then.vantage.ship, seen.range, seen.direction) == ("Anvil", 6, "D")


def test_a_table_keeps_its_board_when_the_ships_are_gone_and_grows_it_to_fit(table):
    with refused("BAD_VALUE", "No hex has been reported for Bolt"):
        table.board(vantage=pb.Vantage(ship="bolt"))
    with refused("NOT_FOUND", 'Did you mean "Anvil"?'):
        table.board(vantage=pb.Vantage(ship="Anvl"))
    table.report("move Anvil 6012")
    grid = table.board().hex_grid
    assert (grid.columns, grid.rows, grid.boundary) == (60, 30, pb.BOUNDARY_UNSPECIFIED)
    table.report("destroyed Anvil")
    assert places(table.board()) == {"Bolt": ""}
    with refused("IMPOSSIBLE", "no prompts"):
        next(table.prompts())


def test_the_command_line_draws_a_tables_board_from_a_server_or_a_file(online):
    online("new Tuesday")
    online("report launch Red Anvil 100 --hex 0101 --facing C")
    online("report launch Gold Bolt 100")
    online("report move Bolt 0201 --at 1.2")
    online("export game.starledger")
    for source in ("", "game.starledger"):
        drawn = online(f"board {source} --from Anvil")
        assert "\n01  aC    .\n       b     .\n" in drawn
        assert ["b", "Bolt", "Gold", "0201", "1"] in map(str.split, drawn.splitlines())
        assert "not reported" in online(f"board {source} --at 1.1")
    online.refuses(
        {"board --ship Anvil": "no ships' sheets", "prompt": "no orders", "pass": "no orders"}
    )
