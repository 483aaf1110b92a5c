from starledger import v1 as pb
from tests.support.battle import design, face_off
from tests.support.charts import columns, damage_by_roll
from tests.support.refereed import illegal

CHART = columns("""
    Range  0  1  2  3  4
    Hits   0  2  3  4  0
    """)


def under_attack(rounds=6):
    """A slow, tough drone has just been launched 3 hexes from Anvil."""
    anvil = design(pb.Mount(kind="anti-drone", rounds=rounds), "phaser-3")
    battle = face_off(anvil, design(pb.Mount(kind="rack-a", drones=["IV"])), distance=3)
    battle.allocate()
    battle.launch("Brand", "rack1", "Anvil")
    return battle


def test_the_anti_drone_chart():
    for distance, (hits,) in CHART.items():
        kills = [bool(each) for each in damage_by_roll("anti-drone", distance, target="drone")]
        assert kills == ([True] * int(hits) + [False] * (6 - int(hits)) if int(hits) else [])


def test_an_anti_drone_fires_once_an_impulse_and_a_hit_kills():
    battle = under_attack()
    with illegal("recycle", "only once on this impulse"):
        battle.fire("Anvil", "add1 add1", "drone-1")
    battle.fire("Anvil", "add1", "drone-1", dice=[5])
    assert "drone-1" in battle
    battle.fire("Anvil", "add1", "drone-1", dice=[4])
    assert ("drone-1" in battle, battle.now.impulse) == (False, 3)


def test_an_anti_drone_runs_out_of_rounds():
    battle = under_attack(rounds=1)
    battle.fire("Anvil", "add1", "drone-1", dice=[6])
    with illegal("anti-drone", "out of rounds"):
        battle.fire("Anvil", "add1", "drone-1")


def test_an_anti_drone_does_nothing_to_a_ship():
    with illegal("firing-at-seekers", "only harms drones"):
        under_attack().fire("Anvil", "add1", "Brand")
