from tests.support.battle import armed
from tests.support.refereed import illegal


def test_a_captured_ship_is_flown_by_its_captor(fleets):
    battle = fleets()
    battle.override("Brand", captor="Blue")
    assert battle.asked("Blue").prompt.units == ["Anvil", "Brand"]
    battle.allocate(Brand={"speed": 4})
    battle.move("Brand")
    assert battle.where("Brand") == ("2018", "D")


def test_a_captured_ship_uses_no_weapons(fleets):
    battle = fleets()
    battle.override("Brand", captor="Blue")
    with illegal("capture", "can only be flown and shielded"):
        battle.allocate(Brand=armed("photon1"))
    battle.allocate(Brand={"speed": 4})
    with illegal("capture", "can only be flown and shielded"):
        battle.launch("Brand", "rack1", "Cinder")
    fire = {"shots": [{"ship": "Brand", "weapons": ["ph1"], "target": "Cinder"}]}
    battle.go()
    with illegal("capture", "can only be flown and shielded"):
        battle.send("Blue", order={"prompt": battle.asked("Blue").prompt.id, "fire": fire})


def test_a_captured_ships_drones_go_inert(fleets):
    battle = fleets()
    battle.allocate()
    battle.launch("Brand", "rack1", "Anvil")
    battle.override("Brand", captor="Blue")
    assert battle.events("seeker_lost")[0].detail == "goes inert"


def test_a_ship_that_is_taken_back_fights_again_and_scores_its_owner_nothing(fleets):
    battle = fleets()
    battle.override("Brand", captor="Blue")
    battle.override("Brand", captor="Red")
    assert battle.totals == {"Blue": 260, "Red": 0}
    battle.allocate()
    battle.fire("Brand", "ph1", "Anvil", dice=[1])
    assert battle.scored == [6]
