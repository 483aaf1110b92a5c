"""SG.5: each kind of award, earned by orders. Two ships of BPV 100 have a factor of 1."""

import pytest

from starledger import v1 as pb
from tests.support.arena import Arena, hulk, meeting, with_a_prize
from tests.support.battle import BOXES, armed, design, gunboat, two_dice

GUNS = design("phaser-1", "phaser-1")


def test_a_shield_box_scores_one_and_an_internal_two_and_the_most_points_lead():
    arena = meeting(GUNS, hulk(), at="2019")
    arena.override("Brand", boxes={"shield-1": 25})
    arena.allocate()
    arena.fire("Anvil", "ph1", "Brand", dice=[1])
    assert arena.awards == [("Blue", "SG.51", 5 + 2 * 3)]
    assert list(arena.totals.items()) == [("Blue", 11), ("Red", 0)]


def test_a_repair_takes_no_points_back():
    arena = meeting(GUNS, hulk(), at="2019")
    arena.allocate()
    arena.fire("Anvil", "ph1", "Brand", dice=[1])
    arena.next_turn()
    arena.allocate(Brand={"shield_repairs": [2, 0, 0, 0, 0, 0]})
    arena.next_turn()
    assert (arena.marked("Brand")[0], arena.awards) == (6, [("Blue", "SG.511", 8)])


@pytest.mark.parametrize(("craft", "points"), [("shuttle1", 1), ("fighter1", 2)])
@pytest.mark.parametrize(("ruling", "factor"), [("own-size", 0.5), ("unmultiplied", 1)])
def test_killing_a_shuttle_scores_one_and_a_fighter_two(craft, points, ruling, factor):
    carrier = design(fighters=[pb.Squadron(count=1)])
    arena = meeting(GUNS, carrier, at="2019", **{"small-craft": ruling})
    arena.allocate()
    arena.act("Brand", craft_launches=[pb.CraftLaunch(ship="Brand", shuttle=craft, speed=0)])
    arena.fire("Anvil", "ph1 ph2", arena.battle_view.craft[0].name, dice=[1, 1])
    assert arena.awards == [("Blue", "SG.513", points * factor)]


def test_overkill_scores_only_up_to_the_fatal_internal():
    boxes = dict.fromkeys(BOXES, 0) | {"left-warp": 4, "excess": 1}
    arena = meeting(GUNS, design(boxes=boxes, shields=[0] * 6), at="2019")
    arena.allocate()
    arena.fire("Anvil", "ph1 ph2", "Brand", dice=[1, 1, *two_dice(*[7] * 6)])
    assert "Brand" not in arena
    assert arena.awards == [("Blue", "SG.514", 2 * (4 + 1 + 1))]


def crossfire(place, facing, **rulings):
    """Gold's ship has 8 boxes left on its front shield, and Blue's is next to that."""
    arena = Arena(**rulings).place("Blue", "Anvil", GUNS, "2019", "D")
    arena.place("Red", "Brand", GUNS, place, facing).place("Gold", "Crown", hulk(), "2020")
    arena.override("Crown", boxes={"shield-1": 22})
    arena.allocate()
    dice = {"Anvil": [1, 2], "Brand": [1, 4]}
    for name in [ship.name for ship in arena.battle_view.ships if ship.name in dice]:
        arena.fire(name, "ph1 ph2", "Crown", dice=dice[name], go=False)
    arena.run_to(1, 2)
    return arena


@pytest.mark.parametrize(
    ("ruling", "blue", "red"), [("rule-text", 25, 19), ("worked-examples", 10, 8)]
)
def test_a_shared_volley_of_15_and_11_is_split_as_in_the_text(ruling, blue, red):
    arena = crossfire("2018", "D", **{"damage-points": ruling})
    assert sorted(arena.awards) == [("Blue", "SG.515", blue), ("Red", "SG.515", red)]


def test_volleys_on_different_shields_are_scored_apart():
    arena = crossfire("2022", "A")
    assert sorted(arena.awards) == [("Blue", "SG.51", 8 + 2 * 7), ("Red", "SG.511", 11)]


def test_a_hellbore_in_a_later_step_is_scored_apart():
    arena = Arena().place("Blue", "Anvil", GUNS, "2019", "D")
    arena.place("Red", "Brand", design("hellbore"), "2019", "D")
    arena.place("Gold", "Crown", hulk(), "2020").override("Crown", boxes={"shield-1": 22})
    arena.allocate(Brand=armed("hellbore1"))
    arena.fire("Anvil", "ph1", "Crown", dice=[1], go=False)
    arena.fire("Brand", "hellbore1", "Crown", dice=[1, 1], second_option=True)
    # Of its 20, half goes through the shield that Blue has just brought down.
    assert arena.awards == [("Blue", "SG.511", 8), ("Red", "SG.51", 10 + 2 * 10)]


