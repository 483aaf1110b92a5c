"""What the fire options say that damage would score."""

import pytest

from starledger import v1 as pb
from starledger.domain.hex.payoffs import points_for
from tests.support.arena import hulk, meeting
from tests.support.battle import design, face_off


def options_of(battle):
    battle.allocate()
    return battle.offered("Blue", pb.QUESTION_FIRE)


@pytest.mark.parametrize(("bpv", "factor"), [(100, 1), (60, 1.25), (420, -1)])
def test_a_shield_box_is_a_point_and_an_internal_two_times_the_size_factor(bpv, factor):
    arena = meeting(design("phaser-1", bpv=bpv), hulk(), at="2019")
    arena.override("Brand", boxes={"shield-1": 27})
    options = options_of(arena)
    (payoff,), (aimed,) = options.payoffs, options.shots[0].targets
    assert [points_for(payoff, each) for each in (0, 2, 3, 10)] == [
        each * factor for each in (0, 2, 3, 17)
    ]
    assert aimed.expected_points == pytest.approx((3 + 2 * (aimed.expected_damage - 3)) * factor)
    arena.fire("Anvil", "ph1", "Brand", dice=[1])
    assert arena.totals["Blue"] == points_for(payoff, arena.scored[0])


def test_overkill_is_worth_nothing():
    (payoff,) = options_of(meeting(design("phaser-1"), hulk(), at="2019")).payoffs
    assert points_for(payoff, 500) == points_for(payoff, 1000) > 0


def test_in_a_fleet_battle_the_first_internal_is_worth_a_tenth_of_the_ship():
    (payoff,) = options_of(face_off(design("phaser-1"), distance=1)).payoffs
    assert [points_for(payoff, each) for each in (30, 31, 40)] == [0, 10, 10]


def test_in_a_fleet_battle_crippling_is_worth_half_of_the_ship_and_destroying_it_all():
    battle = face_off(design("phaser-1"), distance=1)
    (payoff,) = options_of(battle).payoffs
    half = 30 + (battle["Brand"].design.interior + 1) // 2
    assert [points_for(payoff, each) for each in (half - 1, half, 500)] == [10, 50, 100]


def test_a_shuttle_is_worth_its_kill():
    arena = meeting(design("phaser-1", bpv=50), hulk(), at="2019")
    arena.allocate()
    arena.launch_craft("Brand", speed=0)
    arena.run_to(1, 12)
    payoffs = {x.target: x for x in arena.offered("Blue", pb.QUESTION_FIRE).payoffs}
    assert points_for(payoffs[arena.shuttle], 6) == 1


def test_on_the_line_between_two_shields_the_stronger_is_taken():
    arena = meeting(design("phaser-1"), hulk(), at="2119")
    arena.override("Brand", hex="2119", boxes={"shield-1": 10})  # It leaves 20, beside 24.
    (payoff,) = options_of(arena).payoffs
    assert [points_for(payoff, each) for each in (24, 25)] == [24, 26]
