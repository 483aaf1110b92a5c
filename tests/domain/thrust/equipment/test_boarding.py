import pytest

from starledger import v1 as pb
from starledger.domain.thrust.damage.repairs import work_parties
from tests.support.yard import Yard, alongside, boarded, design, duel

BEAM_DICE = {"boarding": "beam-dice"}
BY_CREW = {"boarding-factors": "1"}


def grappled(marines=1, brand=None, **rulings):
    """Anvil has 2 boarding factors and its marines, and Brand has 2."""
    return duel(
        design(hull=8, marines=marines), brand or design(hull=8), distance=6, course=12, **rulings
    )


def losses(yard):
    """In each round, as (the attacker's, the defender's)."""
    return [tuple(side.lost for side in clash.sides) for clash in yard.events("fought")]


@pytest.mark.parametrize(("course", "velocity"), [(9, 0), (8, 1), (10, 1)])
def test_boarders_cross_within_six_units_one_of_velocity_and_one_point(course, velocity):
    yard, derelict = alongside()
    yard.wait_for(pb.QUESTION_BOARDING)
    yard.put("Anvil", (0, -6), course, velocity)
    yard.board("Anvil", derelict)
    assert (yard[derelict].parties, yard["Anvil"].parties) == ({"South": 1}, {"South": 2})
    assert yard.events("fought") == []


@pytest.mark.parametrize(
    ("y", "course", "velocity", "saying"),
    [(-6.01, 9, 0, "6.01 MU, 0 and 0"), (-2, 9, 2, "MU, 2 and 0"), (-2, 11, 0, "MU, 0 and 2")],
)
def test_boarders_cannot_cross_to_a_ship_that_is_not_matched(y, course, velocity, saying):
    yard, derelict = alongside()
    yard.wait_for(pb.QUESTION_BOARDING)
    yard.put("Brand", (1, y), course, velocity)  # So that South is still asked.
    yard.put("Anvil", (0, y), course, velocity)
    with yard.refuses("boarding", saying):
        yard.board("Anvil", derelict)


def test_courses_twelve_and_one_are_a_point_apart():
    yard = duel(distance=6, course=1)
    assert pb.QUESTION_BOARDING in yard.rest_of_turn()


def test_a_ship_has_a_boarding_factor_for_each_crew_factor_and_marine():
    yard, derelict = alongside(anvil=design(mass=41, marines=2), **BY_CREW)
    for parties in (0, 6):
        with yard.refuses("boarders", "of the 5 boarding factors"):
            yard.board("Anvil", derelict, parties)


def test_a_ship_still_flies_and_fires_with_every_party_away():
    yard, prize = boarded(anvil=design("beam 1", "firecon", hull=8), parties=2)
    yard.put("Brand", (-10, -2))
    yard.plot("Anvil", "+1")
    yard.fire("Anvil", "beam-1", "Brand", dice=[4])
    assert (yard["Anvil"].parties, yard[prize].parties, yard.scored) == ({}, {"South": 2}, [1])


def test_a_party_can_be_reinforced_and_taken_back():
    yard, prize = boarded(anvil=design(marines=2))
    yard.board("Anvil", prize, 3)
    yard.board(prize, "Anvil", 2)
    assert (yard[prize].parties, yard["Anvil"].parties) == ({"South": 2}, {"South": 3})


def test_boarders_do_not_move_between_two_privateers_of_their_own_side():
    yard = Yard().place("South", "Anvil", at=(0, -2)).place("South", "Friend", at=(0, -3))
    yard.place("North", "Brand", at=(-500, 0)).lay("AS")
    with yard.refuses("boarders", "to board or reinforce"):
        yard.board("Anvil", "Friend")


def test_the_lower_total_loses_a_factor_and_a_tie_costs_nothing():
    yard = grappled()
    yard.board("Anvil", "Brand", 3, dice=[2, 2, 2, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 4, 3, 3, 5])
    assert losses(yard) == [(0, 0), (0, 1), (1, 0), (0, 1)]
    assert (yard["Brand"].seat, yard["Brand"].parties) == ("South", {"South": 2})


def test_more_than_double_the_other_total_wins_outright():
    yard = grappled(**BY_CREW)
    yard.board("Anvil", "Brand", 3, dice=[1, 1, 1, 3, 4])
    assert (losses(yard), yard["Anvil"].parties) == ([(3, 0)], {})
    assert (yard["Brand"].seat, yard["Brand"].parties) == ("North", {"North": 2})


