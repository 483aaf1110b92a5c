import pytest

from starledger import v1 as pb
from tests.support.table import refused
from tests.support.yard import alongside, design, duel, hulk


def test_an_override_places_a_ship():
    yard = duel()
    yard.put("Anvil", (3.5, 7), 2, 9)
    assert yard.where("Anvil") == (3.5, 7, 2, 9)


def test_an_override_deals_damage_by_the_usual_rules():
    yard = duel(design("pds", armour=2))
    yard.set_dice(6, 1)
    yard.override("Anvil", damage=5)
    assert (yard.marked("Anvil"), yard.lost("Anvil")) == ((2, 3), ["pds-1"])
    yard.override("Anvil", destroy=True)
    assert yard.awards == [("South", "loss", -100)]


def test_an_override_knocks_out_and_restores_systems():
    yard = duel(design("pds"))
    yard.override("Anvil", lose=["PDS-1", "drive", "drive"])
    yard.override("Anvil", restore=["drive"])
    assert (yard.lost("Anvil"), yard["Anvil"].thrust()) == (["pds-1", "drive"], 2)


def test_an_override_puts_boarders_aboard_and_takes_them_off():
    yard, derelict = alongside()
    yard.override(derelict, parties={"north": 2})
    assert (yard[derelict].seat, yard[derelict].parties) == ("North", {"North": 2})
    yard.override(derelict, parties={"North": 0})
    assert (yard[derelict].seat, yard.awards) == ("", [])


def test_an_override_moves_thins_or_removes_a_fighter_group():
    yard = duel(design("hangar 6"))
    yard.plot("Anvil", launch=["hangar-1"])
    yard.override("Group-1", at=pb.Spot(x=5), damage=2)
    assert (yard.where("Group-1")[:2], yard.group("Group-1").craft) == ((5, 0), 4)
    with refused("BAD_VALUE", "Group-1 is not a ship", "velocity"):
        yard.override("Group-1", velocity=2)
    yard.override("Group-1", destroy=True)
    assert "Group-1" not in yard


@pytest.mark.parametrize(
    ("change", "reason", "saying"),
    [
        ({}, "BAD_VALUE", "changes nothing"),
        ({"at": pb.Spot(y=24.1)}, "BAD_VALUE", "off the table"),
        ({"at": pb.Spot(x=float("nan"))}, "BAD_VALUE", "off the table"),
        ({"course": 13}, "BAD_VALUE", "from 1 to 12"),
        ({"velocity": -1}, "BAD_VALUE", "from 0 to 1,000"),
        ({"damage": 1, "lose": ["pds-2"]}, "BAD_VALUE", 'no known system called "pds-2"'),
        ({"parties": {"East": 1}}, "BAD_VALUE", '"East" has no boarders'),
        ({"restore": ["pds-1"]}, "IMPOSSIBLE", "not that badly damaged"),
        ({"lose": ["drive"] * 3}, "IMPOSSIBLE", "cannot be lost again"),
    ],
)
def test_an_override_that_makes_no_sense_is_refused(change, reason, saying):
    yard = duel(design("pds"))
    commits = len(yard.local.commits)
    with refused(reason, saying):
        yard.override("Anvil", **change)
    assert len(yard.local.commits) == commits


def test_after_an_override_sealed_orders_are_void_and_the_prompt_is_asked_again():
    yard = duel()
    yard.plot("Anvil", "+4", go=False)
    yard.override("Brand", velocity=1)
    assert not yard.asked("South").prompt.answered
    yard.go()
    assert yard.where("Anvil")[3] == 0


def test_a_written_move_that_an_override_has_made_impossible_is_flown_straight():
    yard = duel(hulk("rack", "firecon"))
    yard.plot("Anvil", "+4")
    yard.override("Anvil", lose=["drive"])
    yard.go()
    assert (yard.where("Anvil")[3], yard.foiled) == (0, ["+4 takes 4 thrust, and Anvil has 2"])
