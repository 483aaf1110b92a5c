import pytest

from starledger import v1 as pb
from tests.support.battle import Skirmish, armed, design, face_off, prepared, rack, two_dice
from tests.support.charts import columns, damage_by_roll, hit_or_miss
from tests.support.refereed import illegal

OVERLOAD = pb.LOAD_OVERLOAD
CHART = columns("""
    Range   0-3  4-10  11-15  16-20  21-25  26-30  31-40  41
    Hits    -    9     8      7      6      5      4      -
    Facing  -    4     3      2      1      1      1      -
    In all  -    6     5      4      3      2      1      -
    """)


def target(*weapons, **changes):
    """Shield #6 is stronger than #2, and no batteries reinforce either."""
    return design(*weapons, boxes={"battery": 0}, shields=[30, 20, 20, 20, 20, 24], **changes)


def loaded(distance=8, brand=None, form=None, how=None, at="", **rulings):
    battle = face_off(design("ppd FA", "phaser-1"), brand or target(), distance, at, **rulings)
    battle.allocate(Anvil=armed("ppd1", **how or {}), Brand=form or {})
    return battle


def fire(battle, *rolls, at="Brand"):
    battle.fire("Anvil", "ppd1", at, two_dice(*rolls))


def pulses(battle):
    """Each one's roll, which is 0 if it needed none, and its damage."""
    return [(x.roll, x.damage) for each in battle.events("fired") for x in each.shots if x.pulse]


def cut_short(battle):
    return [(each.number, each.detail) for each in battle.events("pulses_lost")]


def test_the_ppd_chart():
    for distance, (hits, facing, in_all) in CHART.items():
        assert damage_by_roll("ppd", distance) == hit_or_miss(hits, in_all, dice=2)
        assert damage_by_roll("ppd", distance, target="craft") == hit_or_miss(hits, facing, dice=2)


def test_a_ppd_starts_armed_holds_for_two_and_arms_for_four_and_four():
    battle = loaded()
    assert battle.spent("Anvil")["ppd1 (standard)"] == "2"
    fire(battle, 2)
    for is_ready in (False, True):
        battle.allocate(Anvil=armed("ppd1"))
        assert battle.spent("Anvil")["ppd1 (standard)"] == "4"
        assert battle["Anvil"].stores.charges["ppd1"].ready == is_ready


def test_batteries_neither_arm_nor_overload_a_ppd():
    weak = design("ppd", boxes={"left-warp": 1, "right-warp": 0, "impulse": 0, "apr": 0})
    bare = {"fire_control_off": True, "shields": pb.SHIELD_LEVEL_OFF}
    with illegal("power-types", "Batteries cannot"):
        face_off(weak).allocate(Anvil=armed("ppd1") | bare)
    with illegal("ppd", "cannot fire as overload"):
        loaded().fire("Anvil", "ppd1", "Brand", load=OVERLOAD)


def test_pulses_roll_on_each_impulse_until_one_hits_and_the_rest_need_no_roll():
    battle = loaded()
    fire(battle, 10, 9)
    assert pulses(battle) == [(10, 0)]
    battle.run_to(1, 8)
    assert pulses(battle) == [(10, 0), (9, 6), (0, 6), (0, 6)]
    assert battle.marked("Brand") == [12, 3, 0, 0, 0, 3]
    assert any("ppd1 (ppd, pulse 4 of 4, locked on) for 6" in line for line in battle.lines())


def test_the_options_give_the_mean_damage_of_all_the_pulses():
    shots = loaded().offered("Blue", pb.QUESTION_FIRE).shots
    [option] = [each for each in shots if each.shot.weapons == ["ppd1"]]
    missed = sum((6 / 36) ** pulse for pulse in (1, 2, 3, 4))
    assert option.targets[0].expected_damage == pytest.approx(6 * (4 - missed))


@pytest.mark.parametrize(
    ("at", "marked"),
    [
        ("2005", [3, 1, 0, 0, 0, 1]),
        ("1411", [3, 0, 0, 0, 0, 2]),
        ("2414", [3, 3, 0, 0, 0, 0]),
    ],
)
def test_a_pulse_splashes_the_neighbouring_shields_or_is_shared_on_a_line(at, marked):
    battle = loaded(at=at)
    fire(battle, 2)
    assert battle.marked("Brand") == marked


def test_from_range_26_a_pulse_splashes_only_the_stronger_neighbour():
    battle = Skirmish().place("Blue", "Anvil", design("ppd"), "2029")
    battle.place("Red", "Brand", target(), "2002", "D").start().allocate(Anvil=armed("ppd1"))
    fire(battle, 2)
    assert battle.marked("Brand") == [1, 0, 0, 0, 0, 1]


