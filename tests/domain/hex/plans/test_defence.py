from starledger import v1 as pb
from tests.support.battle import armed, design, prepared, rack
from tests.support.plans import by_post


def attacked(plan, anvil, *racks, form=None, attack="launch drones"):
    """Brand launches from 10 hexes on impulse 1. At speed 32, the range is 1 on impulse 10."""
    battle = by_post(anvil, design(*racks or [rack("I-F")]))
    battle.allocate(Anvil=form or {})
    battle.file("Blue", plan)
    battle.file("Red", attack)
    return battle


def test_a_defence_fires_no_more_than_is_needed():
    battle = attacked("defend", design("phaser-1", "phaser-1", "phaser-1"))
    battle.run_to(1, 13)
    assert battle.volleys() == [("1.10", "drone-1", "ph1")]
    assert battle.events("seeker_struck") == []


def test_every_threat_gets_a_likely_kill_before_the_most_urgent_gets_more():
    """At range 1 a phaser-3 does 4 damage two times in three."""
    battle = attacked("defend", design(*["phaser-3"] * 3), rack("I-F"), rack("I-F"))
    battle.run_to(1, 13)
    assert battle.volleys() == [("1.10", "drone-1", "ph1 ph3"), ("1.10", "drone-2", "ph2")]


def test_the_faster_drone_is_met_first():
    battle = attacked("defend within 10", design("phaser-1"), rack("I"), rack("I-F"))
    battle.run_to(1, 5)
    assert battle.volleys() == [("1.1", "drone-2", "ph1")]


def test_a_heavy_drone_is_taken_for_a_light_one_until_it_is_identified():
    """At range 1 a phaser-1 does 4 to 8 damage, and 6 or more one time in three."""
    fired = []
    for plan in ("defend", "defend; identify within 2"):
        battle = attacked(plan, design(*["phaser-1"] * 3), rack("IV-F"))
        battle.run_to(1, 9)
        battle.set_dice(6)
        battle.run_to(1, 13)
        fired += battle.volleys()
    assert fired == [("1.10", "drone-1", "ph1"), ("1.10", "drone-1", "ph1 ph2")]


def test_a_drone_that_is_known_to_chase_another_side_is_left_alone():
    battle = by_post(design("phaser-1"), design(rack("I-F")), start=False)
    battle.place("Green", "Cinder", design(), "2029").allocate()
    battle.file("Blue", "defend; identify within 2")
    battle.file("Red", "launch drones at Cinder")
    battle.run_to(1, 9)
    battle.set_dice(6)
    battle.run_to(1, 17)
    assert battle.volleys() == []


def test_a_drone_that_would_jump_from_range_2_to_0_is_met_at_2():
    battle = attacked("defend within 1", design("phaser-1"), form={"speed": 20})
    battle.override("Anvil", speed=31)
    battle.run_to(1, 9)
    assert [each.range for each in battle.events("fired")] == [2]


def test_plasma_gets_every_phaser():
    battle = by_post(design("phaser-1", "phaser-3", "anti-drone"), design("plasma-R FP"))
    battle.allocate(Brand=armed("plasma1"))
    battle.file("Blue", "defend")
    battle.file("Red", "launch decoy")
    battle.run_to(1, 13)
    assert battle.volleys() == [("1.10", "plasma-1", "ph2 ph1")]


def test_a_drone_that_a_tractor_holds_is_not_fired_at():
    battle = attacked("defend with tractors, phasers", design("phaser-1"))
    battle.run_to(1, 17)
    assert (battle.times("tractor_attached"), battle.volleys()) == (["1.10"], [])


def test_a_weasel_is_launched_and_is_not_voided_by_fire():
    form = prepared(pb.MISSION_WEASEL, "shuttle2")
    battle = attacked("defend with weasel phasers within 5", design("phaser-1"), form=form)
    battle.run_to(1, 13)
    assert (battle.times("craft_launched"), battle.volleys()) == (["1.6"], [])
    assert battle.events("seeker_struck")[0].target == "shuttle-2"
