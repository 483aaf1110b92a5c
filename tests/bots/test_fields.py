"""The bot with an ESG or a PPD, and against one."""

import pytest

from starledger import v1 as pb
from starledger.domain.hex.house_rules import FAST_PLAY
from tests.support.battle import design, rack
from tests.support.fields import announce, struck
from tests.support.lengths import long

MARK = design("phaser-3")


@pytest.mark.parametrize("rulings", [{}, long(FAST_PLAY)], ids=["standard", "fast play"])
def test_it_rams_with_every_generator(drill, rulings):
    battle = drill(design("esg", "esg", "phaser-1"), "2122", "A", MARK, "2114", "D", **rulings)
    battle.begin_turn()
    battle.run_to(2)
    assert [target for target, _ in struck(battle)] == ["Mark", "Mark"]


def test_it_raises_a_field_against_drones(drill):
    battle = drill(design("esg"), "2128", "A", design(*[rack("I-F")] * 2), "2106", "D")
    battle.begin_turn()
    launches = [pb.SeekerLaunch(ship="Mark", weapon=f"rack{n}", target="Anvil") for n in (1, 2)]
    battle.act("Mark", launches=launches)
    battle.run_to(1, 20)
    assert struck(battle)[:2] == [("drone-1", 4), ("drone-2", 4)]


@pytest.mark.parametrize("speed", [long(0), 12])
def test_it_keeps_out_of_an_enemys_ring(drill, speed):
    battle = drill(design(*["phaser-1"] * 4), "2126", "A", design("esg"), "2112", "D")
    battle.begin_turn(Mark={"speed": speed})
    announce(battle, 3, ship="Mark")
    assert min(ship.range_to(battle["Mark"]) for ship in battle.track("Anvil", 2)) <= 8
    assert battle.events("sphere_formed")
    assert not struck(battle)


@pytest.mark.long
@pytest.mark.parametrize(("speed", "pulses"), [(20, 4), (0, 6)])
def test_it_overloads_a_ppd_only_if_there_is_room_for_every_pulse(drill, speed, pulses):
    battle = drill(design("ppd FA", "phaser-1"), "2128", "A", MARK, "2114", "D")
    battle.override("Mark", speed=speed)
    battle.begin_turn(Mark={"speed": speed})
    battle.run_to(2)
    assert len(battle.shots("ppd")) == pulses


@pytest.mark.long
@pytest.mark.parametrize("pacing", [pb.PACING_LIVE, pb.PACING_WINDOWS, pb.PACING_BREAKS])
@pytest.mark.parametrize("rulings", [{}, FAST_PLAY], ids=["standard", "fast play"])
def test_bots_use_both_in_a_game_that_verifies_and_leaks_nothing(fought, pacing, rulings):
    red, blue = ["Tocsin", "Carillon"], ["Sandfly", "Sandfly", "Paper Nest"]
    events = fought(pacing, red, blue, 16, 3, rulings, abreast=4)
    assert any(each.sphere_struck.damage for each in events)
    assert any(shot.pulse and not shot.roll for each in events for shot in each.fired.shots)
