import pytest

from starledger import v1 as pb
from starledger.domain.hex.seekers.in_flight import plasma_warhead
from tests.support.battle import armed, design, face_off, two_dice
from tests.support.charts import columns, damage_by_roll, hit_or_miss
from tests.support.refereed import illegal

KINDS = ("plasma-r", "plasma-s", "plasma-g", "plasma-f")
WARHEADS = columns("""
    .  0-5  6-10  11-12  13-14  15  16-18  19  20  21-23  24  25  26-28  29  30  31
    R  50   50    35     35     35  25     25  25  20     20  20  10     5   1   0
    S  30   30    22     22     22  15     15  15  10     5   1   0      0   0   0
    G  20   20    15     15     15  10     5   1   0      0   0   0      0   0   0
    F  20   15    10     5      1   0      0   0   0      0   0   0      0   0   0
    """)
BOLT = columns("""
    Range  0-5  6-10  11-20  21-30
    Hits   4    3     2      1
    """)


def cruiser(kind, distance=5, brand=None, **how):
    """Its torpedo is ready, and its phaser and rack keep it being asked."""
    battle = face_off(design(f"{kind} FP", "phaser-1", "rack-a"), brand, distance)
    battle.allocate(Anvil=armed("plasma1", **how))
    return battle


def payment(battle, **how):
    battle.allocate(Anvil=armed("plasma1", **how))
    return next((cost for item, cost in battle.spent("Anvil").items() if "plasma" in item), "0")


def emptied(kind):
    """Its turns are short, since only the forms matter."""
    battle = face_off(design(f"{kind} FP", "rack-a"), design(shields=[99] * 6), 19, impulses=16)
    battle.allocate(Anvil=armed("plasma1"))
    battle.launch("Anvil", "plasma1", "Brand")
    return battle


def test_the_plasma_chart():
    for flown, cells in WARHEADS.items():
        read = [plasma_warhead(pb.Seeker(kind=kind), flown) for kind in KINDS]
        assert read == [int(each) for each in cells], flown


