import pytest

from starledger import v1 as pb
from tests.support.table import refused
from tests.support.yard import Yard, alongside, design, duel, hulk

GUNS = hulk("beam 3", "firecon")


def passing(yard, **conditions):
    """South passes until turn 9."""
    yard.send("South", pass_until=pb.Pass(until=pb.GameTime(turn=9), **conditions))
    return yard


def test_a_pass_answers_everything_but_written_orders():
    yard = passing(duel(GUNS))
    assert not yard.asked("South").prompt.answered
    assert [yard.rest_of_turn() for _ in range(8)] == [[pb.QUESTION_PLOT]] * 8
    assert yard.rest_of_turn() == [pb.QUESTION_PLOT, pb.QUESTION_BROADSIDE]


def test_a_pass_can_keep_a_question():
    yard = passing(duel(GUNS), still_ask=[pb.QUESTION_BROADSIDE])
    assert yard.rest_of_turn() == [pb.QUESTION_PLOT, pb.QUESTION_BROADSIDE]


def test_a_pass_that_asks_when_needed_loses_no_fire_in_any_turn():
    yard = passing(duel(GUNS), when_needed=True)
    for _ in range(2):
        assert yard.rest_of_turn() == [pb.QUESTION_PLOT, pb.QUESTION_BROADSIDE]
    assert yard.woken == ["Anvil could fire"] * 2


def among_derelicts(**rulings):
    """Anvil has a derelict dead ahead, and no enemy in reach."""
    yard = Yard(**rulings).place("South", "Anvil", GUNS, (0, -10), 12)
    yard.place("North", "Brand", None, (-500, 0), tug=True).lay("AS", hulk()).start()
    return yard, yard.derelict("AS")


def test_fire_at_a_derelict_is_routine_and_still_allowed():
    yard, derelict = among_derelicts()
    assert yard.offered("South", pb.QUESTION_BROADSIDE).routine
    assert not yard.asked("South").no_choice
    yard.fire("Anvil", "beam-1", derelict, dice=[4, 1, 1])
    assert yard.scored == [1]


@pytest.mark.parametrize(("still_ask", "stops"), [([], False), ([pb.QUESTION_BROADSIDE], True)])
def test_a_pass_stops_for_a_derelict_only_if_told_to(still_ask, stops):
    yard, derelict = among_derelicts()
    yard.fire("Anvil", "beam-1", derelict, dice=[4, 1, 1])
    yard.override("Anvil", damage=1)
    passing(yard, when_needed=True, still_ask=still_ask)
    assert (pb.QUESTION_BROADSIDE in yard.rest_of_turn()) == stops


def test_a_pass_does_not_give_away_how_far_a_secret_sheet_can_fire():
    yard, _ = among_derelicts(sheets="closed")
    assert yard["Anvil"].is_contact
    passing(yard, when_needed=True)
    yard.wait_for(pb.QUESTION_BROADSIDE, "Anvil")
    assert yard.asked("South").thrust.routine
    assert yard.woken[-1] == "Anvil could fire"
    assert "routine" not in yard.seen_by("North")


def test_fire_at_a_derelict_that_the_enemy_tows_is_not_routine():
    yard, derelict = among_derelicts()
    yard.put("Brand", (-2, 0))
    yard.next_turn()
    yard.put("Anvil", (35, 0), course=9)
    yard.plot("Brand", tow=derelict)
    assert yard[derelict].tug.name == "Brand"
    options = yard.offered("South", pb.QUESTION_BROADSIDE)
    assert [each.target for each in options.broadsides[0].bearings] == [derelict]
    assert not options.routine


@pytest.mark.parametrize(
    ("parties", "enemy", "routine"),
    [(1, (-500, 0), True), (2, (-500, 0), False), (1, (5, 0), False)],
)
def test_reinforcing_a_prize_is_routine_unless_an_enemy_is_alongside_or_parties_could_return(
    parties, enemy, routine
):
    yard, prize = alongside()
    assert not yard.offered("South", pb.QUESTION_BOARDING).routine
    yard.board("Anvil", prize, parties)
    yard.put("Brand", enemy)
    assert yard.offered("South", pb.QUESTION_BOARDING).routine == routine


def test_a_pass_ends_when_an_enemy_comes_near_in_time_to_fire():
    yard = duel(GUNS, distance=15)
    with refused("IMPOSSIBLE", "would end at once"):
        passing(yard, range=15)
    passing(yard, range=12).plot("Brand", "+3")
    assert yard.woken == ["Brand is 12.0 MU from Anvil"]
    assert yard.question == pb.QUESTION_BROADSIDE


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ({"launch": True}, "Salvo-1 has been launched"),
        ({"seeker_range": 2}, "Salvo-1 is 2.0 MU from Anvil"),
    ],
)
def test_a_pass_can_end_for_a_salvo_in_time_to_defend(condition, cause):
    yard = passing(duel(hulk("pds"), design("rack", "firecon")), **condition)
    yard.aim("Brand", "rack-1", (0, -18))
    assert (yard.woken, yard.question) == ([cause], pb.QUESTION_DEFENCE)


def test_a_pass_can_end_when_a_ship_is_hit():
    yard = passing(duel(GUNS, GUNS), damage=True)
    yard.fire("Brand", "beam-1", "Anvil", dice=[1, 1, 1])
    assert yard.woken == []
    yard.fire("Brand", "beam-1", "Anvil", dice=[4, 1, 1])
    assert yard.woken == ["Anvil has been hit"]


def with_a_weakling(course):
    yard = Yard().place("South", "Anvil", design(hull=1), (0, 0), course)
    yard.place("South", "Friend", GUNS, (0, -20), 12).place("North", "Brand", GUNS, (0, 5), 6)
    return passing(yard.start(), damage=True)


def test_a_pass_that_ends_for_damage_ends_when_a_ship_is_lost_outright():
    yard = with_a_weakling(course=12)
    yard.fire("Brand", "beam-1", "Anvil", dice=[4, 1, 1])
    assert yard.woken == ["Anvil has been lost"]
    yard = with_a_weakling(course=6)
    yard.board("Brand", "Anvil", 2, dice=[6, 6, 1, 1])
    assert yard.woken == ["Anvil has been lost"]


@pytest.mark.parametrize("damage", [True, False])
@pytest.mark.parametrize("how", ["shot", "boarded"])
def test_a_pass_that_ends_for_damage_ends_when_a_prize_is_lost_outright(how, damage):
    yard = Yard().place("South", "Anvil", at=(0, -2)).place("North", "Brand", GUNS, (-500, 0))
    prize = yard.lay("AS", design(hull=1)).start().derelict("AS")
    yard.board("Anvil", prize)
    yard.put("Brand", (5, 0))
    passing(yard, damage=damage)
    if how == "shot":
        yard.fire("Brand", "beam-1", prize, dice=[4, 1, 1])
    else:
        yard.board("Brand", prize, 2, dice=[6, 6, 1])
    assert yard.woken == [f"{prize} has been lost"] * damage
