import pytest

from starledger import v1 as pb
from starledger.domain.hex.equipment.cloak import RANGE_FACTOR, SPEED_FACTOR
from starledger.domain.hex.fire.charts import column
from tests.support.battle import Skirmish, armed, design, face_off, rack
from tests.support.charts import columns
from tests.support.refereed import illegal

CLOAK = pb.SYSTEM_CLOAK
BY_RANGE = columns("""
    Range   0   1-4  5-10  11-15  16-20  21-30  31-40  41-50
    Factor  -1  0    1     2      3      4      5      6
    """)
BY_SPEED = columns("""
    Speed   0   1-4  5-8  9-12  13-15  16-17  18  19+
    Factor  -2  0    1    2     3      4      5   6
    """)


def fading(speed=4, distance=3, **rulings):
    """Anvil switches its cloak on at 1.1. At speed 4 and range 3, Brand keeps its lock-on on 2."""
    brand = design("phaser-1", "phaser-1", rack("I"))
    battle = face_off(design("phaser-1", rack("I"), cloak=6), brand, distance, **rulings)
    battle.allocate(Anvil={"cloak": True, "speed": speed})
    battle.switch("Anvil", CLOAK, on=True)
    return battle


def vanished(battle, die):
    battle.set_dice(die)
    battle.run_to(1, 7)
    return battle


def needed(battle):
    return [each.detail for each in battle.events("lock_on_to_cloak")]


def test_the_range_and_speed_factors():
    for printed, chart in ((BY_RANGE, RANGE_FACTOR), (BY_SPEED, SPEED_FACTOR)):
        assert {number: [str(column(chart, number))] for number in printed} == printed


def test_a_cloak_is_paid_for_each_turn():
    battle = face_off(design(cloak=6), impulses=16)
    with illegal("cloak", "Brand has no cloak"):
        battle.allocate(Brand={"cloak": True})
    battle.allocate(Anvil={"cloak": True})
    assert battle.spent("Anvil")["cloak"] == "6"
    battle.switch("Anvil", CLOAK, on=True)
    battle.allocate()
    assert not battle["Anvil"].readiness.cloaked
    with illegal("cloak", "did not pay"):
        battle.switch("Anvil", CLOAK, on=True)


def test_a_ship_launches_nothing_while_it_is_cloaked_or_for_five_impulses_after():
    battle = fading()
    with illegal("cloak", "still fading"):
        battle.switch("Anvil", CLOAK, on=False)
    with illegal("cloak", "once its cloak is off and has faded"):
        battle.launch("Anvil", "rack1", "Brand")
    battle.run_to(1, 6)
    battle.switch("Anvil", CLOAK, on=False)
    battle.run_to(1, 10)
    with illegal("cloak", "once its cloak is off and has faded"):
        battle.launch("Anvil", "rack1", "Brand")
    battle.fire("Anvil", "ph1", "Brand")
    assert battle.now == (1, 12)


def test_a_ship_that_cloaks_lets_its_drones_go():
    battle = face_off(design(rack("I"), cloak=6))
    battle.allocate(Anvil={"cloak": True})
    battle.launch("Anvil", "rack1", "Brand")
    battle.switch("Anvil", CLOAK, on=True)
    assert "drone-1" not in battle


@pytest.mark.parametrize(("impulse", "added"), [(1, 1), (2, 2), (3, 3), (4, 4), (5, 5)])
def test_a_cloak_adds_one_more_to_the_range_on_each_impulse_of_fading_out(impulse, added):
    battle = fading(speed=0)
    battle.run_to(1, impulse)
    battle.fire("Brand", "ph1", "Anvil")
    assert battle.events("fired")[-1].effective_range == 3 + added


@pytest.mark.parametrize(("impulse", "added"), [(1, 5), (2, 4), (5, 1), (6, 0)])
def test_a_cloak_adds_one_less_on_each_impulse_of_fading_in(impulse, added):
    battle = fading(speed=0)
    battle.allocate()
    battle.run_to(2, impulse)
    battle.fire("Brand", "ph1", "Anvil")
    assert battle.events("fired")[-1].effective_range == 3 + added


def test_in_a_short_turn_a_cloak_fades_twice_as_fast():
    battle = fading(speed=0, impulses=16)
    battle.run_to(1, 2)
    battle.fire("Brand", "ph1", "Anvil")
    assert battle.events("fired")[-1].effective_range == 3 + 3


def test_with_simple_details_a_cloak_protects_only_once_it_has_faded_out():
    battle = fading(details="simple")
    battle.run_to(1, 5)
    battle.fire("Brand", "ph1", "Anvil", dice=[1, 6])
    assert (battle.events("fired")[-1].effective_range, battle.marked("Anvil")[0]) == (3, 6)


