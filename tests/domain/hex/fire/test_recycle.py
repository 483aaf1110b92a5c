import pytest

from tests.support.battle import design, face_off
from tests.support.refereed import illegal


@pytest.mark.parametrize(("fired", "turn", "impulse"), [(1, 2, 1), (25, 2, 1), (30, 2, 6)])
def test_a_weapon_fires_once_a_turn_and_eight_impulses_apart(fired, turn, impulse):
    battle = face_off(design("phaser-1", "phaser-1"))
    battle.allocate()
    battle.run_to(1, fired)
    battle.fire("Anvil", "ph1", "Brand")
    battle.run_to(*((turn, impulse - 1) if impulse > 1 else (1, 32)))
    with illegal("recycle", f"ph1 can fire again at {turn}.{impulse}."):
        battle.fire("Anvil", "ph1", "Brand")
    battle.run_to(turn, impulse)
    battle.fire("Anvil", "ph1", "Brand", dice=[1])
    assert (battle.scored, battle.now) == ([3], (turn, impulse + 1))


def test_a_weapon_cannot_be_named_twice():
    battle = face_off(design("phaser-1"))
    battle.allocate()
    with illegal("recycle", "can fire only once on this impulse"):
        battle.fire("Anvil", "ph1 ph1", "Brand")