def test_a_drone_takes_only_the_facing_figure():
    battle = loaded(brand=target(rack("IV")))
    battle.launch("Brand", "rack1", "Anvil")
    fire(battle, 2, at="drone-1")
    assert battle["drone-1"].looks.damage == 4
    battle.run_to(1, 5)
    assert cut_short(battle) == [(2, "ppd1 stops, for its target is gone")]


@pytest.mark.parametrize(("overload", "cost", "number"), [("2", "4", 5), ("", "6", 6)])
def test_each_two_points_of_overload_are_a_pulse_more(overload, cost, number):
    battle = loaded(how={"load": OVERLOAD, "overload": overload})
    assert battle.spent("Anvil")["ppd1 (overload)"] == cost
    fire(battle, 2)
    battle.run_to(1, 10)
    assert len(pulses(battle)) == number


def test_an_overloaded_ppd_reaches_eight_and_cannot_be_held():
    with illegal("ppd", "2 for a fifth pulse"):
        loaded(how={"load": OVERLOAD, "overload": "3"})
    battle = loaded(9, how={"load": OVERLOAD})
    with illegal("ppd", "ranges 4 to 8"):
        fire(battle)
    battle.run_to(2)
    assert "ppd1" not in battle["Anvil"].stores.charges


def test_a_ppd_cannot_fire_inside_range_four_and_stops_when_its_target_gets_there():
    with illegal("ppd", "ranges 4 to 40"):
        fire(loaded(3))
    battle = loaded(4, form={"speed": 16})
    fire(battle, 2)
    battle.run_to(1, 5)
    assert cut_short(battle) == [(3, "ppd1 stops, for its target is at range 3")]


@pytest.mark.parametrize(
    ("unit", "change", "cause"),
    [
        ("Anvil", {"facing": "D"}, "its target has left the arc"),
        ("Anvil", {"boxes": {"ppd1": 1}}, "it is destroyed"),
        ("Anvil", {"captor": "Red"}, "the ship can use no weapons"),
        ("Brand", {"captor": "Blue"}, "its target is gone"),
    ],
)
def test_pulses_stop_when_the_weapon_or_its_shot_is_lost(unit, change, cause):
    battle = Skirmish().place("Blue", "Anvil", design("ppd FA", "phaser-1"), "2020")
    battle.place("Blue", "Bellows", design(), "4001").place("Red", "Brand", target(), "2012")
    battle.place("Red", "Cinder", design(), "0101").start().allocate(Anvil=armed("ppd1"))
    fire(battle, 2)
    battle.override(unit, **change)
    battle.run_to(1, 5)
    assert cut_short(battle) == [(3, f"ppd1 stops, for {cause}")]


def test_a_worse_shift_breaks_the_lock():
    battle = loaded(form=prepared(pb.MISSION_WEASEL))
    fire(battle, 9, 8, 7)
    battle.launch_craft("Brand", speed=0)
    battle.run_to(1, 5)
    assert pulses(battle) == [(9, 6), (8, 0), (7, 6), (0, 6)]


def test_a_cloak_weakens_each_pulse_from_its_splash_inward():
    battle = loaded(4, target(cloak=2), {"cloak": True})
    battle.switch("Brand", pb.SYSTEM_CLOAK, on=True)
    battle.run_to(1, 7)
    battle.fire("Anvil", "ppd1", "Brand", [1, 1, 3])
    assert battle.marked("Brand") == [3, 0, 0, 0, 0, 0]


def test_pulses_run_on_into_the_next_turn_while_everybody_passes():
    battle = loaded()
    battle.run_to(1, 31)
    fire(battle, 2)
    battle.allocate()
    for seat in ("Blue", "Red"):
        battle.send(seat, pass_until=pb.Pass())
    assert (battle.now.turn, len(pulses(battle))) == (3, 4)


def test_pulses_land_before_other_fire_as_volleys_of_their_own():
    battle = loaded()
    battle.fire("Anvil", "ph1 ppd1", "Brand", [1, 1, 1])
    on_the_bow = [each.damage for each in battle.events("shield_struck") if each.shield == 1]
    assert on_the_bow == [4, 4]


def test_with_the_cadet_form_and_16_impulses_a_ppd_has_a_pulse_an_impulse_and_no_overload():
    rulings = {"impulses": "16", "energy-form": "cadet"}
    with illegal("cadet-form", "armed as standard"):
        loaded(how={"load": OVERLOAD}, **rulings)
    battle = loaded(**rulings)
    fire(battle, 2)
    battle.run_to(1, 4)
    assert len(pulses(battle)) == 3


def test_a_drone_hit_destroys_a_ppd_and_ten_points_repair_it():
    battle = face_off(design("ppd", "phaser-1"))
    battle.internals("Anvil", 3)
    [options] = battle.offered("Blue", pb.QUESTION_ENERGY).energy
    assert options.repairs == [pb.RepairJob(box="ppd1", points=10)]
