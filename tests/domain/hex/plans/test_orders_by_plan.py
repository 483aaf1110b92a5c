"""Every kind of order can be given by a plan."""

import pytest

from starledger import v1 as pb
from tests.support.battle import armed, design, prepared, rack
from tests.support.plans import PlannedArena, by_post


def played(plan, anvil=None, form=None, at="2017", to=5, **setup):
    battle = by_post(anvil, at=at, **setup)
    battle.allocate(Anvil=form or {})
    battle.file("Blue", plan)
    battle.run_to(1, to)
    assert battle.told() == []
    return battle


def shots(battle):
    return [(x.weapon, x.kind, x.load) for each in battle.events("fired") for x in each.shots]


def test_a_stopped_ship_turns_by_a_tactical_manoeuvre():
    assert played("3: left", form={"warp_tacs": 1}).times("tac") == ["1.3"]


def test_a_high_energy_turn_needs_no_move():
    battle = played("3: het C", form={"speed": 4, "hets": 1})
    assert (battle.times("het"), battle.events("het")[0].facing) == (["1.3"], "C")


def test_easy_turns():
    battle = played("2: then left", form={"speed": 16}, turns="easy", to=2, window=2)
    assert battle.track() == [(2, "2019", "F")]


def test_all_is_whatever_can_harm_the_target_but_for_plasma():
    anvil = design("phaser-1 FA", "phaser-1 RA", "phaser-G", "plasma-F FP", "anti-drone", rack("I"))
    assert played("1: fire all", anvil).volleys() == [("1.1", "Brand", "ph1 ph3 ph3 ph3 ph3")]


def test_a_mode_applies_to_those_of_a_group_that_have_it():
    anvil = design("phaser-1 FA", "disruptor FA")
    battle = played("1: fire all low-power overloaded", anvil, armed("disruptor1"))
    assert shots(battle) == [("ph1", "phaser-3", 0), ("disruptor1", "disruptor", pb.LOAD_OVERLOAD)]


def test_a_bolt():
    battle = played("1: fire bolts", design("plasma-F FP"), armed("plasma1"))
    assert shots(battle) == [("plasma1", "plasma-f", 0)]


def test_clearing_asteroids():
    rocks = {pb.TERRAIN_ASTEROIDS: ["2019"]}
    battle = played(
        "fire ph1 at 2019", design("phaser-1"), {"speed": 8}, kind=PlannedArena, terrain=rocks
    )
    assert battle.volleys() == [("1.3", "2019", "ph1")]


def test_a_web():
    battle = played("2: web 2015 toward A length 2", design("web-caster FA"), armed("caster1"))
    assert battle.events("web_cast")[0].detail.startswith("in 2015 2014,")


@pytest.mark.parametrize(
    ("step", "launched"),
    [
        ("launch drones", ["type I", "type II"]),
        ("launch a drone", ["type I"]),
        ("launch rack1 type IV facing B", ["type IV"]),
        ("launch plasma", ["real"]),
        ("launch decoy", ["a decoy"]),
    ],
)
def test_launches(step, launched):
    anvil = design(rack("I", "IV"), rack("II"), "plasma-F FP")
    battle = played(step, anvil, armed("plasma1"), at="2005")
    assert [each.detail for each in battle.events("seeker_aimed")] == launched


def test_handing_over_and_abandoning_a_drone():
    battle = by_post(design(rack("I")), start=False).place("Blue", "Bolt", design(), "2120")
    battle.allocate()
    battle.file("Blue", "Anvil: launch drones")
    battle.run_to(1, 5)
    battle.file("Blue", "Anvil: hand drone-1 to bolt; 9: abandon drone-1")
    battle.run_to(1, 9)
    assert battle["drone-1"].payload.guide == "Bolt"
    battle.run_to(1, 13)
    assert battle.times("seeker_lost") == ["1.9"]


def test_deceleration():
    battle = played("2: decelerate shields 1", form={"speed": 16})
    assert battle.times("halted") == ["1.4"]
    assert battle["Anvil"].stores.specific[0] == 7


def test_switches():
    plan = "1: drop shield 2; raise shield 2; 2: fire control off; 3: cloak on"
    battle = played(plan, design(cloak=4), {"cloak": True}, to=13)
    assert battle.times("switched") == ["1.1", "1.2", "1.3", "1.9"]


def test_tractors_and_bids():
    battle = by_post(at="2019")
    battle.allocate(Anvil={"tractors": 3})
    battle.file("Blue", "2: tractor Brand; bid 99; 4: release; 4: bid 1")
    battle.file("Red", "always bid 1")
    battle.run_to(1, 5)
    assert [each.number for each in battle.events("tractor_attached")] == [2]
    assert battle.events("tractor_failed")[0].detail == "it is released"
    assert battle.told() == ['1.4 Anvil drops "4: bid 1". There was no such auction on impulse 4.']


def test_rotating_as_a_turn_begins_and_breaking_free():
    battle = by_post(at="2019")
    battle.allocate()
    battle.file("Blue", "tractor Brand; always bid 1 rotate A")
    battle.file("Red", "always bid 0")
    battle.run_to(2, 5)
    assert battle["Brand"].helm.hex == "2018"
    battle.file("Red", "break free")
    battle.file("Blue", "bid 0")
    battle.run_to(2, 9)
    assert battle.battle_view.links == []


def test_boarding_and_raiding_wait_for_the_shield_to_go_down():
    battle = by_post(design(boxes={"transporter": 4}), design("phaser-1"), at="2017")
    battle.allocate()
    battle.file("Blue", "raid ph1 on Brand; board Brand")
    battle.file("Red", "3: drop shield 1")
    battle.run_to(1, 5)
    assert (battle.times("raided"), battle["Brand"].boarders.parties) == (["1.4"], {"Blue": 3})


def test_labs_identify_the_nearest_seeker_as_it_comes_into_range():
    battle = by_post(None, design(rack("IV-F")))
    battle.allocate()
    battle.file("Blue", "identify within 2")
    battle.file("Red", "launch drones")
    battle.run_to(1, 13)
    assert (battle.times("probed"), battle["Anvil"].readiness.labs) == (["1.9"], 4)


def test_a_shuttle_is_launched_flown_and_landed():
    battle = played("launch shuttle speed 0 facing C")
    assert battle.where("shuttle-1") == ("2020", "C")
    battle.file("Blue", "shuttle-1: 6: land on Anvil")
    battle.run_to(1, 9)
    assert battle.times("craft_landed") == ["1.6"]


def test_a_seeking_shuttle():
    battle = played("launch suicide shuttle", form=prepared(pb.MISSION_SUICIDE, "shuttle2"))
    assert battle["shuttle-1"].payload.target == "Brand"


def test_self_destruction():
    battle = by_post(kind=PlannedArena)
    battle.allocate(Brand={"speed": 16})
    battle.file("Blue", "self-destruct within 1")
    battle.run_to(1, 21)
    assert battle.times("exploded", "Anvil") == ["1.18"]
