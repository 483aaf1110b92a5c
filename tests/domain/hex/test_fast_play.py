import pytest

from starledger import v1 as pb
from starledger.domain.hex.house_rules import FAST_PLAY
from starledger.domain.hex.seekers.homing import small_unit_courses
from starledger.domain.hex.space.map import DIRECTIONS, HEXES, LETTERS
from tests.support.battle import armed, design, face_off, under_way
from tests.support.charts import rows
from tests.support.refereed import illegal

SHORT_TURN, EASY_TURNS, CADET_FORM = {"impulses": 16}, {"turns": "easy"}, {"energy-form": "cadet"}

# The speed from which a cadet-scale ship, and a full-size one, may turn only after it moves.
NAVIES = rows("""
    Federation  7  9
    Gorn        7  9
    Romulan     7  9
    Kzinti      8  10
    Klingon     9  11
    Tholian     9  11
    Orion       9  13
    """)
CATEGORIES = rows("""
    AA  9  17
    A   9  13
    B   9  11
    C   8  10
    D   7  9
    E   7  7
    F   7  6
    """)


def cadet(*weapons, **changes):
    return design(*weapons, cadet=True, boxes={"left-warp": 8, "right-warp": 8}, **changes)


def check_threshold(ship, threshold, rulings=FAST_PLAY):
    battle = under_way(ship, rulings, speed=threshold - 1)
    battle.move("Anvil", pb.STEER_RIGHT)
    assert battle.where("Anvil") == ("2120", "B")
    battle = under_way(ship, rulings, speed=threshold)
    with illegal("easy-turns", "Anvil may turn only after it moves. It can go straight, move and"):
        battle.move("Anvil", pb.STEER_RIGHT)
    battle.move("Anvil", pb.STEER_THEN_RIGHT)
    assert battle.where("Anvil") == ("2019", "B")


def test_the_texts_cruiser_pays_for_speed_19_and_moves_9():
    battle = under_way(design(navy="Federation"), FAST_PLAY, speed=19)
    assert battle.spent("Anvil")["movement"] == "19"
    battle.run_to(2)
    assert battle.where("Anvil") == ("2011", "A")


def test_the_texts_raider_pays_14_for_speed_21_and_moves_10():
    battle = under_way(design(navy="Orion", move_cost="2/3"), FAST_PLAY, speed=21)
    assert battle.spent("Anvil")["movement"] == "14"
    battle.run_to(2)
    assert battle.where("Anvil") == ("2010", "A")


def test_a_turn_has_sixteen_impulses():
    battle = under_way(rulings=SHORT_TURN)
    battle.run_to(1, 16)
    assert battle.now == (1, 16)
    battle.run_to(1, 17)
    assert battle.now == (2, 1)


def test_a_cadet_scale_ship_moves_its_whole_speed_up_to_sixteen():
    with illegal("speed", "from 0 to 16"):
        under_way(cadet(), FAST_PLAY, speed=17)
    battle = under_way(cadet(), FAST_PLAY, speed=16)
    battle.run_to(2)
    assert battle.where("Anvil") == ("2004", "A")


@pytest.mark.parametrize(
    ("ship", "weapon", "name", "hexes"),
    [
        (design("rack-a"), "rack1", "drone-1", 5),
        (cadet("rack-a"), "rack1", "drone-1", 8),
        (design("plasma-f"), "plasma1", "plasma-1", 8),
    ],
)
def test_seeking_weapons_are_halved_too(ship, weapon, name, hexes):
    battle = face_off(ship, distance=19, **SHORT_TURN)
    battle.allocate()
    battle.launch("Anvil", weapon, "Brand")
    battle.run_to(1, 10)
    assert battle[name].range_to(battle["Anvil"]) == hexes


def test_the_delay_between_shots_is_halved():
    battle = face_off(design("phaser-1", "phaser-1"), **SHORT_TURN)
    battle.allocate()
    battle.run_to(1, 16)
    battle.fire("Anvil", "ph1", "Brand")
    with illegal("recycle", "can fire again at 2.4"):
        battle.fire("Anvil", "ph1", "Brand")


