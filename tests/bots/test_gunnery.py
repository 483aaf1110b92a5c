import pytest

from starledger import v1 as pb
from tests.support.battle import design

MARK = design("phaser-3")
NO_ENGINES = {"left-warp": 0, "right-warp": 0, "impulse": 0, "apr": 20}


def test_it_holds_its_fire_for_a_good_range(drill):
    battle = drill(design(*["photon FA", "phaser-1 FA"] * 2), "2124", "A", MARK, "2108", "D")
    battle.begin_turn(Mark={"speed": 12})
    battle.run_to(2)
    assert len(battle.shots()) == 4
    assert max(distance for _, distance in battle.shots()) <= 4


def test_a_charge_that_would_lapse_is_fired_and_one_that_can_be_held_is_not(drill):
    base = design("disruptor", "photon", boxes=NO_ENGINES)
    battle = drill(base, "2124", "A", MARK, "2110", "D")
    battle.override("Mark", speed=0)
    battle.begin_turn()
    battle.run_to(2)
    assert (battle.shots("disruptor"), battle.shots("photon")) == ([("Mark", 14)], [])


@pytest.mark.parametrize(("derfacs", "shots"), [(1, [("Mark", 26)]), (0, [])])
def test_it_arms_a_disruptor_for_range_26_only_with_derfacs(drill, derfacs, shots):
    base = design(pb.Mount(kind="disruptor", range=30), boxes=NO_ENGINES | {"derfacs": derfacs})
    battle = drill(base, "2128", "A", MARK, "2102", "D")
    battle.override("Mark", speed=0)
    battle.begin_turn()
    battle.run_to(2)
    assert battle.shots() == shots


def test_it_fires_through_a_down_shield_rather_than_at_a_nearer_ship(drill):
    battle = drill(design(*["phaser-1"] * 4, boxes=NO_ENGINES), "2115", "A", MARK, "2111", "D")
    battle.place("Blue", "Open", MARK, "2120", "A").override("Open", boxes={"shield-1": 30})
    battle.begin_turn()
    battle.run_to(2)
    assert battle.shots() == [("Open", 5)] * 4


def drone_attack(drill, *weapons):
    ours = design(*weapons, boxes=NO_ENGINES)
    battle = drill(ours, "2124", "A", design("rack-a"), "2107", "D")
    battle.begin_turn()
    battle.launch("Mark", "rack1", "Anvil")
    battle.run_to(2)
    return battle


def test_one_drone_draws_one_phaser_at_point_blank(drill):
    battle = drone_attack(drill, *["phaser-1"] * 6)
    assert battle.shots() == [("drone-1", 1)]
    assert not battle.events("seeker_struck")


def test_an_anti_drone_fires_first_and_from_its_best_range(drill):
    battle = drone_attack(drill, "phaser-1", "anti-drone")
    assert battle.shots()[0] == battle.shots("anti-drone")[0] == ("drone-1", 3)


def test_spare_phasers_weaken_plasma_as_it_arrives(drill):
    ours = design(*["phaser-1"] * 3, boxes=NO_ENGINES)
    battle = drill(ours, "2124", "A", design("plasma-r"), "2107", "D")
    battle.begin_turn(Mark={"arming": [pb.Arming(weapon="plasma1")]})
    battle.launch("Mark", "plasma1", "Anvil")
    battle.run_to(2)
    assert battle.shots() == [("plasma-1", 1)] * 3


def real_launches(battle):
    return [news for news in battle.events("seeker_aimed") if news.detail != "a decoy"]


def test_drones_and_plasma_are_launched_when_they_can_arrive(drill):
    battle = drill(design("plasma-f", "rack-a", boxes=NO_ENGINES), "2124", "A", MARK, "2120", "D")
    battle.begin_turn()
    battle.run_to(1, 20)
    hits = {news.detail for news in battle.events("seeker_struck")}
    assert hits >= {"plasma-f", "type I-M"}


def test_nothing_is_launched_after_a_ship_that_would_outrun_it(drill):
    battle = drill(design("plasma-f", "rack-a", boxes=NO_ENGINES), "2129", "A", MARK, "2123", "A")
    battle.begin_turn(Mark={"speed": 24})
    battle.run_to(1, 16)
    assert not real_launches(battle)


def test_it_bluffs_with_a_decoy_from_beyond_a_good_range(drill):
    battle = drill(design("plasma-s", boxes=NO_ENGINES), "2124", "A", MARK, "2110", "D")
    battle.begin_turn()
    battle.run_to(4)
    assert [news.detail for news in battle.events("seeker_aimed")] == ["a decoy"]
