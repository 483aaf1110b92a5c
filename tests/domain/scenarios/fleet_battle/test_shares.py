from decimal import Decimal

import pytest

from starledger import v1 as pb
from tests.support.battle import design, face_off, two_dice
from tests.support.table import refused

FATES = {
    "damaged": {"boxes": {"lab": 1}},
    "disengaged": {"remove": pb.REMOVAL_DISENGAGED},
    "crippled": {"boxes": {"excess": 1}},
    "destroyed": {"remove": pb.REMOVAL_DESTROYED},
    "captured": {"captor": "Blue"},
}


def test_damage_to_shields_scores_nothing_and_an_internal_a_tenth(fleets):
    battle = fleets()
    battle.override("Brand", boxes={"shield-1": 25})
    assert battle.totals == {"Blue": 0, "Red": 0}
    battle.allocate()
    battle.fire("Anvil", "ph1", "Brand", dice=[1, *two_dice(7)])
    assert battle.totals == {"Blue": 13, "Red": 0}


@pytest.mark.parametrize(
    ("fate", "points"),
    [
        ("damaged", "13"),
        ("disengaged", "32.5"),
        ("crippled", "65"),
        ("destroyed", "130"),
        ("captured", "260"),
    ],
)
def test_each_fate_is_worth_its_share_of_the_ships_bpv(fleets, fate, points):
    battle = fleets()
    battle.override("Brand", **FATES[fate])
    assert battle.totals == {"Blue": Decimal(points), "Red": 0}


@pytest.mark.parametrize(
    ("fates", "totals"),
    [
        ("damaged damaged crippled destroyed", [6, 6, 30, 60]),
        ("damaged disengaged", [6, 15]),
        ("crippled disengaged", [30, 30]),
        ("crippled captured destroyed", [30, 120, 120]),
    ],
)
def test_only_the_best_share_counts(fleets, fates, totals):
    battle, running = fleets(), []
    for fate in fates.split():
        battle.override("Cinder", **FATES[fate])
        running.append(battle.totals["Blue"])
    assert running == totals


def test_each_ship_is_scored_by_itself(fleets):
    battle = fleets()
    battle.override("Brand", **FATES["crippled"])
    battle.override("Cinder", **FATES["destroyed"])
    battle.override("Anvil", **FATES["damaged"])
    assert battle.totals == {"Blue": 65 + 60, "Red": 10}


def test_a_repair_takes_no_points_back(fleets):
    battle = fleets()
    battle.override("Cinder", boxes={"excess": 1})
    battle.override("Cinder", boxes={"excess": -1})
    assert (battle["Cinder"].damage.crippled, battle.totals["Blue"]) == (False, 30)
    battle.override("Cinder", boxes={"excess": 1})
    assert battle.totals["Blue"] == 30


def test_a_ship_that_self_destructs_counts_as_destroyed(fleets):
    battle = fleets()
    battle.allocate(Cinder={"self_destruct": True})
    assert battle.totals == {"Blue": 60, "Red": 0}


@pytest.mark.parametrize(
    ("fate", "percent", "points"),
    [
        ("damaged", 0, 0),
        ("disengaged", 100, 60),
        ("crippled", 75, 45),
        ("destroyed", 150, 90),
        ("captured", 300, 180),
    ],
)
def test_each_share_is_a_ruling(fleets, fate, percent, points):
    battle = fleets(**{f"{fate}-share": percent})
    battle.override("Cinder", **FATES[fate])
    assert battle.totals["Blue"] == points


def test_a_share_is_a_whole_percentage(fleets):
    with refused("BAD_VALUE", "damaged-share must be a whole number"):
        fleets(**{"damaged-share": 12.5})


def test_a_hit_on_armour_counts_as_internal_damage():
    battle = face_off(brand=design(boxes={"armour": 5}))
    battle.override("Brand", damage=1)
    assert (battle.lost, battle.totals["Blue"]) == (["armour"], 10)


def test_an_award_shows_its_working(fleets):
    battle = fleets()
    battle.override("Cinder", **FATES["crippled"])
    assert "is crippled; 50% of BPV 60, less the 10% scored before" in "".join(battle.lines())
