import pytest

from starledger import v1 as pb
from tests.support.battle import design, face_off, under_way
from tests.support.refereed import illegal

NO_BATTERIES = design(boxes={"battery": 0})


def strike(battle, shield, damage):
    """What reinforcement stops, the boxes marked, and what gets through."""
    battle.override("Anvil", damage=damage, shield=shield)
    struck = battle.events("shield_struck")[-1]
    return struck.absorbed, struck.boxes, struck.through


def test_general_reinforcement_stops_one_for_two_from_any_side():
    battle = under_way(NO_BATTERIES, general_reinforcement=7)
    assert strike(battle, 1, 2) == (2, 0, 0)
    assert strike(battle, 4, 5) == (1, 4, 0)


def test_general_reinforcement_covers_a_shield_that_is_down():
    battle = under_way(NO_BATTERIES, general_reinforcement=6)
    battle.override("Anvil", boxes={"shield-4": 20})
    assert strike(battle, 4, 4) == (3, 0, 1)


def test_specific_reinforcement_stops_one_for_one_on_its_own_shield():
    battle = under_way(NO_BATTERIES, specific_reinforcement=[0, 5, 0, 0, 0, 0])
    assert strike(battle, 1, 3) == (0, 3, 0)
    assert strike(battle, 2, 3) == (3, 0, 0)
    assert strike(battle, 2, 3) == (2, 1, 0)


def test_a_shield_that_is_down_cannot_be_reinforced():
    battle = face_off()
    battle.override("Anvil", boxes={"shield-2": 24})
    with illegal("reinforcement", "shield #2 is down. General reinforcement covers it."):
        battle.allocate(Anvil={"specific_reinforcement": [0, 5, 0, 0, 0, 0]})


def test_reinforcement_lapses_at_the_end_of_the_turn():
    battle = under_way(NO_BATTERIES, general_reinforcement=6, specific_reinforcement=[2] * 6)
    battle.run_to(2)
    assert strike(battle, 1, 4) == (0, 4, 0)


@pytest.mark.parametrize(
    ("defaults", "damage", "outcome", "charge"),
    [
        ({}, 20, (0, 20, 0), "4"),
        ({}, 23, (3, 20, 0), "1"),
        ({}, 25, (4, 20, 1), "0"),
        ({"keep_reserve": 3}, 23, (1, 20, 2), "3"),
        ({"reserve": pb.RESERVE_USE_ALWAYS}, 6, (4, 2, 0), "0"),
        ({"reserve": pb.RESERVE_USE_NEVER}, 21, (0, 20, 1), "4"),
    ],
)
def test_the_batteries_reinforce_as_their_owner_chose(defaults, damage, outcome, charge):
    battle = under_way()
    battle.prefer("Blue", **defaults)
    battle.set_dice(3, 4, 3, 4)
    assert strike(battle, 4, damage) == outcome
    assert battle["Anvil"].stores.battery == charge


def test_reserve_power_stops_one_for_two_where_the_shield_is_down():
    battle = under_way()
    battle.override("Anvil", boxes={"shield-4": 20})
    assert strike(battle, 4, 3) == (2, 0, 1)
