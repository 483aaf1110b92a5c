import pytest

from starledger import v1 as pb
from tests.support.battle import design, face_off
from tests.support.refereed import illegal

COSTS = {
    "forward-hull": 1,
    "battery": 2,
    "shuttle": 2,
    "ph3": 2,
    "tractor": 3,
    "transporter": 3,
    "rack1": 3,
    "ph2": 4,
    "apr": 4,
    "ph1": 5,
    "impulse": 5,
    "lab": 5,
    "bridge": 6,
    "photon1": 8,
    "disruptor1": 8,
    "left-warp": 10,
}


def damaged(boxes, *weapons, **changes):
    battle = face_off(design(*weapons, **changes))
    battle.override("Anvil", boxes=boxes)
    return battle


def repairs(*jobs):
    return {"repairs": [{"box": box, "points": points} for box, points in jobs]}


def test_two_energy_restores_a_shield_box_at_the_end_of_the_turn():
    battle = damaged({"shield-1": 5, "shield-3": 5})
    battle.allocate(Anvil={"shield_repairs": [1, 0, 1, 0, 0, 0]})
    assert battle.spent("Anvil")["damage control"] == "4"
    battle.run_to(1, 32)
    assert battle.marked("Anvil") == [5, 0, 5, 0, 0, 0]
    battle.run_to(2)
    assert battle.marked("Anvil") == [4, 0, 4, 0, 0, 0]


def test_damage_control_takes_no_more_energy_than_its_present_rating():
    battle = damaged({"shield-1": 5, "damage-control": 2})
    with illegal("damage-control", "rating of 2, Anvil can repair 1 shield box."):
        battle.allocate(Anvil={"shield_repairs": [2, 0, 0, 0, 0, 0]})


def test_only_damage_from_earlier_turns_is_repaired():
    with illegal("damage-control", "shield #2 has 0 boxes to repair"):
        damaged({"shield-1": 5}).allocate(Anvil={"shield_repairs": [0, 1, 0, 0, 0, 0]})


def test_each_kind_of_box_has_its_cost_in_repair_points():
    weapons = ("phaser-1", "phaser-2", "phaser-3", "rack-a", "photon", "disruptor")
    offered = damaged(dict.fromkeys(COSTS, 1), *weapons).asked("Blue").hex.energy[0].repairs
    assert {job.box: job.points for job in offered} == COSTS


def test_free_repair_points_build_up_until_a_box_is_whole():
    battle = damaged({"ph1": 1, "battery": 1}, "phaser-1", "phaser-3")
    battle.allocate(Anvil=repairs(("ph1", 4)))
    assert set(battle.spent("Anvil")) == {"life support", "shields", "fire control"}
    battle.allocate(Anvil=repairs(("ph1", 1), ("battery", 2)))
    assert len(battle["Anvil"].weapons) == 1
    battle.run_to(3)
    assert battle.events("restored")[-1].boxes == ["ph1", "battery"]
    assert (len(battle["Anvil"].weapons), battle["Anvil"].left("battery")) == (2, 4)


@pytest.mark.parametrize(
    ("jobs", "saying"),
    [
        ([("left-warp", 6)], "left-warp can take 1 to 5 points"),
        ([("left-warp", 5), ("lab", 2)], "6 repair points a turn"),
        ([("bridge", 1)], 'no "bridge" to repair. It can repair lab and left-warp.'),
    ],
)
def test_repair_points_are_limited_by_the_rating_and_to_five_a_box(jobs, saying):
    battle = damaged({"left-warp": 1, "lab": 1}, damage_control=[6, 0])
    with illegal("repair", saying):
        battle.allocate(Anvil=repairs(*jobs))


def test_a_ship_repairs_no_more_boxes_in_a_game_than_its_rating():
    battle = damaged({"forward-hull": 6})
    battle.allocate(Anvil=repairs(*[("forward-hull", 1)] * 3))
    with illegal("repair", "can repair 1 more box in this game"):
        battle.allocate(Anvil=repairs(*[("forward-hull", 1)] * 2))


def test_the_boxes_with_no_known_cost_have_ours():
    boxes = {"cargo": 1, "probe": 3, "awr": 6, "security": 6, "auxiliary-control": 6}
    weapons = {"anti-drone": 3, "phaser-g": 6, "fusion": 6, "plasma-f": 8, "phaser-4": 10}
    weapons |= {"hellbore": 10, "plasma-g": 10, "plasma-s": 10, "plasma-r": 10}
    mounts = [pb.Mount(name=f"a-{kind}", kind=kind) for kind in weapons]
    costs = boxes | {f"a-{kind}": cost for kind, cost in weapons.items()}
    battle = face_off(design(*mounts, boxes=dict.fromkeys(boxes, 1)))
    battle.override("Anvil", boxes=dict.fromkeys(costs, 1))
    assert {job.box: job.points for job in battle.asked("Blue").hex.energy[0].repairs} == costs
