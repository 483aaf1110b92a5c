import pytest
from playwright.sync_api import expect

from tests.support.limits import arena
from tests.support.ship_files import heron_files
from tests.web.test_hosting import press, start


@pytest.mark.long
def test_a_host_makes_a_pile_of_500_designs(visit, host, tmp_path):
    game = arena(host)
    page = visit(f"#/game/{game.id}", token=host.token)
    page.get_by_text("Your own ships for the pile").click()
    for file, so_far in zip(heron_files(tmp_path, 500), (200, 400, 500), strict=True):
        page.get_by_label("Choose a ship file").set_input_files(file)
        press(page, "Add them all")
        expect(page.get_by_text(f"{so_far} designs", exact=True)).to_be_visible()
    start(page)
    assert sum(bool(piece.berth.seat) for piece in game.board().board.pieces) == 2
