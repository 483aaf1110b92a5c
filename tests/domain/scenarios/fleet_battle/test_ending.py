from starledger import v1 as pb
from tests.support.battle import BOXES, design, face_off, two_dice


def test_the_battle_ends_when_one_side_is_left(fleets):
    battle = fleets()
    battle.override("Brand", remove=pb.REMOVAL_DESTROYED)
    assert not battle.game.ended
    battle.allocate(Cinder={"speed": 16})
    battle.move("Cinder")
    battle.run_to(1, 3)
    assert battle.ending == "Only Blue is left on the map."
    assert battle.totals == {"Blue": 130 + 15, "Red": 0}


def test_capturing_the_last_enemy_ship_ends_the_battle(fleets):
    battle = fleets()
    battle.override("Anvil", captor="Red")
    assert battle.ending == "Only Red is left on the map."


def test_the_battle_can_end_with_nobody_left():
    battle = face_off()
    battle.allocate(Anvil={"self_destruct": True}, Brand={"self_destruct": True})
    assert battle.ending == "No ship is left on the map."
    assert battle.totals == {"Blue": 100, "Red": 100}


def test_a_side_with_no_ships_fights_on_while_its_plasma_flies(fleets):
    battle = fleets()
    battle.override("Brand", boxes={"shield-1": 11})
    battle.allocate()
    battle.launch("Anvil", "plasma1", "Brand")
    battle.override("Anvil", remove=pb.REMOVAL_DESTROYED)
    assert not battle.game.ended
    battle.run_to(2)
    assert battle.ending == "Only Red is left on the map."
    assert (battle.now, battle.totals) == ((1, 4), {"Blue": 13, "Red": 100})


def test_the_battle_ends_at_its_turn_limit(fleets):
    battle = fleets(turn_limit=2)
    battle.allocate()
    battle.run_to(3)
    assert battle.ending == "Turn 2 was the last."
    assert battle.now == (2, 32)


def test_the_battle_ends_on_the_impulse_of_the_last_kill():
    hulk = design(shields=[0] * 6, boxes=dict.fromkeys(BOXES, 0))
    battle = face_off(design("phaser-1"), hulk, distance=3)
    battle.go()
    battle.fire("Anvil", "ph1", "Brand", dice=[6, *two_dice(7)])
    assert (battle.ending, battle.now) == ("Only Blue is left on the map.", (1, 1))
