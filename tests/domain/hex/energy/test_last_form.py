"""The form on offer as like last turn's. The cruiser makes 36, and its systems take 4."""

from random import Random

import pytest

from starledger import v1 as pb
from starledger.common.amounts import figure, from_figure
from starledger.domain.hex.energy.form import add_up
from tests.support.battle import armed, design, face_off, under_way


def offered(battle):
    return battle.offered("Blue", pb.QUESTION_ENERGY).energy[0].like_last_turn


def test_a_first_turn_has_none():
    options = face_off().offered("Blue", pb.QUESTION_ENERGY).energy[0]
    assert not options.HasField("like_last_turn")


def test_what_can_be_paid_for_again_is_unchanged():
    lines = {"speed": 8, "hets": 1, "tractors": 2, "transporters": "1"}
    lines |= {"general_reinforcement": 4, "specific_reinforcement": [3, 0, 0, 0, 0, 1]}
    lines |= armed("disruptor1", load=pb.LOAD_OVERLOAD)
    battle = under_way(design("disruptor FA"), **lines)
    assert offered(battle) == pb.EnergyForm(ship="Anvil", **lines)


def test_batteries_are_recharged_before_speed_and_reinforcement():
    form = offered(under_way(speed=30, general_reinforcement=6))  # It draws all 4.
    assert (form.recharge, form.speed, form.general_reinforcement) == ("4", 28, 0)


def test_after_damage_reinforcement_goes_first_and_then_speed():
    battle = under_way(speed=20, specific_reinforcement=[6, 6, 0, 0, 0, 0])
    battle.override("Anvil", boxes={"left-warp": 8, "shield-1": 30})
    form = offered(battle)
    assert (form.speed, form.specific_reinforcement) == (20, [0, 4, 0, 0, 0, 0])
    battle.override("Anvil", boxes={"right-warp": 10})
    form = offered(battle)  # 12 warp, and a hex by impulse.
    assert (form.speed, form.specific_reinforcement) == (13, [0, 1, 0, 0, 0, 0])


def test_a_weapon_that_was_left_empty_takes_only_what_is_spare():
    battle = under_way(design("disruptor FA", "disruptor FA"), speed=30)
    assert [each.weapon for each in offered(battle).arming] == ["disruptor1"]


@pytest.mark.parametrize("seed", range(8))
def test_it_is_legal_and_draws_nothing_whatever_the_damage(seed):
    random, anvil = Random(seed), design("photon FA", "phaser-1", "fusion FA", move_cost="2/3")
    lines = armed("photon1", "fusion1", load=pb.LOAD_OVERLOAD)
    battle = under_way(anvil, speed=random.randrange(16), hets=1, general_reinforcement=8, **lines)
    most = {"left-warp": 15, "right-warp": 15, "impulse": 4, "apr": 2, "battery": 4, "bridge": 2}
    battle.override("Anvil", boxes={box: random.randint(1, n) for box, n in most.items()})
    form = offered(battle)
    assert add_up(battle["Anvil"], form).drawn == 0


@pytest.mark.parametrize(
    ("sent", "read"), [("70/3", "23 1/3"), ("2/3", "2/3"), ("1.5", "1.5"), ("23/15", "1 8/15")]
)
def test_energy_is_printed_as_people_write_it_and_can_be_typed_so(sent, read):
    assert (figure(sent), from_figure(read)) == (read, sent)


def test_a_tally_is_told_in_mixed_numbers_and_without_its_notes():
    battle = under_way(design(move_cost="2/3"), {"energy-form": "cadet"}, speed=29)
    told = "spends 23 1/3: life support 1, shields 2, fire control 1, movement 19 1/3"
    assert any(told in line for line in battle.lines())
    assert battle.events("energy_allocated")[0].used == "70/3"
