"""The ESG and the PPD, in plans and for a player who is passing."""

import pytest

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from tests.support.battle import armed, design, face_off, rack
from tests.support.fields import announce, struck
from tests.support.plans import by_post


def planned(ours, theirs="", anvil=None, brand=None, form=None, **setup):
    battle = by_post(anvil or design("esg", "esg", "phaser-1"), brand, **setup)
    battle.allocate(Anvil=form or {})
    battle.file("Blue", ours)
    battle.file("Red", theirs)
    return battle


def test_a_plan_rams_with_one_generator_after_another():
    battle = planned("always esg radius 2 within 6", form={"speed": 16})
    battle.run_to(1, 20)
    assert battle.times("sphere_announced") == ["1.8", "1.9"]
    assert struck(battle) == [("Brand", 17), ("Brand", 17)]


def test_a_plan_drops_every_field_or_the_one_named():
    for step, left in (("9: esg off", 2), ("9: esg off with esg2", 1)):
        battle = planned(f"1: esg radius 1; 1: esg radius 0 with esg2; {step}")
        battle.run_to(1, 10)
        assert battle.times("sphere_fell") == ["1.9"] * left


def test_a_defence_announces_one_field_in_time_for_a_drone():
    battle = planned("defend with esg", "launch drones", brand=design(rack("I-F")))
    battle.run_to(1, 13)
    assert battle.times("sphere_announced") == ["1.3"]
    assert struck(battle) == [("drone-1", 4)]


def test_fire_all_leaves_a_generator_alone():
    battle = planned("1: fire all")
    battle.run_to(1, 2)
    assert (battle.volleys(), battle.told()) == ([("1.1", "Brand", "ph1")], [])


@pytest.mark.parametrize(
    ("step", "saying"),
    [
        ("esg radius 4", "a radius from 0 to 3"),
        ("esg", '"radius" or "off"'),
        ("esg radius 1 with ph1", "no such ESG"),
        ("fire esgs", "announced before fire"),
    ],
)
def test_a_bad_step_for_a_generator_is_refused(step, saying):
    with pytest.raises(Refusal, match=saying):
        planned(step)


def test_an_announcement_trips_a_break_on_launch():
    battle = planned("3: esg radius 1", "break on launch", pacing=pb.PACING_BREAKS)
    battle.go()
    assert (str(battle.now), battle.plan("Red").stopped_by) == (
        "1.3",
        "Anvil has announced an ESG field",
    )


def test_pulses_go_on_across_a_window_with_no_step_for_them():
    battle = planned("7: fire ppds", anvil=design("ppd"), form=armed("ppd1"), window=8)
    battle.run_to(1, 9)
    battle.file("Blue", "")
    battle.run_to(1, 12)
    assert battle.times("fired") == ["1.7", "1.8", "1.9", "1.10"]


def test_an_announcement_ends_a_pass_until_a_launch():
    battle = face_off(design("esg"))
    battle.allocate()
    battle.send("Red", pass_until=pb.Pass(launch=True))
    announce(battle, 1)
    assert battle.woken == ["Anvil has announced an ESG field"]


def stops(battle, seat):
    """The causes, as that seat passes until it is needed and the other passes outright."""
    for each in ("Blue", "Red"):
        battle.send(each, pass_until=pb.Pass(when_needed=each == seat))
    causes = []
    while battle.now.turn == 1:
        causes.append(battle.prompted(seat)[0].passes[seat].stop.cause)
        battle.go()
    return [each for each in causes if "ESG" in each]


def test_a_passing_player_is_stopped_once_to_announce_a_field():
    battle = face_off(design("esg"), distance=9)
    battle.allocate(Brand={"speed": 8})
    assert stops(battle, "Blue") == ["Anvil could announce an ESG field against Brand"]


def test_a_passing_player_is_stopped_to_steer_clear_of_a_field():
    battle = face_off(design("esg"), distance=9)
    battle.allocate(Brand={"speed": 8})
    announce(battle, 1)
    assert stops(battle, "Red") == ["Anvil has an ESG field up, at range 8 from Brand"]