def test_the_impulses_for_speed_changes_are_halved():
    with illegal("speed-changes", "impulses 2 to 14, in order and at least 4 apart"):
        under_way(rulings=SHORT_TURN, speed=8, speed_changes=[{"impulse": 15, "speed": 16}])
    battle = under_way(rulings=SHORT_TURN, speed=8, speed_changes=[{"impulse": 9, "speed": 16}])
    battle.run_to(2)
    assert (battle.spent("Anvil")["movement"], battle.where("Anvil")) == ("12", ("2014", "A"))


def test_the_times_of_an_emergency_deceleration_are_halved():
    battle = under_way(rulings=SHORT_TURN, speed=16)
    battle.run_to(1, 11)
    battle.decelerate("Anvil")
    with illegal("emergency-deceleration", "cannot move until 2.5"):
        battle.allocate(Anvil={"speed": 4})
    assert battle.where("Anvil") == ("2014", "A")


def test_with_easy_turns_a_slow_ship_turns_before_or_after_every_move():
    battle = under_way(rulings=EASY_TURNS, speed=8)
    track = []
    for steer in (pb.STEER_RIGHT, pb.STEER_RIGHT, pb.STEER_THEN_LEFT, pb.STEER_LEFT):
        battle.move("Anvil", steer)
        track.append(battle.where("Anvil"))
    assert track == [("2120", "B"), ("2220", "C"), ("2321", "B"), ("2320", "A")]


def test_with_easy_turns_a_ship_may_sideslip_on_every_move_instead_of_turning():
    battle = under_way(rulings=EASY_TURNS, speed=20)
    battle.move("Anvil", pb.STEER_SLIP_RIGHT)
    battle.move("Anvil", pb.STEER_SLIP_RIGHT)
    assert battle.where("Anvil") == ("2219", "A")
    battle.move("Anvil", pb.STEER_THEN_LEFT)
    assert battle.where("Anvil") == ("2218", "F")


@pytest.mark.parametrize("row", NAVIES, ids=lambda row: row[0])
def test_each_navy_of_the_text_has_its_threshold(row):
    navy, small, full_size = row
    check_threshold(cadet(navy=navy, turn_mode="F"), int(small))
    check_threshold(design(navy=navy, turn_mode="AA"), int(full_size))


@pytest.mark.parametrize("row", CATEGORIES, ids=lambda row: row[0])
def test_any_other_ship_has_the_threshold_of_its_turn_category(row):
    category, small, full_size = row
    check_threshold(cadet(turn_mode=category), int(small))
    check_threshold(design(turn_mode=category), int(full_size))


def test_a_ruling_compares_the_threshold_with_the_halved_speed():
    check_threshold(design(), 18, FAST_PLAY | {"turn-speed": "after-halving"})


def test_without_easy_turns_a_cadet_ship_has_turn_mode_one_or_two():
    battle = under_way(cadet(), SHORT_TURN, speed=6)
    battle.move("Anvil", pb.STEER_RIGHT)
    battle.move("Anvil", pb.STEER_LEFT)
    battle.allocate(Anvil={"speed": 7})
    battle.move("Anvil", pb.STEER_RIGHT)
    with illegal("turn-mode", "turn mode is 2"):
        battle.move("Anvil", pb.STEER_RIGHT)


def test_a_small_unit_may_turn_before_and_after_one_move():
    courses = small_unit_courses(easy_turns=True, may_turn=True, may_slip=True)
    ends = (course.flown(HEXES["2020"], DIRECTIONS["A"]) for course in courses)
    assert {place.label + LETTERS[facing] for place, facing in ends} == {
        *("1920E", "1920F", "1920A", "2019F", "2019A", "2019B", "2120A", "2120B", "2120C")
    }


@pytest.mark.parametrize(("weapon", "name"), [("rack1", "drone-1"), ("plasma1", "plasma-1")])
@pytest.mark.parametrize(("turns", "facing"), [("easy", "C"), ("counted", "B")])
def test_drones_and_plasma_make_the_double_turn(weapon, name, turns, facing):
    battle = face_off(cadet("rack-a", "plasma-f"), impulses=16, turns=turns)
    battle.allocate()
    battle.launch("Anvil", weapon, "Brand")
    battle.run_to(1, 3)
    battle.override("Brand", hex="2722")
    battle.run_to(1, 4)
    assert battle.where(name) == ("2119", facing)


