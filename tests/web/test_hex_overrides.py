from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.browser_hex import piece, seat_referee, ship


def test_a_referee_damages_moves_captures_and_removes(battle, server, visit):
    names = ["Bolt", "<b>Nut</b>", "__proto__"]
    blues = [ship("Balestra", name, f"2{x}17", "A") for x, name in enumerate(names)]
    game, red, blue = battle([ship("Architrave", "Anvil", "2112", "D")], blues)
    referee = server.client()
    seat_referee(referee, game, red, blue)
    page = visit(f"#/game/{game.id}/battle", PHONE, referee.token)
    page.get_by_text("Referee's override").click()

    def override(unit, fields):
        for label, value in {"Unit": unit, **fields, "Reason": "A house rule"}.items():
            if label in ("Deal damage", "Mark Lab", "Put in hex", "Reason"):
                page.get_by_label(label, exact=True).fill(value)
            else:
                page.get_by_label(label, exact=True).select_option(label=value)
        page.get_by_role("button", name="Override", exact=True).click()
        expect(page.get_by_label("Reason")).to_be_hidden()

    harm = {"Deal damage": "7", "On shield": "#2", "Credited to": "Red"}
    override("Bolt", {**harm, "Mark or restore": "Lab", "Mark Lab": "2"})
    damage = piece(game, "Bolt").damage
    assert (damage.shields[1], damage.boxes["lab"]) == (7, 2)

    override("<b>Nut</b>", {"Put in hex": "2114", "Turn to": "D, down", "Captured by": "Red"})
    helm = piece(game, "<b>Nut</b>").helm
    assert (helm.hex, helm.facing) == ("2114", "D")
    assert any("Red captures <b>Nut</b>" in each.text for each in game.history())

    override("__proto__", {"Take off the map": "Disengaged"})
    assert "__proto__" not in [each.name for each in game.board().board.pieces]