@pytest.mark.parametrize(("die", "effective"), [(2, 3 + 5), (3, 2 * 3 + 5)])
def test_a_cloak_adds_five_to_the_range_after_doubling_for_a_lost_lock_on(die, effective):
    battle = vanished(fading(), die)
    battle.fire("Brand", "ph1", "Anvil")
    assert battle.events("fired")[-1].effective_range == effective


@pytest.mark.parametrize(("die", "damage"), [*enumerate((4, 4, 2, 2, 1, 1), 1)])
def test_each_hit_on_a_cloaked_ship_rolls_for_full_half_or_quarter_damage(die, damage):
    battle = vanished(fading(), 1)
    battle.fire("Brand", "ph1", "Anvil", dice=[1, die])
    assert battle.marked("Anvil")[0] == damage


def test_a_lost_lock_on_is_regained_at_ten_off_when_a_turn_begins():
    battle = fading(speed=0, distance=10, impulses=16)
    battle.allocate(Anvil={"cloak": True, "speed": 9})
    assert needed(battle) == [f"needing {6 - 1 - 2 - 4}", f"needing {6 - 1 + 2 - 10}"]


@pytest.mark.parametrize(("die", "follows"), [(2, True), (3, False)])
def test_a_drone_follows_a_cloaked_ship_only_while_its_guide_has_a_lock_on(die, follows):
    battle = fading()
    battle.launch("Brand", "rack1", "Anvil")
    assert ("drone-1" in vanished(battle, die)) == follows


def test_nothing_is_launched_or_beamed_at_a_cloaked_ship_without_a_lock_on():
    battle = vanished(fading(), 6)
    with illegal("launch", "no lock-on to Anvil, which is cloaked"):
        battle.launch("Brand", "rack1", "Anvil")
    with illegal("lock-on", "needs a lock-on to Anvil"):
        battle.grab("Brand", "Anvil")


def chased_by_plasma(*dice, **rulings):
    """As Anvil vanishes, at speed 12, Brand is 15 hexes off and its torpedo is 10."""
    battle = face_off(design(cloak=6), design("plasma-s FP"), 17, **rulings)
    battle.allocate(Anvil={"cloak": True, "speed": 12}, Brand=armed("plasma1"))
    battle.act("Anvil", go=False, switches=[pb.Switch(ship="Anvil", system=CLOAK, on=True)])
    battle.launch("Brand", "plasma1", "Anvil")
    battle.set_dice(*dice)
    battle.run_to(1, 7)
    return battle


@pytest.mark.parametrize(("die", "follows"), [(3, True), (4, False)])
def test_plasma_whose_launcher_loses_its_lock_on_rolls_for_its_own(die, follows):
    battle = chased_by_plasma(6, die)
    assert needed(battle) == [f"needing {6 - 2 + 2 - 4}", f"needing {6 - 1 + 2 - 4}"]
    assert ("plasma-1" in battle) == follows


def test_plasma_rolls_whomever_it_chases_so_that_its_target_stays_a_secret():
    views = []
    for target in ("Anvil", "Bellows"):
        battle = Skirmish().place("Blue", "Anvil", design(cloak=6), "2020")
        battle.place("Blue", "Bellows", design(), "2025")
        battle.place("Red", "Brand", design("plasma-s FP"), "2003", "D").start()
        battle.allocate(Anvil={"cloak": True, "speed": 12}, Brand=armed("plasma1"))
        battle.act("Anvil", go=False, switches=[pb.Switch(ship="Anvil", system=CLOAK, on=True)])
        battle.launch("Brand", "plasma1", target)
        battle.set_dice(6, 1)
        battle.run_to(1, 7)
        views.append(battle.seen_by("Blue"))
    assert len(needed(battle)) == 2
    assert views[0] == views[1]


def test_plasma_does_not_roll_while_its_launcher_has_a_lock_on():
    battle = chased_by_plasma(1)
    assert (len(needed(battle)), "plasma-1" in battle) == (1, True)


def test_with_simple_details_plasma_is_lost_with_its_launchers_lock_on():
    battle = chased_by_plasma(6, details="simple")
    assert (len(needed(battle)), "plasma-1" in battle) == (1, False)


def test_plasma_keeps_its_own_lock_on_into_the_next_turn():
    battle = face_off(design(cloak=6), design("plasma-s FP"), 17)
    form = {"cloak": True, "speed": 12}
    battle.allocate(Anvil=form, Brand=armed("plasma1"))
    battle.run_to(1, 26)
    battle.override("Anvil", hex="2020")
    battle.switch("Anvil", CLOAK, on=True)
    battle.launch("Brand", "plasma1", "Anvil")
    battle.set_dice(6, 1)
    battle.allocate(Anvil=form)
    rollers = [each.ship for each in battle.events("lock_on_to_cloak")]
    assert (rollers, "plasma-1" in battle) == (["Brand", "plasma-1", "Brand"], True)