def test_on_the_cadet_form_a_cadet_ship_pays_nothing_for_shields_or_life_support():
    battle = under_way(cadet("disruptor"), FAST_PLAY, speed=8, **armed("disruptor1"))
    assert battle.spent("Anvil") == {
        "fire control": "1",
        "disruptor1 (standard)": "2",
        "movement": "8",
    }


def test_a_full_size_ship_pays_for_shields_and_life_support_in_the_notes():
    assert under_way(design(), CADET_FORM).spent("Anvil") == {
        "notes: life support": "1",
        "notes: shields": "2",
        "fire control": "1",
    }


@pytest.mark.parametrize(
    "line",
    [
        {"general_reinforcement": 2},
        {"specific_reinforcement": [1] * 6},
        {"shield_repairs": [1, 0, 0, 0, 0, 0]},
        {"repairs": [{"box": "lab", "points": 1}]},
        {"hets": 1},
        {"warp_tacs": 1},
        {"impulse_tac": True},
        {"reserve_warp": "1"},
        {"speed_changes": [{"impulse": 8, "speed": 4}]},
    ],
    ids=lambda line: next(iter(line)),
)
def test_the_cadet_form_lacks_the_other_lines(line):
    with illegal("cadet-form", "It has speed, direction, fire control, shields, phasers"):
        under_way(rulings=CADET_FORM, **line)


def test_the_cadet_form_has_no_overloads_or_enveloping_plasma():
    battle = face_off(design("disruptor", "plasma-r"), distance=5, **CADET_FORM)
    with illegal("cadet-form", "disruptor1 can be armed as standard."):
        battle.allocate(Anvil=armed("disruptor1", load=pb.LOAD_OVERLOAD))
    with illegal("cadet-form", "plasma1 can be armed as standard or delayed."):
        battle.allocate(Anvil=armed("plasma1", load=pb.LOAD_ENVELOPING))
    battle.allocate(Anvil=armed("disruptor1"))
    with illegal("cadet-form", "no overloads"):
        battle.fire("Anvil", "disruptor1", "Brand", load=pb.LOAD_OVERLOAD)


def test_the_cadet_form_has_no_high_energy_turns_or_emergency_deceleration():
    battle = face_off(design("rack-a"), **CADET_FORM)
    battle.allocate(Anvil={"speed": 8})
    with illegal("emergency-deceleration", "The Cadet form has no"):
        battle.decelerate("Anvil")
    with illegal("het", "The Cadet form has no"):
        battle.move("Anvil", het="D")


def test_on_the_cadet_form_batteries_are_drawn_only_at_the_start_of_a_turn():
    battle = under_way(design(boxes={"apr": 0, "impulse": 0}), CADET_FORM, speed=27)
    battle.override("Anvil", damage=21, shield=4)
    assert (battle["Anvil"].stores.battery, battle.events("hit")[0].internals) == ("3", 1)


def test_the_cadet_form_has_no_lock_on_rolls():
    battle = under_way(design(sensor=[0]), CADET_FORM)
    assert battle["Anvil"].readiness.lock_on


def test_a_stopped_ship_keeps_its_free_turn_on_the_cadet_form():
    battle = under_way(rulings=FAST_PLAY)
    battle.tac("Anvil", pb.STEER_LEFT)
    assert (battle.where("Anvil"), battle.now) == (("2020", "F"), (1, 16))


def test_with_easy_turns_an_uncontrolled_ship_turns_only_after_it_moves():
    battle = face_off(**EASY_TURNS)
    battle.override("Anvil", boxes={"bridge": 2, "emergency-bridge": 1, "auxiliary-control": 1})
    battle.allocate(Anvil={"speed": 4})
    with illegal("easy-turns", "While uncontrolled, Anvil may turn only after it moves."):
        battle.move("Anvil", pb.STEER_LEFT)