@pytest.mark.parametrize(
    ("attacker", "defender", "points"), [(300, 60, -4), (60, 300, 32), (140, 50, 0)]
)
def test_points_are_multiplied_by_the_size_factor_even_a_negative_one(attacker, defender, points):
    arena = meeting(design("phaser-1", bpv=attacker), design(bpv=defender), at="2019")
    arena.allocate()
    arena.fire("Anvil", "ph1", "Brand", dice=[1])
    assert (arena.marked("Brand")[0], arena.totals["Blue"]) == (8, points)


def test_a_flotilla_counts_at_its_largest_in_the_turn():
    arena = meeting(gunboat("phaser-1", bpv=40, flotilla=3), at="2019")
    arena.override("Anvil 3", hex="3020")
    arena.allocate()
    arena.act("Anvil 3", self_destructs=["Anvil 3"])
    arena.run_to(1, 3)
    arena.fire("Anvil", "ph1", "Brand", dice=[1])
    arena.next_turn()
    arena.allocate()
    arena.fire("Anvil 2", "ph1", "Brand", dice=[1])
    assert [points for _, _, points in arena.awards] == [8 * 0.75, 8 * 1]


def test_tough_guy_pays_a_point_for_each_box_taken_and_is_not_multiplied():
    arena = meeting(design("phaser-1", bpv=300), hulk(), "2019", "B", shops=["2119"])
    arena.override("Brand", boxes={"shield-3": 15})
    arena.allocate(Brand={"speed": 8})
    arena.fire("Anvil", "ph1", "Brand", dice=[1, *two_dice(7, 7, 7)])
    arena.finish_turn()
    assert arena.awards[1:] == [("Red", "SG.531", 20 + 3)]


@pytest.mark.parametrize(
    ("rolls", "bonus"), [((4, 4, 4), [("Blue", "SG.533", 50)]), ((4, 4, 7, 4), [])]
)
def test_legendary_gunner_is_earned_by_fire_that_hits_weapons_and_nothing_else(rolls, bonus):
    arena = meeting(design(*["phaser-3"] * 4), hulk(*["phaser-1"] * 3), at="2017")
    arena.override("Brand", boxes={"shield-1": 30})
    arena.allocate()
    for number, total in enumerate(rolls, 1):
        arena.fire("Anvil", f"ph{number}", "Brand", dice=[3, *two_dice(total)])
    assert not arena["Brand"].weapons
    assert [award for award in arena.awards if award[1] != "SG.51"] == bonus


def test_legendary_gunner_is_earned_by_raids():
    arena = meeting(brand=hulk("photon", "phaser-1"), at="2017")
    arena.override("Brand", boxes={"shield-1": 30})
    arena.allocate()
    arena.set_dice(1, 2)
    raids = [pb.Transport(ship="Anvil", target="Brand", raid=x) for x in ("photon1", "ph1")]
    arena.act("Anvil", transports=raids)
    assert arena.totals["Blue"] == 2 + 2 + 50


@pytest.mark.parametrize(("bpv", "points"), [(60, 125), (300, 0)])
def test_stuffing_pays_the_bpv_times_the_factor_and_never_less_than_nothing(bpv, points):
    arena = meeting(design(bpv=bpv), hulk(), at="2018", shops=["2017"])
    arena.override("Brand", boxes={"shield-4": 6})
    arena.allocate(Anvil={"speed": 2, "tractors": 2})
    arena.act("Anvil", grabs=[pb.Grab(ship="Anvil", target="Brand")])
    arena.finish_turn()
    assert arena.totals == {"Blue": points, "Red": 6}


def test_a_captured_ship_is_traded_in_for_a_second_ship_and_no_bonus():
    arena = with_a_prize(shops=["2016"])
    arena.override("Brand 2", hex="2015", facing="D")
    arena.allocate(Brand={"speed": 1})
    arena.next_turn()
    assert (arena.fleet("Blue"), arena.awards) == (["Anvil", "Anvil 2"], [])
    assert arena["Anvil 2"].helm.hex == "2016"
    arena.allocate()
    arena.fire("Anvil 2", "ph1", "Brand 2", dice=[1])
    # Two ships of 100 make a dreadnought, which gets nothing for hitting a destroyer.
    assert (arena.marked("Brand 2")[0], arena.totals["Blue"]) == (8, 0)