def test_with_beam_dice_each_point_kills_a_factor_and_both_sides_roll_at_once():
    yard = grappled(brand=design(hull=8, marines=1), **BEAM_DICE)
    yard.board("Anvil", "Brand", 3, dice=[6, 1, 3, 4, 5, 1, 1])
    assert losses(yard) == [(1, 3)]
    assert yard["Brand"].parties == {"South": 2}


def test_if_both_sides_are_wiped_out_the_ship_is_unmanned():
    yard = grappled(**BEAM_DICE)
    yard.board("Anvil", "Brand", 2, dice=[4, 4, 5, 5])
    assert (yard["Brand"].seat, yard["Brand"].parties) == ("", {})
    assert yard.awards == [("North", "loss", -100)]


def test_a_host_can_have_one_round_fought_in_each_turn():
    yard = grappled(**{"boarding-rounds": "one"})
    yard.board("Anvil", "Brand", 2, dice=[3, 3, 2, 2])
    assert (yard["Brand"].seat, yard["Brand"].parties) == ("North", {"North": 1, "South": 2})
    yard.answer(pb.QUESTION_BOARDING, "Anvil", [3, 3, 5], boarding=pb.Boarding())
    assert (yard["Brand"].seat, losses(yard)) == ("South", [(0, 1), (0, 1)])


def test_crossings_are_simultaneous_and_parties_that_are_away_defend_nothing():
    yard = grappled(marines=0)
    yard.board("Anvil", "Brand", 2, go=False)
    yard.board("Brand", "Anvil", 2)
    assert (yard["Anvil"].seat, yard["Brand"].seat, losses(yard)) == ("North", "South", [])


def test_rivals_who_arrive_together_fight_each_other():
    yard, derelict = alongside()
    yard.put("Brand", (0, 5))
    yard.plot("Anvil", dice=[6, 1])
    yard.board("Anvil", derelict, go=False)
    yard.board("Brand", derelict, dice=[3, 4])
    assert (yard[derelict].seat, yard[derelict].parties) == ("North", {"North": 1})


def test_point_defence_does_not_fire_at_boarders():
    yard = grappled(brand=design("pds", hull=8))
    yard.board("Anvil", "Brand", 3, dice=[6, 6, 6, 1, 1])
    assert (yard["Brand"].parties, yard.events("defended")) == ({"South": 3}, [])


def test_boarders_die_with_the_ship_and_not_before():
    yard, prize = boarded(anvil=design(hull=8), parties=2)
    yard.set_dice(1, 1, 1, 1)
    yard.override(prize, damage=11)
    assert yard[prize].parties == {"South": 2}
    yard.override(prize, damage=1)
    assert (prize in yard, yard["Anvil"].parties) == (False, {})


@pytest.mark.parametrize("reach", [3, 12])
def test_a_host_can_set_how_far_boarders_cross(reach):
    yard, derelict = alongside(**{"boarding-range": str(reach)})
    yard.wait_for(pb.QUESTION_BOARDING)
    yard.put("Brand", (1, -reach))  # So that South is still asked.
    yard.put("Anvil", (0, -reach - 0.01))
    with yard.refuses("boarding", f"within {reach} MU"):
        yard.board("Anvil", derelict)
    yard.put("Anvil", (0, -reach))
    yard.board("Anvil", derelict)
    assert yard[derelict].parties == {"South": 1}


@pytest.mark.parametrize("sheets", ["open", "closed"])
def test_a_host_can_give_each_crew_factor_more_boarding_factors(sheets):
    anvil = design(marines=1)
    yard, prize = alongside(anvil=anvil, sheets=sheets, **{"boarding-factors": "3"})
    assert yard["Anvil"].parties == {"South": 2 * 3 + 1}
    yard.board("Anvil", prize, 2)
    assert work_parties(yard["Anvil"]) == 1
    yard.set_dice(1, 1, 1, 1)
    yard.override("Anvil", damage=6)
    assert yard["Anvil"].parties == {"South": 5 - 3}


@pytest.mark.parametrize(("marines", "guard"), [(0, 1), (1, 1), (4, 3)])
def test_the_guard_on_offer_is_half_of_those_aboard(marines, guard):
    assert grappled(marines).offered("South", pb.QUESTION_BOARDING).keep_aboard == {"Anvil": guard}
