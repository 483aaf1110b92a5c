"""Two players with no referee change the board together."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.browser_hex import ship
from tests.support.duel import piece
from tests.support.forms import press


def test_a_player_asks_for_an_override_and_the_other_allows_it(visit, battle):
    fleets = [ship("Architrave", "Anvil", "2108", "D")], [ship("Balestra", "Bolt", "2120", "A")]
    game, red, blue = battle(*fleets)
    asker, other = (visit(f"#/game/{game.id}/battle", PHONE, x.client.token) for x in (red, blue))
    asker.get_by_text("Agree an override").click()
    asker.get_by_label("Unit", exact=True).select_option(label="Bolt")
    asker.get_by_label("Put in hex").fill("2115")
    asker.get_by_label("Reason").fill("A <b>wormhole</b>")
    press(asker, "Ask the others")

    alerts = other.get_by_role("region", name="For your attention")
    expect(alerts).to_contain_text('rules on Bolt (put in 2115): "A <b>wormhole</b>"')
    expect(alerts).to_contain_text("It lapses at")
    press(alerts, "Allow")
    expect(asker.get_by_text("Granted: your request to make an override")).to_be_visible()
    assert piece(game.board().board, "Bolt").helm.hex == "2115"
