import pytest

from starledger import v1 as pb
from tests.support.battle import design, face_off


@pytest.mark.parametrize(("details", "shift"), [("book", 1), ("simple", 0)])
def test_a_small_target_is_judged_at_the_effective_range(details, shift):
    anvil = design("phaser-1", scanner=[3, 9])
    battle = face_off(anvil, design(nimble=True), distance=12, details=details)
    battle.fire("Anvil", "ph1", "Brand", dice=[1])
    [fired] = battle.events("fired")
    assert (fired.effective_range, fired.shots[0].shift) == (15, shift)


@pytest.mark.parametrize(
    ("details", "distance", "roll", "back"),
    [("book", 0, 1, 7), ("book", 0, 6, 7), ("book", 1, 1, 0), ("simple", 0, 1, 0)],
)
def test_a_bolt_at_range_0_does_a_quarter_of_its_warhead_to_its_firer(
    details, distance, roll, back
):
    battle = face_off(design("plasma-s"), distance=distance, details=details)
    battle.allocate(Anvil={"arming": [pb.Arming(weapon="plasma1")]})
    battle.fire("Anvil", "plasma1", "Brand", dice=[roll])
    assert (sum(battle.marked("Anvil")), sum(battle.marked("Brand"))) == (back, 15 * (roll == 1))
