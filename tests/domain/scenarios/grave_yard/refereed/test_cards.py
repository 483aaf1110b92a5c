import pytest

from starledger import v1 as pb
from tests.support.table import refused
from tests.support.yard import PLAIN_CARDS, Yard, alongside, boarded, design, hulk

WRECK = hulk(name="Marigold", points=321)
GUNS = design("beam 1", "firecon")


def started(**setup):
    yard = Yard().place("South", "Anvil").place("North", "Brand")
    start = pb.Start(grave_yard=pb.GraveYardSetup(**setup))
    yard.local.send(yard.local.host, pb.Command(start=start))
    return yard


def turned_up(yard):
    for number in range(1, 7):
        yard.override(f"Derelict {number}", destroy=True)
    return {deal.card: deal for deal in yard.events("deal")}


def test_six_different_cards_are_dealt_from_the_whole_deck():
    hand = turned_up(started())
    assert len(hand) == 6
    assert len({card[-1] for card in hand}) > 1  # An unshuffled deck would give six spades.


def test_the_dice_choose_between_the_ships_of_an_either_or_card():
    pair = [design(name="Eagle"), design(name="Hawk")]
    cards = [pb.CardShips(card=card, designs=pair) for card in PLAIN_CARDS]
    hand = turned_up(started(cards=cards, deck=PLAIN_CARDS))
    assert {deal.label for deal in hand.values()} == {"Eagle", "Hawk"}


def test_a_host_can_put_any_ship_behind_a_card():
    cards = [pb.CardShips(card="Diamonds 3", designs=[WRECK])]
    hand = turned_up(started(cards=cards, deck=["3D", *PLAIN_CARDS[:5]]))
    assert (hand["3D"].label, hand["3D"].points) == ("Marigold", 321)


@pytest.mark.parametrize(
    ("setup", "saying"),
    [
        ({"deck": PLAIN_CARDS[:5]}, "6 cards or more"),
        ({"deck": [*PLAIN_CARDS, "ace of spades"]}, "Spades A is named twice"),
        ({"deck": [*PLAIN_CARDS, "1S"]}, '"1S" is not a card'),
        ({"cards": [pb.CardShips(card="AS", designs=[WRECK] * 3)]}, "one ship or two"),
    ],
)
def test_a_deck_that_cannot_be_dealt_is_refused(setup, saying):
    with refused("BAD_VALUE", saying) as caught:
        started(**setup)
    assert caught.value.rule == "cards"


def test_a_card_is_secret_from_the_players_and_the_referee_until_its_ship_is_boarded():
    yard, derelict = alongside("KD", WRECK)
    yard.grants["Referee"] = yard.referee
    assert not any("Marigold" in yard.seen_by(reader) for reader in yard.grants)
    yard.board("Anvil", derelict)
    assert all("Marigold" in yard.seen_by(reader) for reader in yard.grants)
    assert [(deal.card, deal.points) for deal in yard.events("deal")] == [("KD", 321)]


def test_a_hit_turns_a_card_up_and_a_miss_does_not():
    yard, derelict = alongside("KD", WRECK, GUNS)
    yard.fire("Anvil", "beam-1", derelict, dice=[3])
    assert yard.events("deal") == []
    yard.fire("Anvil", "beam-1", derelict, dice=[4])
    assert "Marigold" in yard.seen_by("North")


@pytest.mark.parametrize(("card", "mass"), [("KH", 200), ("QH", 20)])
def test_a_derelict_shows_its_mass_within_thirty_six_and_the_queen_of_hearts_lies(card, mass):
    yard, derelict = alongside(card, WRECK)
    assert (yard.readings("South")[derelict].mass, yard.readings("North")) == (mass, {})
    yard.board("Anvil", derelict)
    assert yard.events("deal")[0].mass == 200


def test_a_derelict_can_be_shot_to_pieces_for_no_points():
    yard, derelict = alongside(
        sheet=design("screen", "screen", "pds", hull=2, armour=1), anvil=GUNS
    )
    yard.fire("Anvil", "beam-1", derelict, dice=[4])
    assert yard.marked(derelict) == (1, 0)
    yard.fire("Anvil", "beam-1", derelict, dice=[4, 1, 1, 6, 1])
    assert yard.lost(derelict) == ["pds-1"]
    yard.fire("Anvil", "beam-1", derelict, dice=[4])
    assert (derelict in yard, yard.awards) == (False, [])


def test_a_derelict_is_undamaged_unless_its_design_says_otherwise():
    for damaged in ([], ["pds-1"]):
        yard, prize = boarded(sheet=design("pds", damaged=damaged))
        assert (yard.marked(prize), yard.lost(prize)) == ((0, 0), damaged)
