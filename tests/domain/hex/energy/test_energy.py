import pytest

from starledger import v1 as pb
from tests.support.battle import armed, design, face_off, gunboat, under_way
from tests.support.charts import columns
from tests.support.refereed import illegal

SYSTEMS = columns("""
    Size class       1  2    3  4    5
    Life support     3  1.5  1  0.5  0
    Minimum shields  2  1    1  0.5  0.5
    Full shields     7  4    2  1    1
    """)


@pytest.mark.parametrize("size", SYSTEMS)
def test_life_support_and_shields_cost_by_size_class(size):
    battle = face_off(design(size_class=size), design(size_class=size), fractions="exact")
    battle.allocate(Brand={"shields": pb.SHIELD_LEVEL_MINIMUM})
    full, minimum = battle.spent("Anvil"), battle.spent("Brand")
    assert [full.get("life support", "0"), minimum["shields"], full["shields"]] == SYSTEMS[size]


def test_each_engine_and_reactor_box_gives_one_point():
    battle = face_off(design(boxes={"awr": 3}))
    battle.override("Anvil", boxes={"left-warp": 2, "impulse": 1, "apr": 1})
    battle.allocate()
    assert battle.events("energy_allocated")[0].output == str(28 + 3 + 1 + 3)


def test_a_form_that_spends_too_much_is_told_how_much_to_cut():
    with illegal("energy", "spends 42, and has 36 with 4 in its batteries. Cut 2."):
        under_way(speed=30, general_reinforcement=8)


def test_overspending_is_not_blamed_on_warp_when_an_impulse_point_would_do():
    with illegal("energy", "Cut 5."):
        under_way(design(boxes={"left-warp": 5}), speed=21, general_reinforcement=10)


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ({"general_reinforcement": -2}, "from 0 to 1,000"),
        ({"specific_reinforcement": [1, 2]}, "all six shields, or of none"),
    ],
)
def test_a_line_that_makes_no_sense_is_refused(line, saying):
    with illegal("energy", saying):
        under_way(**line)


def test_fractions_are_pooled_exactly():
    frigate = design(size_class=4, move_cost="1/3")
    battle = under_way(frigate, {"fractions": "exact"}, speed=10, shields=pb.SHIELD_LEVEL_MINIMUM)
    assert battle.spent("Anvil")["movement"] == "10/3"
    assert battle.events("energy_allocated")[0].used == "16/3"


def test_boxes_lost_in_mid_turn_give_power_until_it_ends():
    battle = under_way(speed=16)
    battle.override("Anvil", boxes={"left-warp": 15, "right-warp": 5})
    battle.run_to(2)
    assert battle.where("Anvil") == ("2004", "A")
    assert battle.asked("Blue").hex.energy[0].top_speed == 11


def test_life_support_is_free_for_a_crippled_ship():
    battle = face_off()
    battle.override("Anvil", boxes={"excess": 1})
    battle.allocate()
    assert battle.spent("Anvil") == {"shields": "2", "fire control": "1"}


def test_fire_control_costs_one_point_and_is_free_for_a_pf():
    battle = face_off(gunboat())
    battle.allocate()
    assert battle.spent("Brand")["fire control"] == "1"
    assert battle.spent("Anvil") == {"shields": "1"}
    assert battle["Anvil"].readiness.lock_on


@pytest.mark.parametrize(
    ("level", "boxes"), [(pb.SHIELD_LEVEL_MINIMUM, 5), (pb.SHIELD_LEVEL_OFF, 0)]
)
def test_minimum_shields_stop_five_and_unpaid_shields_nothing(level, boxes):
    battle = under_way(design(boxes={"battery": 0}), shields=level)
    battle.override("Anvil", damage=8, shield=1)
    struck = battle.events("shield_struck")[-1]
    assert (struck.boxes, struck.through) == (boxes, 8 - boxes)


def test_there_are_three_levels_of_shields():
    with illegal("shields", "full, at minimum or off"):
        under_way(shields=7)


def test_reactors_and_batteries_cannot_move_a_ship():
    ship = design(boxes={"left-warp": 5, "right-warp": 5, "apr": 20})
    battle = face_off(ship)
    with illegal("power-types", "warp engines, which give 10. Each hex costs 1"):
        battle.allocate(Anvil={"speed": 12})
    battle.allocate(Anvil={"speed": 11})
    assert battle["Anvil"].helm.speed == 11


def test_photons_are_armed_by_warp_or_awr():
    battle = face_off(design("photon"), design("photon", boxes={"apr": 0, "awr": 2}))
    battle.allocate()
    for ship in ("Anvil", "Brand"):
        battle.override(ship, boxes={"left-warp": 15, "right-warp": 10})
    form = {"speed": 6, **armed("photon1")}
    with illegal("power-types", "APR, impulse and batteries cannot pay"):
        battle.allocate(Anvil=form)
    battle.allocate(Brand=form)
    assert battle.spent("Brand")["photon1 (standard)"] == "2"


@pytest.mark.parametrize(
    ("arming", "saying"),
    [
        (armed("ph1"), "ph1 takes no arming. Phasers have their own line"),
        (armed("disruptor1", "disruptor1"), "disruptor1 is armed twice"),
        (armed("disruptor1", load=pb.LOAD_PROXIMITY), "can be armed as standard or overload"),
        (
            armed("disruptor1", load=pb.LOAD_OVERLOAD, overload="1"),
            "Only a photon's or a PPD's overload",
        ),
    ],
)
def test_a_weapon_is_armed_only_in_its_own_ways(arming, saying):
    with illegal("arming", saying):
        under_way(design("phaser-1", "disruptor"), **arming)


def test_minimum_shields_power_five_of_the_remaining_boxes_each_turn():
    battle = face_off(design(boxes={"battery": 0}))
    for _ in range(2):
        battle.allocate(Anvil={"shields": pb.SHIELD_LEVEL_MINIMUM})
        battle.override("Anvil", damage=6, shield=1)
    assert battle.marked("Anvil")[0] == 10
