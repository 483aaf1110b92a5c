import pytest

from starledger.client.facts import (
    abandon,
    adjust,
    board,
    contest,
    destroyed,
    disengage,
    hull_damage,
    insure,
    join,
    launch,
    leave,
    retrieve,
    tow,
)
from tests.support.table import refused


def test_a_prize_earns_its_full_points_even_if_damaged_and_adrift(yard):
    yard.report(board("Ann", "Hulk"), hull_damage("Hulk", 5))
    assert yard.turn(2, retrieve("Hulk")) == [("Ann", "prize", 70)]


@pytest.mark.parametrize("fact", [disengage("Hulk"), destroyed("Hulk"), abandon("Hulk")])
def test_a_prize_that_does_not_get_home_scores_for_nobody(yard, fact):
    yard.report(board("Ann", "Hulk"), fact)
    assert not any(yard.totals.values())


@pytest.mark.parametrize("fact", [destroyed("Anvil"), board("Bea", "Anvil"), abandon("Anvil")])
def test_a_privateer_destroyed_captured_or_abandoned_costs_its_points(yard, fact):
    assert yard.report(fact) == [("Ann", "loss", -150)]


def test_a_privateer_is_charged_once(yard):
    yard.report(abandon("Anvil"), board("Ann", "Anvil"), board("Bea", "Anvil"), destroyed("Anvil"))
    assert yard.totals["Ann"] == -150


def test_a_privateer_that_leaves_or_beats_off_boarders_costs_nothing(yard):
    yard.report(contest("Bea", "Anvil"))
    assert yard["Anvil"].status.now.text == "everything"
    yard.report(disengage("Anvil"))
    assert not any(yard.totals.values())


def test_a_hand_over_is_no_loss_and_the_owner_still_bears_one(yard):
    assert yard.report(board("Abe", "Anvil")) == []
    assert yard.report(destroyed("Anvil")) == [("Ann", "loss", -150)]


def test_a_captured_privateer_is_a_prize(yard):
    yard.report(board("Bea", "Anvil"), retrieve("Anvil"))
    assert yard.totals == {"Bea": 150, "Abe": 0, "Ann": -150}


def test_bringing_an_abandoned_privateer_home_cancels_its_loss(yard):
    yard.report(abandon("Anvil"), tow("Mule", "Anvil"))
    assert yard.report(retrieve("Anvil")) == [("Ann", "prize", 150)]
    assert yard.totals["Ann"] == 0


def test_winners_follow_sides_and_not_the_best_player(yard):
    yard.report(board("Ann", "Moya"), retrieve("Moya"), board("Bea", "Hulk"), retrieve("Hulk"))
    assert yard.sides == [(1, "North", "300", True), (2, "South", "70", True)]
    assert yard.standings.winners == ["Ann", "Abe"]
    yard.report(destroyed("Anvil"), destroyed("Adze"))
    assert yard.totals == {"Ann": 150, "Bea": 70, "Abe": -90}
    assert yard.sides == [(1, "South", "70", True), (2, "North", "60", True)]
    assert yard.standings.winners == ["Bea"]


def test_a_side_succeeds_only_above_0_so_nobody_may_win(yard):
    assert yard.sides == [(1, "North", "0", False), (1, "South", "0", False)]
    yard.report(destroyed("Mule"))
    assert yard.sides == [(1, "South", "0", False), (2, "North", "-41", False)]
    assert yard.standings.winners == []
    yard.report(adjust("Bea", "0.5"))
    assert yard.standings.winners == ["Bea"]


def test_sides_match_whatever_their_case_and_an_onlooker_is_on_none(yard):
    yard.report(join("Bo", side=" south"), join("Cy"), join("Di"), leave("Di"))
    assert [(side.name, side.players) for side in yard.standings.sides] == [
        ("North", ["Ann", "Abe"]),
        ("South", ["Bea", "Bo"]),
    ]


def test_a_game_under_the_first_rules_keeps_its_onlooker_as_a_side(yard):
    yard.report(join("Cy"))
    yard.game.rules_version = 1
    assert [side.name for side in yard.standings.sides] == ["North", "South", "Cy"]


def test_there_is_no_insurance_unless_it_is_ruled(yard):
    assert yard.report(hull_damage("Anvil", 20)) == []


def test_insurance_pays_a_quarter_rounded_down_once_over_a_tenth_of_all_hulls_is_lost(insured):
    assert insured.report(hull_damage("Anvil", 3)) == []  # Exactly 10% of 24 + 6.
    assert insured.report(hull_damage("Mule", 1)) == [("Ann", "insurance", 47)]  # 191 / 4.
    assert insured.report(hull_damage("Anvil", 10)) == []


def test_only_one_player_of_a_side_is_insured(insured):
    insured.report(insure("Ann"), insure("Abe"))
    assert insured.report(hull_damage("Anvil", 20)) == []
    assert insured.report(hull_damage("Adze", 2)) == [("Abe", "insurance", 22)]
    assert insured.report(hull_damage("Brand", 4)) == [("Bea", "insurance", 45)]


def test_a_destroyed_ship_loses_all_its_hull(insured):
    assert insured.report(destroyed("Mule")) == [("Ann", "loss", -41), ("Ann", "insurance", 47)]


def test_overkill_and_damage_to_prizes_are_not_insured(insured):
    insured.report(launch("Ann", "Gnat", 9, boxes=2), hull_damage("Gnat", 30))
    insured.report(board("Ann", "Hulk"), hull_damage("Hulk", 9))
    insured.report(board("Bea", "Anvil"), hull_damage("Anvil", 9))
    assert insured.totals["Ann"] == -150


def test_insurance_cannot_be_moved_to_whoever_is_hit(insured):
    insured.report(hull_damage("Adze", 1))
    with refused("IMPOSSIBLE", "before it takes any damage"):
        insured.report(insure("Abe"))
    with refused("IMPOSSIBLE", "in turn 1"):
        insured.turn(2, insure("Bea"))


def test_insurance_needs_every_hull(insured):
    insured.report(launch("Ann", "Gnat", 9))
    with refused("IMPOSSIBLE", "needs the hull boxes of Gnat"):
        insured.report(hull_damage("Anvil", 9))
