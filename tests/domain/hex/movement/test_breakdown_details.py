"""What the ruling `details` changes about breakdowns."""

import pytest

from starledger import v1 as pb
from tests.support.battle import design, face_off, gunboat, under_way


@pytest.mark.parametrize(("details", "breakdowns"), [("book", 1), ("simple", 0)])
@pytest.mark.parametrize(("ship", "die"), [(design(), 5), (gunboat(), 6)], ids=["cruiser", "PF"])
def test_a_crippled_ship_gets_nothing_off_its_first_roll(ship, die, details, breakdowns):
    battle = under_way(ship, {"details": details}, speed=4, hets=1)
    battle.override("Anvil", boxes={"excess": 1})
    battle.set_dice(die, 1, 3, 4, 3, 4)
    battle.move("Anvil", het="B")
    assert len(battle.events("broke_down")) == breakdowns


@pytest.mark.parametrize(("details", "shift"), [("book", 0), ("simple", 1)])
def test_a_breakdown_ends_a_ships_nimbleness(details, shift):
    battle = face_off(design(nimble=True, breakdown=1), design("phaser-1"), 15, details=details)
    battle.allocate(Anvil={"hets": 1})
    battle.wait_for(pb.QUESTION_MOVE)
    battle.set_dice(6, 1, 3, 4, 3, 4)
    battle.move("Anvil", het="B")
    battle.fire("Brand", "ph1", "Anvil")
    assert battle.events("fired")[0].shots[0].shift == shift
