import pytest

from starledger import v1 as pb
from tests.support.arena import Arena
from tests.support.battle import design, face_off, under_way
from tests.support.refereed import illegal

WARP = ["left-warp", "right-warp"]


def raider(*weapons, **changes):
    return design(*weapons, engine_doubling=True, ecm=2, **changes)


def test_a_doubled_engine_gives_twice_its_boxes():
    """It has 36 without, and the standing costs are 4."""
    battle = under_way(raider(), doubled=["Impulse", "left-warp"], general_reinforcement=51)
    tally = battle.events("energy_allocated")[0]
    assert (tally.output, tally.drawn) == ("55", "0")
    assert "Anvil is at speed 0, left-warp and impulse doubled" in "\n".join(battle.lines())


def test_doubled_warp_is_warp_but_buys_no_more_than_thirty_hexes():
    battle = face_off(raider(move_cost="3/2", boxes={"impulse": 0}))
    with illegal("power-types", "need 45 from its warp engines, which give 30"):
        battle.allocate(Anvil={"speed": 30})
    with illegal("power-types", "lacks the impulse engine for speed 31"):
        battle.allocate(Anvil={"speed": 30, "speed_changes": [{"impulse": 8, "speed": 31}]})
    with illegal("power-types", "lacks the impulse engine for speed 31"):
        battle.allocate(Anvil={"speed": 31, "doubled": WARP})
    battle.allocate(Anvil={"speed": 30, "doubled": WARP})


@pytest.mark.parametrize(
    ("size_class", "lost"),
    [(3, {"left-warp": 1, "right-warp": 1, "impulse": 1}), (4, {"left-warp": 1, "impulse": 1})],
)
def test_doubling_costs_boxes_when_the_turn_ends(size_class, lost):
    battle = under_way(raider(size_class=size_class), doubled=[*WARP, "impulse"])
    battle.run_to(1, 32)
    assert not battle["Anvil"].damage.boxes
    battle.run_to(2)
    assert battle["Anvil"].damage.boxes == lost
    assert not battle.asked("Blue").hex.energy[0].like_last_turn.doubled


@pytest.mark.parametrize(("doubled", "shift"), [([], 1), (["impulse"], 1), (["left-warp"], 0)])
def test_built_in_ecm_is_lost_while_any_warp_is_doubled(doubled, shift):
    battle = face_off(raider(), design("phaser-1"))
    battle.allocate(Anvil={"doubled": doubled})
    battle.fire("Brand", "ph1", "Anvil")
    assert battle.events("fired")[0].shots[0].shift == shift


def test_only_a_ship_that_is_built_for_it_doubles_and_each_engine_once():
    battle = face_off(raider())
    offered = battle.asked("Blue").hex.energy[0].doubling
    assert [(x.engine, x.energy) for x in offered] == [*((x, 15) for x in WARP), ("impulse", 4)]
    for doubled in (["impulse", "impulse"], ["centre-warp"], ["apr"]):
        with illegal("doubling", "can double left-warp, right-warp and impulse, once each"):
            battle.allocate(Anvil={"doubled": doubled})
    with illegal("doubling", "Brand can double no engine"):
        battle.allocate(Brand={"doubled": WARP})
    with illegal("cadet-form", "no line for doubled"):
        under_way(raider(), {"energy-form": "cadet"}, doubled=WARP)


def test_nobody_scores_a_burnt_box_and_it_can_be_repaired():
    battle = under_way(raider(), doubled=["impulse"])
    battle.allocate(Anvil={"repairs": [{"box": "impulse", "points": 4}]})
    assert (battle["Anvil"].left("impulse"), battle.totals) == (3, {"Blue": 0, "Red": 0})
    battle.allocate(Anvil={"repairs": [{"box": "impulse", "points": 1}]})
    battle.run_to(4)
    assert (battle["Anvil"].left("impulse"), battle.events("repair")) == (4, [])


def test_a_box_that_was_hit_is_restored_before_one_that_was_burnt():
    battle = under_way(raider(), doubled=["impulse"])
    battle.override("Anvil", boxes={"impulse": 1})
    battle.run_to(2)
    battle.override("Anvil", boxes={"impulse": -2})
    assert [each.internals for each in battle.events("repair")] == [1]


def test_a_ship_that_cripples_itself_by_doubling_pays_the_share():
    weak = raider(boxes={"left-warp": 1, "right-warp": 1})
    battle = under_way(weak, doubled=WARP)
    battle.run_to(2)
    assert battle.totals == {"Blue": 0, "Red": 50}


def test_burnt_boxes_earn_no_tough_guy_bonus():
    battle = Arena(shops=["2019"]).place("Blue", "Anvil", raider(), "2020")
    battle.place("Red", "Brand", design(), "1010").allocate(Anvil={"doubled": WARP})
    battle.override("Anvil", boxes={"shield-1": 3})
    battle.allocate(Anvil={"speed": 1})
    battle.wait_for(pb.QUESTION_READY)
    assert battle.totals == {"Blue": 3, "Red": 0}
