"""More Thrust's strengths, which a new game has unless its host asks for others."""

import pytest

from starledger import v1 as pb
from starledger.domain.thrust.damage.repairs import work_parties
from starledger.domain.thrust.narration.events import tell
from tests.support.yard import Yard, alongside, boarded, design, duel

SAFE = (1,) * 8
"""Threshold dice that lose nothing."""


def grappled(anvil=None, brand=None, **rulings):
    """With the usual 12 hull boxes, each has 3 factors."""
    return duel(anvil, brand, distance=6, course=12, **rulings)


def told(yard, kind):
    return [tell(pb.Event(thrust={kind: each})) for each in yard.events(kind)]


@pytest.mark.parametrize("sheets", ["open", "closed"])
@pytest.mark.parametrize(
    ("sheet", "factors"),
    [
        ({"hull": 23}, 5),
        ({"hull": 23, "merchant": True}, 2),
        ({"hull": 3}, 1),
        ({"hull": 8, "mass": 400, "armour": 8, "marines": 3}, 5),
    ],
)
def test_a_warship_has_a_factor_for_four_boxes_and_a_merchant_for_ten(sheet, factors, sheets):
    assert duel(design(**sheet), sheets=sheets)["Anvil"].parties == {"South": factors}


def test_strength_falls_with_the_hull():
    yard, left = duel(design(hull=13)), []
    for boxes in (1, 1, 4, 6):
        yard.set_dice(*SAFE)
        yard.override("Anvil", damage=boxes)
        left.append(yard["Anvil"].parties["South"])
    assert left == [3, 2, 1, 1]
    assert (
        told(yard, "harmed")[1] == "Anvil loses 1 hull and 1 boarding factor, and has 11 hull left"
    )


def test_damage_adds_to_earlier_losses_and_spares_those_away():
    yard = grappled(design(hull=40), design(hull=4))
    yard.board("Anvil", "Brand", 3, dice=[1, 1, 1, 4, 6, 6, 1])
    assert (yard["Anvil"].parties, yard["Brand"].parties) == ({"South": 7}, {"South": 2})
    yard.override("Anvil", damage=8)
    assert yard["Anvil"].parties == {"South": 5}
    yard.set_dice(*SAFE)
    yard.override("Anvil", damage=24)
    assert (yard["Anvil"].parties, yard["Brand"].parties) == ({}, {"South": 2})


def test_the_crew_repairs_with_every_boarder_away():
    yard, prize = boarded(parties=3)
    assert (yard["Anvil"].parties, work_parties(yard["Anvil"])) == ({}, 2)
    assert work_parties(yard[prize]) == 3


def test_a_merchant_sends_only_its_marines():
    yard, derelict = alongside(anvil=design(hull=30, merchant=True, marines=2))
    options = yard.offered("South", pb.QUESTION_BOARDING)
    assert ([each.parties for each in options.crossings], options.keep_aboard) == (
        [2],
        {"Anvil": 3},
    )
    with yard.refuses("boarders", "Anvil can send 2"):
        yard.board("Anvil", derelict, 3)
    yard.board("Anvil", derelict, 2)
    assert yard["Anvil"].parties == {"South": 3}


def test_a_prize_crew_can_leave_a_merchant():
    yard, prize = boarded(sheet=design(hull=30, merchant=True), parties=3)
    yard.board(prize, "Anvil", 2)
    assert yard[prize].parties == {"South": 1}


@pytest.mark.parametrize(("sheets", "asked"), [("open", False), ("closed", True)])
def test_a_merchant_with_no_marines_is_asked_only_to_keep_its_sheet_secret(sheets, asked):
    yard, _ = alongside(anvil=design(merchant=True), sheets=sheets)
    assert (pb.QUESTION_BOARDING in yard.rest_of_turn()) == asked


@pytest.mark.parametrize(("sent", "home"), [(1, 1), (2, 1), (3, 2)])
def test_half_of_the_beaten_attackers_come_home_rounded_up(sent, home):
    yard = grappled()
    yard.board("Anvil", "Brand", sent, dice=[1] * sent + [3, 2, 2])
    assert yard["Anvil"].parties == {"South": 3 - sent + home}
    assert (yard["Brand"].seat, yard["Brand"].parties) == ("North", {"North": 3})


def test_only_the_survivors_are_halved():
    yard = grappled()
    yard.board("Anvil", "Brand", 3, dice=[1, 1, 1, 2, 2, 2, 1, 1, 2, 2, 1])
    assert yard["Anvil"].parties == {"South": 1}
    assert "South scores 2 with 2 and loses 1, with 1 beaten off" in told(yard, "fought")[1]
    assert told(yard, "withdrew") == ["South brings 1 boarding factor back from Brand to Anvil"]


def test_an_attacker_who_is_worn_down_to_nothing_brings_nobody_home():
    yard = grappled()
    yard.board("Anvil", "Brand", 1, dice=[2, 1, 1, 2])
    assert (yard["Anvil"].parties, yard.events("withdrew")) == ({"South": 2}, [])


def test_beaten_defenders_are_all_lost():
    yard = Yard().place("South", "Anvil", at=(0, -2)).place("North", "Brand", at=(0, 0))
    yard.place("North", "Friend", at=(0, 2))
    yard.board("Anvil", "Brand", 3, dice=[3, 2, 2, 1, 1, 1])
    assert (yard["Brand"].parties, yard["Friend"].parties) == ({"South": 3}, {"North": 3})


def test_the_beaten_go_back_to_the_ship_that_sent_them():
    yard = Yard().place("South", "Anvil", at=(0, -5)).place("South", "Nearer", at=(0, -1))
    yard.place("North", "Brand", at=(0, 0))
    yard.board("Anvil", "Brand", 2, dice=[1, 1, 6, 6, 6])
    assert (yard["Anvil"].parties, yard["Nearer"].parties) == ({"South": 2}, {"South": 3})


@pytest.mark.parametrize(("friend_at", "aboard"), [(6, 3 + 2), (6.1, 3)])
def test_the_beaten_are_lost_if_their_ship_has_been_taken(friend_at, aboard):
    yard = Yard(sheets="closed").place("South", "Anvil", at=(0, -2))
    yard.place("South", "Friend", at=(0, friend_at)).place("North", "Brand", at=(0, 0))
    yard.board("Anvil", "Brand", 3, go=False)
    yard.board("Brand", "Anvil", 1, dice=[1, 1, 1, 6, 6])
    assert (yard["Anvil"].parties, yard["Friend"].parties) == ({"North": 1}, {"South": aboard})
    assert yard["Friend"].is_contact == (aboard == 3)


def test_a_rival_who_is_beaten_off_a_derelict_goes_home_too():
    yard, derelict = alongside()
    yard.put("Brand", (0, 5))
    yard.plot("Anvil", dice=[6, 1])
    yard.board("Anvil", derelict, go=False)
    yard.board("Brand", derelict, dice=[3, 1])
    assert (yard[derelict].parties, yard["Brand"].parties) == ({"South": 1}, {"North": 3})


def test_with_beam_dice_nobody_gets_away():
    yard = grappled(boarding="beam-dice")
    yard.board("Anvil", "Brand", 2, dice=[1, 1, 4, 4, 4])
    assert yard["Anvil"].parties == {"South": 1}
