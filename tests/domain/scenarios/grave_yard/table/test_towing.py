import pytest

from starledger.client.facts import (
    abandon,
    board,
    contest,
    destroyed,
    disengage,
    release,
    retrieve,
    tow,
)
from tests.support.table import refused


def test_a_tug_of_thrust_6_and_mass_10_tows_mass_20_at_thrust_2(yard):
    yard.report(tow("mule", "HULK"))
    mule, hulk = yard["Mule"], yard["Hulk"]
    assert (mule.status.towing, mule.status.now.thrust, hulk.towed_by) == ("Hulk", 2, "Mule")
    yard.report(release("Hulk"))
    assert yard["Mule"].status.now.thrust == 6


def test_the_thrust_of_a_tow_is_unknown_without_both_masses(yard):
    yard.report(tow("Mule", "Moya"))
    assert not yard["Mule"].status.now.HasField("thrust")


def test_a_ship_in_tow_wakes_but_uses_no_thrust(yard):
    yard.report(tow("Mule", "Hulk"), board("Abe", "Hulk"))
    yard.turn(5)
    assert (yard["Hulk"].status.now.row, yard["Hulk"].status.now.thrust) == (4, 0)


def test_a_tow_scores_for_its_holder_or_else_for_the_tugs_player(yard):
    assert yard.report(tow("Mule", "Hulk"), retrieve("Hulk")) == [("Ann", "prize", 70)]
    yard.report(board("Abe", "Moya"), tow("Mule", "Moya"))
    assert yard.report(retrieve("Moya")) == [("Abe", "prize", 300)]


@pytest.mark.parametrize(
    "fact",
    [destroyed("Mule"), disengage("Mule"), abandon("Mule"), board("Bea", "Mule"), release("Hulk")],
)
def test_losing_the_tug_breaks_the_link(yard, fact):
    yard.report(tow("Mule", "Hulk"), fact)
    with refused("IMPOSSIBLE", "Nobody holds or tows Hulk"):
        yard.report(retrieve("Hulk"))


def test_enemy_boarders_break_the_link_only_by_taking_the_tow(yard):
    yard.report(tow("Mule", "Hulk"), board("Ann", "Hulk"), contest("Bea", "Hulk"))
    yard.report(board("Abe", "Mule"))
    assert yard["Hulk"].towed_by == "Mule"
    yard.report(board("Bea", "Hulk"))
    assert yard["Hulk"].towed_by == ""


def test_a_captured_tug_tows_for_its_captor(yard):
    yard.report(board("Bea", "Mule"), tow("Mule", "Hulk"), retrieve("Hulk"), retrieve("Mule"))
    assert yard.totals == {"Bea": 70 + 41, "Abe": 0, "Ann": -41}
