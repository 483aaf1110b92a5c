import pytest

from starledger import v1 as pb
from tests.support.battle import armed, design, rack
from tests.support.charts import rows, span
from tests.support.refereed import illegal
from tests.support.terrain import AHEAD, amid, suffered

# By speed, the damage for each die.
CHART = rows("""
    7-14   0  0  0   2   6   10
    15-25  0  0  3   6   10  15
    26+    0  5  10  15  20  30
    """)
EDGES = [(span(band)[end], [*map(int, cells)]) for band, *cells in CHART for end in (0, -1)]


def rocks(*hexes, **how):
    return amid({pb.TERRAIN_ASTEROIDS: hexes}, **how)


@pytest.mark.parametrize(("speed", "damages"), EDGES, ids=[str(speed) for speed, _ in EDGES])
def test_the_asteroid_chart(speed, damages):
    battle = rocks(*AHEAD[:6], anvil=design(shields=[80] * 6))
    battle.allocate(Anvil={"speed": speed})
    battle.set_dice(1, 2, 3, 4, 5, 6)
    while battle.dice:
        battle.go()
    assert suffered(battle, "Anvil") == damages
    assert battle.marked("Anvil") == [sum(damages), 0, 0, 0, 0, 0]


def test_at_speed_six_asteroids_do_nothing():
    battle = rocks("2019")
    battle.allocate(Anvil={"speed": 6})
    battle.set_dice(6)
    battle.run_to(1, 7)
    assert (battle.where("Anvil")[0], battle.marked("Anvil")) == ("2019", [0] * 6)


def test_leaving_asteroids_is_free():
    battle = rocks("2020")
    battle.allocate(Anvil={"speed": 31})
    battle.set_dice(6)
    battle.run_to(1, 3)
    assert (battle.where("Anvil")[0], battle.marked("Anvil")) == ("2019", [0] * 6)


def test_in_reverse_asteroids_strike_the_stern():
    battle = rocks("2021")
    battle.override("Anvil", speed=0)
    battle.allocate(Anvil={"speed": 8, "reverse": True})
    battle.set_dice(5)
    battle.run_to(1, 5)
    assert battle.marked("Anvil") == [0, 0, 0, 6, 0, 0]


def test_a_nimble_ship_takes_one_off_its_asteroid_roll():
    battle = rocks("2019", "2018", anvil=design(nimble=True))
    battle.allocate(Anvil={"speed": 31})
    battle.set_dice(6, 1)
    battle.run_to(1, 4)
    assert suffered(battle, "Anvil") == [20, 0]


@pytest.mark.parametrize(("count", "shift"), [(1, 1), (3, 1), (4, 2)])
def test_each_asteroid_hex_on_the_line_of_fire_is_a_point_of_ecm(count, shift):
    battle = rocks(*["2020", "2017", "2019", "2018"][:count], anvil=design("phaser-1"), at="2017")
    battle.allocate()
    battle.fire("Anvil", "ph1", "Brand", dice=[1])
    assert (battle.events("fired")[-1].shots[0].shift, battle.scored) == (shift, [6 - shift])


def test_fire_into_asteroids_comes_off_the_next_impulses_collision():
    battle = rocks("2019", "2018", anvil=design("phaser-1"))
    battle.allocate(Anvil={"speed": 31})
    battle.fire("Anvil", "ph1", "2019", dice=[1, 3, 3])
    battle.run_to(1, 4)
    assert suffered(battle, "Anvil") == [10 - 8, 10]


def test_asteroids_are_a_target_only_just_ahead_and_just_before_a_move():
    battle = rocks("1920", "2019", "2120", "2021", "2018", anvil=design("phaser-1"), at="2010")
    battle.allocate(Anvil={"speed": 8})
    with illegal("orders", '"2019" is not an enemy'):
        battle.fire("Anvil", "ph1", "2019")
    battle.run_to(1, 3)
    targets = battle.offered("Blue", pb.QUESTION_FIRE).shots[0].targets
    assert {each.target for each in targets} == {"Brand", "1920", "2019", "2120"}


def test_a_drone_rolls_for_asteroids_at_its_own_speed():
    battle = rocks("2019", "2018", anvil=design(rack("I-M")), at="2010")
    battle.allocate()
    battle.launch("Anvil", "rack1", "Brand")
    battle.set_dice(3, 3)
    battle.run_to(1, 4)
    assert battle[battle.drone].looks.damage == 3
    battle.run_to(1, 5)
    assert battle.drone not in battle


def test_a_drone_in_a_tractor_meets_asteroids_at_its_holders_speed():
    battle = rocks("2017", brand=design(rack("I-F")), at="2017")
    battle.allocate(Anvil={"speed": 4, "tractors": 2})
    battle.launch("Brand", "rack1", "Anvil")
    battle.run_to(1, 2)
    battle.grab("Anvil", battle.drone)
    battle.set_dice(6)
    battle.run_to(1, 9)
    assert (battle.where(battle.drone)[0], battle[battle.drone].looks.damage) == ("2017", 0)


def test_asteroids_wear_plasma_down_as_phasers_do():
    battle = rocks("2019", anvil=design("plasma-g"), at="2010")
    battle.allocate(Anvil=armed("plasma1"))
    battle.launch("Anvil", "plasma1", "Brand")
    battle.set_dice(3)
    battle.run_to(1, 3)
    assert battle[battle.drone].looks.warhead == 20 - 10 // 2


def test_a_shuttle_rolls_for_asteroids_as_a_nimble_unit():
    battle = rocks("2019")
    battle.allocate()
    battle.launch_craft("Anvil", speed=12)
    battle.set_dice(5)
    battle.run_to(1, 4)
    assert suffered(battle, battle.shuttle) == [2]
