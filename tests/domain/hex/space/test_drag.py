from starledger import v1 as pb
from tests.support.battle import design, rack
from tests.support.refereed import illegal
from tests.support.terrain import amid

DRAG = {pb.TERRAIN_DRAG: ["2019", "2018"]}


def track(battle, unit, impulses):
    """Its hex after each of these."""
    hexes = []
    for impulse in impulses:
        battle.run_to(1, impulse + 1)
        hexes.append(battle.where(unit)[0])
    return hexes


def test_leaving_a_drag_hex_takes_two_moves_and_does_no_damage():
    battle = amid(DRAG)
    battle.allocate(Anvil={"speed": 31})
    assert track(battle, "Anvil", range(2, 8)) == ["2019", "2019", "2018", "2018", "2017", "2016"]
    assert battle.marked("Anvil") == [0] * 6


def test_a_move_lost_to_drag_counts_toward_the_turn_mode():
    battle = amid({pb.TERRAIN_DRAG: ["2120"]})
    battle.allocate(Anvil={"speed": 8})
    battle.move("Anvil", pb.STEER_RIGHT)
    with illegal("turn-mode", "turn mode is 2, and it has flown 1"):
        battle.move("Anvil", pb.STEER_RIGHT)
    battle.move("Anvil")
    assert battle.where("Anvil") == ("2120", "B")
    battle.move("Anvil", pb.STEER_RIGHT)
    assert battle.where("Anvil") == ("2220", "C")


def test_a_ship_that_turns_on_a_lost_move_is_recorded_with_its_new_facing():
    battle = amid({pb.TERRAIN_DRAG: ["2020"]})
    battle.allocate(Anvil={"speed": 8})
    battle.move("Anvil", pb.STEER_RIGHT)
    assert battle.events("move")[-1] == pb.Move(ship="Anvil", hex="2020", facing="B")


def test_drag_slows_seeking_weapons_and_shuttles_too():
    battle = amid(DRAG, design(rack("I-F")), at="2010")
    battle.allocate()
    battle.launch("Anvil", "rack1", "Brand", go=False)
    battle.launch_craft("Anvil", speed=8)
    assert track(battle, battle.drone, [2, 3, 4]) == ["2019", "2019", "2018"]
    assert track(battle, battle.shuttle, [4, 8, 12]) == ["2019", "2019", "2018"]