def test_the_bolt_chart():
    for distance, (hits,) in BOLT.items():
        for kind, warhead in zip(KINDS, map(int, WARHEADS[distance]), strict=True):
            printed = hit_or_miss(hits, warhead // 2) if warhead else []
            assert damage_by_roll(kind, distance) == printed, (kind, distance)


@pytest.mark.parametrize(
    ("kind", "costs"),
    [("plasma-r", "2252"), ("plasma-s", "2242"), ("plasma-g", "2231"), ("plasma-f", "1130")],
)
def test_plasma_is_armed_over_three_turns_and_then_held_or_lost(kind, costs):
    battle = emptied(kind)
    assert [payment(battle), payment(battle)] == list(costs[:2])
    with illegal("plasma", "It needs 1 more turn"):
        battle.launch("Anvil", "plasma1", "Brand")
    assert payment(battle) == costs[2]
    assert battle["Anvil"].stores.charges["plasma1"].ready
    assert payment(battle) == costs[3]
    assert battle["Anvil"].stores.charges["plasma1"].ready == (kind != "plasma-r")


def test_a_missed_payment_starts_the_arming_again():
    battle = emptied("plasma-s")
    payment(battle)
    payment(battle)
    battle.allocate()
    assert [payment(battle) for _ in range(3)] == ["2", "2", "4"]


def test_a_smaller_third_payment_delays_the_torpedo():
    battle = cruiser("plasma-r", load=pb.LOAD_DELAYED)
    assert battle.spent("Anvil")["plasma1 (standard)"] == "2"
    with illegal("plasma", "It needs 1 more turn"):
        battle.launch("Anvil", "plasma1", "Brand")
    assert payment(battle) == "5"


def test_a_plasma_f_is_held_without_being_named():
    battle = face_off(design("plasma-f"))
    battle.allocate()
    battle.allocate()
    battle.launch("Anvil", "plasma1", "Brand")
    assert battle["plasma-1"].looks.warhead == 20


def test_plasma_flies_at_32_and_strikes_with_the_warhead_for_the_hexes_flown():
    battle = cruiser("plasma-f", distance=6)
    battle.launch("Anvil", "plasma1", "Brand")
    battle.run_to(1, 7)
    assert battle.where("plasma-1") == ("2015", "A")
    battle.run_to(1, 8)
    assert battle.marked("Brand")[0] == 15


def test_plasma_that_has_flown_too_far_fades_away():
    battle = cruiser("plasma-f", distance=16)
    battle.launch("Anvil", "plasma1", "Brand")
    battle.run_to(1, 18)
    assert battle.events("seeker_lost")[0].detail == "fades away"
    assert not battle.events("hit")


def test_plasma_is_launched_at_a_ship_in_its_launchers_arc():
    battle = cruiser("plasma-f")
    battle.override("Anvil", facing="C")
    with illegal("launch", "outside the FP arc of plasma1"):
        battle.launch("Anvil", "plasma1", "Brand")


def test_plasma_guides_itself():
    battle = cruiser("plasma-g")
    battle.launch("Anvil", "plasma1", "Brand")
    battle.override("Anvil", remove=pb.REMOVAL_DISENGAGED)
    battle.run_to(1, 7)
    assert battle.marked("Brand")[0] == 20


def test_each_two_points_of_phaser_damage_take_one_off_the_warhead():
    battle = cruiser("plasma-g", distance=3, brand=design("phaser-1", "phaser-3"))
    battle.launch("Anvil", "plasma1", "Brand")
    battle.fire("Brand", "ph1", "plasma-1", dice=[2])
    battle.fire("Brand", "ph2", "plasma-1", dice=[4])
    battle.run_to(1, 5)
    assert battle.marked("Brand")[0] == 20 - (5 + 3) // 2


def test_plasma_is_removed_when_its_warhead_is_shot_away():
    battle = cruiser("plasma-g", distance=3, brand=design("phaser-4", "phaser-4"))
    battle.launch("Anvil", "plasma1", "Brand")
    battle.fire("Brand", "ph1 ph2", "plasma-1", dice=[1, 1])
    assert "plasma-1" not in battle


def test_only_phasers_harm_plasma():
    battle = cruiser("plasma-g", brand=design("plasma-f", "rack-a"))
    battle.launch("Anvil", "plasma1", "Brand")
    with illegal("firing-at-seekers", "Only phasers harm plasma"):
        battle.fire("Brand", "plasma1", "plasma-1")
    with illegal("launch", "drones at ships or drones"):
        battle.launch("Brand", "rack1", "plasma-1")


@pytest.mark.parametrize(
    ("kind", "cost"), [("plasma-r", "10"), ("plasma-s", "8"), ("plasma-g", "6")]
)
def test_an_enveloping_torpedo_costs_double_on_its_last_turn_and_cannot_be_held(kind, cost):
    battle = emptied(kind)
    payment(battle)
    payment(battle)
    assert payment(battle, load=pb.LOAD_ENVELOPING) == cost
    battle.wait_for(pb.QUESTION_ENERGY)
    assert not battle["Anvil"].stores.charges


def test_a_held_torpedo_cannot_be_made_enveloping():
    with illegal("arming", "can be armed as standard."):
        cruiser("plasma-s", load=pb.LOAD_ENVELOPING)


@pytest.mark.parametrize(
    ("general", "ties", "marked"),
    [(0, [], [17, 17, 17, 16, 16, 17]), (6, [4], [16, 16, 16, 17, 16, 16])],
)
def test_an_enveloping_torpedo_spreads_a_double_warhead_over_all_shields(general, ties, marked):
    battle = face_off(design("plasma-r"), distance=5)
    battle.prefer("Red", shield_ties=ties)
    enveloping = armed("plasma1", load=pb.LOAD_ENVELOPING)
    battle.allocate(Anvil=enveloping, Brand={"general_reinforcement": general})
    battle.launch("Anvil", "plasma1", "Brand")
    battle.run_to(1, 7)
    assert battle.marked("Brand") == marked


def test_enveloping_plasma_is_one_volley_and_strikes_before_other_seeking_weapons():
    brand = design("rack-a", shields=[40, 16, 16, 40, 40, 40], boxes={"battery": 0})
    battle = face_off(design("plasma-f", "plasma-r"), brand, distance=2)
    battle.prefer("Red", shield_ties=[2, 3])
    battle.allocate(Anvil=armed("plasma2", load=pb.LOAD_ENVELOPING))
    battle.launch("Anvil", "plasma1", "Brand", go=False)
    battle.launch("Anvil", "plasma2", "Brand")
    battle.set_dice(*two_dice(2, 2))
    battle.run_to(1, 4)
    assert [(hit.shields, hit.internals) for hit in battle.events("hit")] == [(98, 2), (20, 0)]
    assert battle.lost == ["bridge", "sensor"]


def test_a_bolt_is_direct_fire_for_half_the_warhead():
    battle = cruiser("plasma-g", distance=11)
    battle.fire("Anvil", "plasma1", "Brand", dice=[2])
    assert battle.marked("Brand")[0] == 7
    with illegal("plasma", "It needs 3 more turns"):
        battle.launch("Anvil", "plasma1", "Brand")


def test_a_bolt_reaches_as_far_as_its_torpedo():
    with illegal("bolt", "fires at ranges 0 to 15"):
        cruiser("plasma-f", distance=16).fire("Anvil", "plasma1", "Brand")


def test_each_launcher_has_one_decoy_that_strikes_for_nothing():
    battle = cruiser("plasma-g", distance=3)
    battle.launch("Anvil", "plasma1", "Brand", pseudo=True)
    with illegal("pseudo", "has used its one decoy"):
        battle.launch("Anvil", "plasma1", "Brand", pseudo=True)
    battle.launch("Anvil", "plasma1", "Brand")
    battle.run_to(1, 6)
    assert [each.damage for each in battle.events("seeker_struck")] == [0, 20]
    assert battle.marked("Brand")[0] == 20


def test_a_decoy_looks_real_until_it_strikes():
    boards = []
    for pseudo in (False, True):
        battle = cruiser("plasma-s", distance=14, brand=design("phaser-1"))
        battle.launch("Anvil", "plasma1", "Brand", pseudo=pseudo)
        battle.fire("Brand", "ph1", "plasma-1", dice=[1])
        battle.run_to(1, 14)
        assert battle["plasma-1"].looks.warhead == 22 - 1
        boards.append(battle.local.view(battle.grants["Red"]).board)
    assert boards[0] == boards[1]


def test_a_destroyed_launcher_can_launch_its_torpedo_for_eight_impulses():
    battle = face_off(design("plasma-f", "plasma-f", "rack-a"))
    battle.allocate()
    battle.run_to(1, 28)
    battle.override("Anvil", boxes={"plasma1": 1, "plasma2": 1})
    battle.run_to(2, 4)
    battle.launch("Anvil", "plasma1", "Brand")
    assert battle["plasma-1"].looks.warhead == 20
    with illegal("lost-boxes", "plasma2 is destroyed"):
        battle.launch("Anvil", "plasma2", "Brand")


def test_a_rack_has_no_decoy_and_a_launcher_no_drones():
    battle = cruiser("plasma-g")
    with illegal("pseudo", "Only a plasma launcher has a decoy."):
        battle.launch("Anvil", "rack1", "Brand", pseudo=True)
    with illegal("launch", "launches plasma, not drones"):
        battle.launch("Anvil", "plasma1", "Brand", drone="I")
