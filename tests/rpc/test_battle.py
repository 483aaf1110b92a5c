from concurrent.futures import ThreadPoolExecutor

import pytest

from starledger import v1 as pb
from starledger.app.halves import verify_export
from starledger.bots.captain import Captain
from starledger.domain.hex.house_rules import FAST_PLAY


def fight(game):
    captain = Captain()
    for view, asked in game.prompts():
        game.order(captain(view, asked))


@pytest.mark.parametrize("rulings", [{}, FAST_PLAY], ids=["32 impulses", "16 impulses"])
def test_two_clients_play_a_battle_to_its_end_and_its_export_verifies(server, store_url, rulings):
    host = server.client().create_game("Duel", scenario="fleet-battle", rulings=rulings)
    code = host.invite()
    red, blue = (server.client().join(code, name) for name in ("Red", "Blue"))
    # So uneven that it is soon over, whatever the dice.
    red.muster(pb.Commission(catalogue="Architrave", hex="2112", facing="D"), "Billhook")
    blue.muster(pb.Commission(catalogue="Footpad", hex="2118", facing="A"))
    with ThreadPoolExecutor(2) as pool:
        fights = [pool.submit(fight, game) for game in (red, blue)]
        host.start()
        for each in fights:
            each.result()

    (end,) = host.history(kinds=["game-ended"])
    assert end.event.game_ended.cause == "Only Red is left on the map."
    assert host.standings().players[0].name == "Red"
    findings = verify_export(blue.export(), [], host.head().public_key, deep=True)
    assert (findings.ok, findings.trust, findings.unchecked) == (True, pb.TRUST_TRUSTED, [])
