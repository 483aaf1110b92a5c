import pytest

from starledger.client.facts import (
    chop,
    destroyed,
    fighter,
    hit,
    launch,
    repair,
    self_destruct,
    shuttle,
)
from starledger.domain.scoring.volley import split
from tests.support.table import Table

EXAMPLE = hit("Cinder", {"Red": 15, "Blue": 11}, shields=8, internals=18)


def test_an_internal_is_worth_two_and_a_shield_box_one(table):
    assert table.report(hit("Bishop", "Red", internals=5)) == [("Red", "SG.51", 10)]
    assert table.report(hit("Bishop", "Red", shields=7)) == [("Red", "SG.511", 7)]


def test_by_the_worked_examples_an_internal_is_worth_one_and_a_shield_box_nothing(cruisers):
    table = cruisers(damage_points="worked-examples")
    assert table.points(hit("Bishop", "Red", shields=7, internals=5)) == 5


@pytest.mark.parametrize("attacker", ["", "Blue"])
def test_terrain_and_ones_own_fire_score_nothing(table, attacker):
    assert table.report(hit("Bishop", attacker, shields=7, internals=5)) == []


def test_a_volley_stopped_by_reinforcement_scores_nothing(table):
    assert table.report(hit("Bishop", {"Red": 9})) == []


def test_internals_count_up_to_the_fatal_one(table):
    table.report(hit("Anvil", "Blue", internals=25))
    assert table.report(hit("Anvil", "Green", shields=1, internals=9)) == [("Green", "SG.514", 11)]
    assert "anvil" not in table.game.card.ships


def test_a_ship_of_unknown_boxes_has_no_cap(table):
    assert table.points(hit("Bishop", "Red", internals=500)) == 1000


def test_repairs_change_no_points_and_the_boxes_can_be_hit_again(table):
    table.report(hit("Anvil", "Blue", internals=25), repair("Anvil", internals=10))
    assert table.totals["Blue"] == 50
    assert table.points(hit("Anvil", "Blue", internals=40)) == 2 * 15


@pytest.mark.parametrize("exit_", [chop("Anvil"), hit("Anvil", internals=30)])
def test_a_hit_on_a_ship_that_left_in_this_impulse_scores_nothing(table, exit_):
    assert table.report(exit_, hit("Anvil", "Blue", internals=3)) == []


@pytest.mark.parametrize("again", [destroyed, self_destruct])
def test_reporting_the_loss_of_a_ship_that_its_boxes_destroyed_is_harmless(table, again):
    table.report(hit("Anvil", "Blue", internals=30))
    assert table.report(again("Anvil"), at=(2, 1)) == []


def test_the_shared_volley_of_the_text(cruisers):
    assert cruisers().report(EXAMPLE) == [("Red", "SG.515", 25), ("Blue", "SG.515", 19)]
    by_examples = cruisers(damage_points="worked-examples").report(EXAMPLE)
    assert by_examples == [("Red", "SG.515", 10), ("Blue", "SG.515", 8)]


def test_a_shared_volley_is_capped_before_it_is_split(table):
    volley = hit("Anvil", {"Blue": 40, "Green": 20}, internals=60)
    assert table.report(volley) == [("Blue", "SG.515", 40), ("Green", "SG.515", 20)]


def test_the_share_of_the_targets_own_controller_is_forfeited(table):
    volley = hit("Bishop", {"Red": 10, "Blue": 10}, internals=8)
    assert table.report(volley) == [("Red", "SG.515", 8)]


def test_a_players_damage_is_added_up_before_it_is_rounded(table):
    volley = hit("Cinder", {"Red": 1, "Blue": 2, "RED": 1}, shields=2)
    assert table.report(volley) == [("Red", "SG.515", 1), ("Blue", "SG.515", 1)]


@pytest.mark.parametrize(
    ("boxes", "damages", "nearest", "conserved"),
    [
        (5, [4, 4], [3, 3], [3, 2]),  # Halves go up; or to the earlier entry.
        (2, [2, 6], [1, 2], [0, 2]),  # Equal remainders go to the larger damage.
        (4, [5, 5, 5], [1, 1, 1], [2, 1, 1]),
        (18, [15, 11], [10, 8], [10, 8]),
    ],
)
def test_shares_are_rounded_as_ruled(boxes, damages, nearest, conserved):
    assert split(boxes, damages, "nearest") == nearest
    assert split(boxes, damages, "conserve") == conserved


def test_the_rounding_ruling_reaches_the_volley(cruisers):
    volley = hit("Cinder", {"Red": 4, "Blue": 4}, shields=5)
    assert cruisers().points(volley) == 6
    assert cruisers(share_rounding="conserve").points(volley) == 5


@pytest.mark.parametrize(
    ("bpv", "ruling", "for_shuttle", "for_fighter"),
    [
        (38, "own-size", 1, 2),
        (60, "own-size", 0.75, 1.5),
        (320, "own-size", -1, -2),
        (320, "unmultiplied", 1, 2),
    ],
)
def test_shuttles_and_fighters(bpv, ruling, for_shuttle, for_fighter):
    table = Table(small_craft=ruling)
    table.report(launch("Red", "Anvil", bpv))
    assert table.report(shuttle("Red")) == [("Red", "SG.513", for_shuttle)]
    assert table.report(fighter("Red")) == [("Red", "SG.513", for_fighter)]
