import pytest

from starledger import v1 as pb


def test_a_ship_that_flies_off_the_map_disengages(fleets):
    battle = fleets()
    battle.allocate(Cinder={"speed": 16})
    battle.move("Cinder")
    assert ("Cinder" in battle, battle.events("exploded")) == (False, [])
    assert battle.totals == {"Blue": 15, "Red": 0}


def test_a_ship_with_no_order_turns_away_from_the_edge_if_it_can(fleets):
    battle = fleets()
    battle.override("Cinder", hex="0601")
    battle.allocate(Cinder={"speed": 16})
    battle.run_to(1, 3)
    assert battle.where("Cinder") == ("0701", "B")


@pytest.mark.parametrize("turns", ["counted", "easy"])
@pytest.mark.parametrize(("at", "facing"), [("0108", "A"), ("0906", "F"), ("3626", "C")])
def test_a_ship_with_no_order_turns_in_time_to_clear_a_corner(fleets, turns, at, facing):
    battle = fleets(turns=turns)
    battle.override("Cinder", hex=at, facing=facing)
    battle.allocate(Cinder={"speed": 16})
    battle.run_to(2)
    assert (battle.events("disengage"), battle["Cinder"].helm.flown) == ([], 16)


def test_a_player_who_is_passing_is_still_asked_near_the_edge(fleets):
    battle = fleets()
    battle.allocate(Cinder={"speed": 4})
    for seat in ("Blue", "Red"):
        battle.send(seat, pass_until=pb.Pass())
    assert (battle.now.impulse, battle.question) == (8, pb.QUESTION_MOVE)
    assert not battle.asked("Red").prompt.answered
