import pytest

from tests.support.battle import design, face_off, under_way
from tests.support.refereed import illegal

PHASERS = ("phaser-1", "phaser-1", "phaser-3")


def drained(*weapons, **boxes):
    """At the start of turn 2, after Anvil has fired every phaser."""
    battle = face_off(design(*weapons, boxes=boxes), distance=15, fractions="exact")
    battle.allocate()
    battle.fire("Anvil", " ".join(battle["Anvil"].design.weapons), "Brand")
    battle.run_to(2)
    return battle


def test_batteries_make_up_what_the_engines_lack():
    battle = under_way(general_reinforcement=35)
    assert battle.events("energy_allocated")[0].drawn == "3"
    assert battle["Anvil"].stores.battery == "1"


def test_unspent_output_is_lost_unless_it_recharges_the_batteries():
    battle = under_way(general_reinforcement=35)
    battle.allocate()
    assert battle["Anvil"].stores.battery == "1"
    with illegal("batteries", "have room for 3"):
        battle.allocate(Anvil={"recharge": "4"})
    battle.allocate(Anvil={"recharge": "3"})
    assert battle["Anvil"].stores.battery == "4"


def test_batteries_cannot_give_more_than_they_hold():
    with illegal("batteries", "batteries hold 4"):
        under_way(battery="5")


def test_reserve_warp_comes_from_the_warp_engines():
    with illegal("power-types", "from its warp engines, which give 30"):
        under_way(speed=28, battery="4", reserve_warp="4")


def test_reserve_warp_is_ordinary_charge_once_the_turn_is_over():
    battle = under_way(battery="3", reserve_warp="3")
    assert (battle["Anvil"].stores.battery, battle["Anvil"].stores.reserve_warp) == ("4", "3")
    battle.allocate()
    assert (battle["Anvil"].stores.battery, battle["Anvil"].stores.reserve_warp) == ("4", "")


@pytest.mark.parametrize(("lost", "charge"), [(2, "2"), (3, "1")])
def test_empty_batteries_are_destroyed_first(lost, charge):
    battle = under_way(battery="2")
    battle.override("Anvil", boxes={"battery": lost})
    assert battle["Anvil"].stores.battery == charge


def test_the_capacitor_holds_enough_to_fire_every_phaser_once():
    battle = drained(*PHASERS)
    with illegal("capacitor", "has room for 2.5"):
        battle.allocate(Anvil={"phasers": "3"})
    battle.allocate(Anvil={"phasers": "2.5"})
    assert battle["Anvil"].stores.capacitor == "2.5"


def test_the_capacitor_is_shared_and_keeps_its_charge_between_turns():
    battle = drained(*PHASERS, battery=0)
    battle.allocate(Anvil={"phasers": "1.5"})
    battle.allocate()
    with illegal("capacitor", "Its capacitor holds 1.5, and its reserve power is 0."):
        battle.fire("Anvil", "ph1 ph2", "Brand")
    battle.fire("Anvil", "ph2 ph3", "Brand")
    assert battle["Anvil"].stores.capacitor == "0"


def test_reserve_power_fires_phasers_when_the_capacitor_is_empty():
    battle = drained(*PHASERS)
    battle.allocate(Anvil={"phasers": "1"})
    battle.fire("Anvil", "ph1 ph2 ph3", "Brand")
    assert battle["Anvil"].stores.battery == "2.5"


def test_a_lost_phaser_takes_its_share_of_the_capacitor_empty_part_first():
    battle = drained(*PHASERS)
    battle.allocate(Anvil={"phasers": "1.5"})
    battle.override("Anvil", boxes={"ph1": 1})
    assert battle["Anvil"].stores.capacitor == "1.5"
    battle.override("Anvil", boxes={"ph2": 1})
    assert battle["Anvil"].stores.capacitor == "0.5"
