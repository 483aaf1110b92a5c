import pytest

from starledger import v1 as pb
from starledger.app.offline.local import LocalGame
from starledger.app.queries.catalogues import designs_page
from starledger.app.writing.intake import stocked
from starledger.client import facts
from starledger.common.refusal import Refusal
from starledger.domain.scenarios.grave_yard.cards import CARDS
from starledger.formats.thrust_catalogue import designs, find_design
from starledger.scenarios.grave_yard.catalogue import card_designs

OWN = pb.ThrustDesign(name="Hulk", mass=30, hull=5)


def local(scenario="grave-yard", refereed=True, **rulings):
    setup = pb.Setup(title="Yard", scenario=scenario, refereed=refereed, rulings=rulings)
    return LocalGame("yard", setup, "00" * 32)


def stock(game=None, **command):
    game = (game or local()).game
    once = stocked(pb.Command(**command), game)
    assert stocked(once, game) == once
    return once


def cards_of(**setup):
    cards = stock(start={"grave_yard": setup}).start.grave_yard.cards
    assert not any(each.catalogue for each in cards)
    return {each.card: list(each.designs) for each in cards}


def test_a_privateer_is_stored_with_its_design_and_not_its_name_in_the_catalogue():
    ships = [{"name": "Ada", "catalogue": "limpet"}, {"design": OWN}]
    assert stock(muster={"thrust": {"ships": ships}}).muster.thrust.ships == [
        pb.Privateer(name="Ada", design=find_design("Limpet")),
        pb.Privateer(design=OWN),
    ]


@pytest.mark.parametrize("claimed", [False, True])
def test_the_rulings_and_not_the_sender_say_whether_a_muster_is_sealed(claimed):
    games = local(sheets="closed"), local(sheets="open"), local("fleet-battle")
    sealed = [stock(game, muster={"sealed": claimed}).muster.sealed for game in games]
    assert sealed == [True, False, False]


def test_a_start_brings_in_every_card():
    assert cards_of() == {code: card_designs(code) for code in CARDS}


def test_a_start_keeps_the_hosts_cards_and_adds_only_the_deck():
    own = [{"card": "queen of hearts", "designs": [OWN]}, {"card": "2D", "catalogue": "Yamato"}]
    assert cards_of(cards=own, deck=["QH", "2D", "Spades A"]) == {
        "queen of hearts": [OWN],
        "2D": [find_design("Yamato")],
        "AS": card_designs("AS"),
    }


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ({"muster": {"thrust": {"ships": [{"catalogue": "Limpit"}]}}}, 'mean "Limpet"'),
        ({"muster": {"thrust": {"ships": [{"catalogue": "Limpet", "design": OWN}]}}}, "not both"),
        ({"start": {"grave_yard": {"deck": ["1X"]}}}, "not a card"),
        ({"start": {"grave_yard": {"cards": [{"card": "AS"}] * 53}}}, "52 cards"),
        ({"report": facts.deal("3D", label="Space")}, 'is "Space 1999 Eagle" or'),
    ],
)
def test_what_cannot_be_filled_in_is_refused(command, cause):
    with pytest.raises(Refusal, match=cause):
        stock(**command)


@pytest.mark.parametrize(
    ("reported", "recorded"),
    [
        (facts.deal("AC"), facts.deal("AC", points=47, mass=20, thrust=4)),
        (facts.deal("AC", mass=9, thrust=0), facts.deal("AC", points=47, mass=9, thrust=0)),
        (facts.deal("AC", points=5), facts.deal("AC", points=5)),
    ],
)
def test_a_deal_with_no_points_takes_the_cards_figures(reported, recorded):
    assert stock(local(refereed=False), report=reported).report == recorded


@pytest.mark.parametrize(
    ("label", "name"), [("", "Yamato"), ("yamato", "Yamato"), ("revised", "Yamato Revised")]
)
def test_the_label_chooses_between_two_ships(label, name):
    dealt = stock(report=facts.deal("2D", label=label)).report.deal
    assert dealt.points == find_design(name).points


def test_deals_are_filled_in_wherever_a_command_carries_facts():
    def carriers(fact):
        remedy = {
            "amendments": [{"add": {"fact": fact}}, {"correct": {"fact": fact}}, {"strike": 1}]
        }
        yield {"transcribe": {"facts": [facts.deal("2H", points=1), fact]}}
        yield from ({kind: {"remedy": remedy}} for kind in ("open_dispute", "propose", "decide"))

    filled = facts.deal("AC", points=47, mass=20, thrust=4)
    for asked, expected in zip(carriers(facts.deal("AC")), carriers(filled), strict=True):
        assert stock(**asked) == pb.Command(**expected)


def test_a_what_if_fills_in_a_deal_as_a_dispute_would(host):
    game = host.create_game("Yard", scenario="grave-yard")
    game.report(pb.Fact(launch=pb.Launch(player="Ann", ship="Tug", bpv=99, tug=True)))
    game.report(facts.deal("AC", "Wreck", points=7))
    [wreck] = [ship for ship in game.ships() if ship.name == "Wreck"]
    game.report(pb.Fact(tow=pb.Towing(ship="Wreck", tug="Tug")))
    game.report(pb.Fact(retrieve=pb.Loss(ship="Wreck")))
    corrected = facts.deal("AC", "Wreck")
    corrected.id = wreck.id
    difference = game.what_if(pb.Amendment(correct=pb.PlacedFact(fact=corrected)))
    assert [(each.before, each.after) for each in difference.players] == [("7", "47")]


def test_a_game_of_catalogue_ships_starts_and_verifies(server, host):
    game = host.create_game("Yard", scenario="grave-yard", refereed=True)
    for name in ("North", "South"):
        server.client().join(game.invite(), name).muster("Mudlark", "Limpet")
    game.start()
    game.end()
    verification = game.verify(deep=True)
    assert verification.ok, verification.problems


def test_the_api_serves_designs_cards_and_fleets(host):
    served = host.catalogue("thrust")
    assert list(served.thrust_designs) == designs()
    assert [each.card for each in served.cards if each.automaton] == ["8C", "JC", "6D", "10D"]
    assert served.fleets[0].designs == ["Flotsam Queen", "Mudlark", "Mudlark", "Limpet"]


def test_only_the_first_page_has_the_cards():
    second = designs_page(pb.ListDesignsRequest(system="thrust", page_size=2, page_token="2"))
    assert (list(second.thrust_designs), list(second.cards)) == (designs()[2:4], [])
    with pytest.raises(Refusal, match="only hex and thrust"):
        designs_page(pb.ListDesignsRequest(system="vector"))
