import pytest

from tests.support.battle import Skirmish, design


@pytest.fixture
def fleets():
    """Blue's Anvil (BPV 100) against Red's Brand (BPV 130) and Cinder (BPV 60)."""

    def start(turn_limit=0, **rulings):
        battle = Skirmish(turn_limit, **rulings)
        battle.place("Blue", "Anvil", design("phaser-1", "plasma-f"), "2020")
        brand = design("phaser-1", "photon", "rack-a", bpv=130, boxes={"battery": 0})
        battle.place("Red", "Brand", brand, "2017", "D")
        return battle.place("Red", "Cinder", design(bpv=60), "0501", "A").start()

    return start
