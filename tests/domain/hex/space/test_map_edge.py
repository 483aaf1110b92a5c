from starledger import v1 as pb
from tests.support.refereed import illegal
from tests.support.terrain import amid


def at_the_top():
    battle = amid()
    battle.override("Anvil", hex="2001")
    battle.allocate(Anvil={"speed": 16})
    return battle


def test_the_barrier_does_five_and_turns_a_ship_without_slowing_it():
    battle = at_the_top()
    battle.move("Anvil", at_barrier=pb.STEER_LEFT)
    battle.run_to(1, 3)
    assert (battle.where("Anvil"), battle["Anvil"].helm.speed) == (("2001", "F"), 16)
    assert battle.marked("Anvil") == [5, 0, 0, 0, 0, 0]


def test_no_ship_disengages_through_the_barrier():
    with illegal("SG.41", "cannot leave it or disengage"):
        at_the_top().move("Anvil", disengage=True)


def test_a_ship_that_is_towed_into_the_barrier_takes_five_and_comes_loose():
    battle = amid(at="2001")
    battle.override("Anvil", hex="2002")
    battle.allocate(Anvil={"speed": 16, "tractors": 5})
    battle.grab("Anvil", "Brand")
    battle.go()
    battle.run_to(1, 5)
    assert (battle.where("Anvil")[0], battle.where("Brand")[0]) == ("2001", "2001")
    assert (battle.marked("Brand"), battle.battle_view.links) == ([0, 0, 0, 5, 0, 0], [])
