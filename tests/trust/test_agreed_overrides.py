"""Friends with no referee change the board together, and keep their secrets."""

import pytest

from starledger import v1 as pb
from tests.support.clock import DAY
from tests.support.consenting import agree
from tests.support.duel import Duel
from tests.support.servers import eventually
from tests.support.table import refused
from tests.support.yard import design

LANCE = pb.HexOverride(unit="bolt", damage=5, shield=1, by="red")
PLAN = "fire photons at Anvil within 4"


@pytest.fixture
def duel(server):
    return Duel(server, turn_limit=1).start()


def requests(duel):
    return list(duel.host.state().game.requests)


def marked(duel):
    (bolt,) = [each for each in duel.host.board().board.pieces if each.name == "Bolt"]
    return sum(bolt.damage.shields)


def test_an_override_is_made_once_the_other_player_agrees(duel):
    duel.blue.file_plan(PLAN)
    duel.red.override(LANCE, "Tachyon lance")
    (request,) = requests(duel)
    told = "rules on Bolt (dealt 5 on shield #1 by Red)"
    shows = "and so shows any reinforcement of that shield"
    assert request.purpose == f'make an override, which {told}, {shows}: "Tachyon lance"'
    assert (request.waiting_for, marked(duel)) == (["Blue"], 0)
    for other in (duel.red, duel.host):
        with refused("NOT_ALLOWED", "Only Blue"):
            other.consent(request.id)
    duel.blue.consent(request.id)
    assert (requests(duel), marked(duel)) == ([], 5)
    seen = list(duel.red.history())
    assert any(f"Red, with the consent of Blue, {told}" in each.text for each in seen)
    assert PLAN not in f"{seen}{duel.red.board()}"
    duel.host.end()
    assert duel.host.verify(deep=True).ok


def test_a_refusal_drops_it_and_so_does_silence(clock, duel):
    duel.red.override(LANCE, "Tachyon lance")
    duel.blue.consent(requests(duel)[0].id, refuse=True)
    duel.red.override(LANCE, "Please")
    clock.run(3 * DAY)
    eventually(lambda: not requests(duel))
    assert "Blue did not agree in time" in list(duel.host.history())[-1].text
    assert marked(duel) == 0


def test_every_person_must_agree_and_no_bot(server):
    duel = Duel(server)
    green = duel.sit("Green", "Crane", "2020", "A", side="Red")
    duel.host.seat_bot("Ada")
    duel.host.muster("Architrave", player="Ada")
    duel.red.muster()
    duel.start().red.override(LANCE, "Tachyon lance")
    (request,) = requests(duel)
    assert request.waiting_for == ["Blue", "Green"]
    duel.blue.consent(request.id)
    assert marked(duel) == 0
    green.consent(request.id)
    assert marked(duel) == 5


def test_giving_a_seat_to_a_bot_is_no_consent_and_the_history_says_who_acted_alone(duel):
    duel.red.override(LANCE, "Tachyon lance")
    duel.host.seat_bot("Blue")
    duel.blue.consent(requests(duel)[1].id)
    assert (requests(duel), marked(duel)) == ([], 0)
    receipt = duel.red.override(LANCE, "Tachyon lance")
    assert "Red, with nobody else to ask, rules on Bolt" in receipt.entries[0].text


def test_a_request_names_the_secrets_that_it_would_show_and_shows_no_others(server):
    host = server.client().create_game(
        "Yard", scenario="grave-yard", refereed=True, rulings={"sheets": "closed"}
    )
    red, blue = (server.client().join(host.invite(), name) for name in ("Red", "Blue"))
    red.muster(pb.Privateer(name="Anvil", design=design()))
    blue.muster(pb.Privateer(name="Shade", design=design("cloak")))
    host.start()

    def order(game, **kind):
        game.order(pb.Order(prompt=host.board().prompts[0].prompt.id, **kind))

    order(red)
    order(blue)
    red.override(pb.ThrustOverride(unit="Shade", lose=["drive"]), "Gremlins")
    red.override(pb.ThrustOverride(unit="Shade", velocity=3), "Dust, where Shade is")
    gremlins, dust = host.state().game.requests
    assert "loses drive, and so shows Shade's sheet" in gremlins.purpose
    assert "shows" not in dust.purpose
    order(blue, plot=pb.Plot(ships=[pb.ShipOrder(ship="Shade", cloak=3)]))
    while not any(each.stance.cloaked for each in host.board().board.pieces):
        order({"Red": red, "Blue": blue}[host.state().game.waiting_for[0]])
    assert "It would now show where Shade is" in blue.consent(dust.id).entries[-1].text
    blue.consent(gremlins.id, refuse=True)
    blue.override(pb.ThrustOverride(unit="Anvil", lose=["drive"]), "Gremlins")
    agree(red)
    assert any("Anvil loses its drive by an override" in each.text for each in host.history())
    host.end()
    assert host.verify(deep=True).ok


def test_a_granted_override_asks_people_and_bots_again(server):
    duel = Duel(server)
    duel.host.seat_bot("Ada")
    duel.host.muster("Architrave", player="Ada")
    duel.start().order(duel.red)
    duel.red.override(LANCE, "Tachyon lance")
    agree(duel.blue)
    eventually(lambda: duel.host.state().game.waiting_for == ["Red", "Blue"])
    for seat in ("Red", "Blue"):
        notices = (each.notice for each in duel.client(seat).watch_prompts())
        assert any(each.prompt == duel.prompt.id for each in notices)


def test_one_that_can_no_longer_be_made_is_dropped(duel):
    last_box = pb.HexOverride(unit="Bolt", boxes={"photon1": 1})
    duel.red.override(last_box, "A raid")
    duel.blue.override(last_box, "The same raid")
    first, second = requests(duel)
    duel.blue.consent(first.id)
    receipt = duel.red.consent(second.id)
    assert "It can no longer be done" in receipt.entries[-1].text


def test_only_a_player_asks_and_only_where_there_is_no_referee(duel):
    with refused("NOT_ALLOWED", "or a player ask the others"):
        duel.host.override(LANCE, "I am the host")
    with refused("BAD_VALUE", "changes nothing"):
        duel.red.override(pb.HexOverride(unit="Bolt"), "Nothing")
    duel.admit("Referee", pb.ROLE_REFEREE)
    with refused("NOT_ALLOWED", "in a game that has one"):
        duel.red.override(LANCE, "Tachyon lance")
