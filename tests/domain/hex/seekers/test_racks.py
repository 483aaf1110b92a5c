import pytest

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.domain.hex.narration.stores import weapons_told
from starledger.domain.hex.seekers.in_flight import plasma_warhead
from starledger.domain.hex.ships.shipyard import checked_design
from tests.support.battle import armed, design, face_off, gunboat, rack
from tests.support.charts import columns
from tests.support.plans import by_post
from tests.support.refereed import illegal

WARHEADS = columns("""
    Flown    0-5  6-10  11-12  13-14  15  16
    Warhead  10   8     5      2      1   0
    """)
SLOW_DRONES = design(rack("I"), rack("I"), rack("I"))


def holding(battle, weapon):
    return weapons_told(battle["Anvil"])[weapon]


def under_attack(weapon, distance=3, **rulings):
    """Brand has launched drone-1 and drone-2 at 1.1. Type Is stay in its hex until 1.4."""
    battle = face_off(design(weapon, "phaser-3"), SLOW_DRONES, distance, **rulings)
    battle.allocate()
    launches = [pb.SeekerLaunch(ship="Brand", weapon=x, target="Anvil") for x in ("rack1", "rack2")]
    battle.act("Brand", launches=launches)
    return battle


@pytest.mark.parametrize(
    ("mount", "drones", "rounds"),
    [
        (pb.Mount(kind="rack-e"), ["VI-M"] * 8, 0),
        (pb.Mount(kind="rack-f"), ["I-M"] * 4, 0),
        (pb.Mount(kind="rack-g"), ["I-M"] * 2, 4),
        (pb.Mount(kind="rack-g", rounds=8), [], 8),
        (pb.Mount(kind="rack-g", drones=["IV", "I"], rounds=2), ["IV", "I"], 2),
        (pb.Mount(kind="plasma-d", arc="LS"), [], 4),
    ],
)
def test_what_a_rack_is_loaded_with(mount, drones, rounds):
    sheet = checked_design(design(mount))
    assert (sheet.weapons[0].drones, sheet.weapons[0].rounds) == (drones, rounds)
    assert checked_design(sheet) == sheet


@pytest.mark.parametrize(
    ("mount", "cause"),
    [
        (pb.Mount(kind="rack-e", drones=["I"]), "takes only VI-M, VI or VI-F"),
        (pb.Mount(kind="rack-f", rounds=2), "rounds cannot be given"),
        (pb.Mount(kind="rack-g", drones=["I"] * 3, rounds=3), "more than its 4 spaces"),
        (pb.Mount(kind="rack-g", rounds=-1), "number of its rounds"),
        (pb.Mount(kind="plasma-d", arc="LS", rounds=5), "number of its rounds"),
        (pb.Mount(kind="plasma-d", arc="LS", drones=["I"]), "drones cannot be given"),
        (pb.Mount(kind="plasma-d"), "at most 180 degrees"),
    ],
)
def test_a_load_that_a_rack_cannot_take_is_refused(mount, cause):
    with pytest.raises(Refusal, match=cause):
        checked_design(design(mount))


def test_a_fighter_has_no_rack_with_a_defensive_mode():
    squadron = {"count": 1, "weapons": [pb.Mount(kind="rack-g")]}
    with pytest.raises(Refusal, match="A fighter carries"):
        checked_design(design(fighters=[squadron]))


def test_a_type_e_rack_launches_four_times_a_turn():
    battle = face_off(design("rack-e"), distance=19, impulses=16)
    battle.allocate()
    for impulse in (1, 5, 9, 13):
        battle.run_to(1, impulse)
        battle.launch("Anvil", "rack1", "Brand")
        with illegal("racks", "can launch again"):
            battle.launch("Anvil", "rack1", "Brand")
    assert len(battle.events("seeker_launched")) == 4


def test_a_type_f_rack_is_never_reloaded():
    battle = face_off(design("rack-f"), impulses=16)
    battle.allocate()
    battle.launch("Anvil", "rack1", "Brand")
    battle.run_to(3)
    assert holding(battle, "rack1") == "I-M I-M I-M, no reloads"


def test_a_type_g_rack_fires_an_anti_drone_on_each_impulse_and_then_no_drone():
    battle = under_attack("rack-g")
    battle.fire("Anvil", "rack1", "drone-1", dice=[4])
    with illegal("rack-g", "has fired anti-drones in this turn"):
        battle.launch("Anvil", "rack1", "Brand")
    assert not battle.asked("Blue").hex.launches
    with illegal("recycle", "only once"):
        battle.fire("Anvil", "rack1 rack1", "drone-2")
    battle.fire("Anvil", "rack1", "drone-2", dice=[5])
    assert (battle.now, "drone-1" in battle, "drone-2" in battle) == ((1, 3), False, True)
    assert holding(battle, "rack1") == (
        "I-M I-M and 2 anti-drones, reloads I-M I-M and 4 anti-drones; in defensive mode"
    )


def test_a_type_g_rack_that_launches_a_drone_fires_no_anti_drone_in_that_turn():
    battle = under_attack("rack-g")
    battle.launch("Anvil", "rack1", "Brand")
    with illegal("recycle", "can fire again at 2.1"):
        battle.fire("Anvil", "rack1", "drone-1")


def test_a_type_g_rack_is_reloaded_in_the_mix_on_its_sheet():
    battle = under_attack("rack-g", impulses=16)
    battle.fire("Anvil", "rack1", "drone-1", dice=[1])
    battle.fire("Anvil", "rack1", "drone-2", dice=[1])
    battle.run_to(3)
    assert (
        holding(battle, "rack1") == "I-M I-M and 4 anti-drones, reloads I-M I-M and 2 anti-drones"
    )


def test_a_rack_that_changes_to_offence_waits_eight_impulses_after_its_last_shot():
    battle = face_off(design("rack-g"), design(rack("I")), 3)
    battle.allocate()
    battle.run_to(1, 30)
    battle.launch("Brand", "rack1", "Anvil")
    battle.fire("Anvil", "rack1", "drone-1", dice=[1])
    battle.allocate()
    with illegal("rack-g", "can only defend until 2.6"):
        battle.launch("Anvil", "rack1", "Brand")


def test_the_plasma_d_chart():
    looks = pb.Seeker(kind="plasma-d")
    assert {flown: [str(plasma_warhead(looks, flown))] for flown in WARHEADS} == WARHEADS


def test_a_plasma_d_rack_launches_once_a_turn_at_a_ship_in_its_arc():
    battle = face_off(design("plasma-d FH", "plasma-d RH"), distance=6)
    battle.allocate()
    with illegal("launch", "outside the RH arc"):
        battle.launch("Anvil", "plasma2", "Brand")
    with illegal("pseudo", "Only a plasma launcher"):
        battle.launch("Anvil", "plasma1", "Brand", pseudo=True)
    battle.launch("Anvil", "plasma1", "Brand")
    battle.run_to(1, 12)
    with illegal("plasma-d", "done for this turn"):
        battle.launch("Anvil", "plasma1", "Brand")
    assert battle.marked("Brand")[0] == 8


def test_a_plasma_d_racks_mode_does_not_show_the_enemy_its_target():
    twins = {x: under_attack("plasma-d FH", distance=6) for x in ("drone-1", "Brand")}
    for target, battle in twins.items():
        battle.launch("Anvil", "plasma1", target)
    battle = twins["Brand"]
    assert battle.seen_by("Red") == twins["drone-1"].seen_by("Red")
    assert "defensive" not in holding(battle, "plasma1")
    with illegal("plasma-d", "done for this turn"):
        battle.launch("Anvil", "plasma1", "drone-1")
    with illegal("plasma-d", "done for this turn"):
        battle.fire("Anvil", "plasma1", "Brand")


def test_in_defensive_mode_a_plasma_d_rack_launches_on_each_impulse_at_small_targets():
    battle = under_attack("plasma-d FH", distance=6)
    battle.launch("Anvil", "plasma1", "drone-1")
    with illegal("plasma-d", "is in defensive mode"):
        battle.launch("Anvil", "plasma1", "Brand")
    assert battle.asked("Blue").hex.launches[0].targets == ["drone-1", "drone-2"]
    battle.launch("Anvil", "plasma1", "drone-2")
    battle.run_to(1, 10)
    assert not battle.battle_view.seekers
    assert battle.marked("Anvil") == [0] * 6


@pytest.mark.parametrize(("distance", "launches"), [(6, 1), (7, 0)])
def test_defensive_mode_takes_a_pf_within_six_hexes(distance, launches):
    battle = face_off(design("plasma-d FH"), gunboat(), distance)
    battle.allocate()
    battle.launch("Anvil", "plasma1", "Brand")
    assert len(battle.offered("Blue").launches) == launches


def test_a_spent_plasma_d_only_damages_a_drone():
    battle = under_attack("plasma-d FH", distance=17)
    battle.launch("Anvil", "plasma1", "drone-1")
    battle.run_to(1, 17)
    assert battle["drone-1"].looks.damage == 2


def test_a_plasma_d_rack_fires_one_bolt_in_a_turn():
    battle = face_off(design("plasma-d FH", "phaser-3"), gunboat(), 3)
    battle.allocate()
    battle.fire("Anvil", "plasma1", "Brand", dice=[4])
    with illegal("plasma-d", "has fired its one bolt"):
        battle.fire("Anvil", "plasma1", "Brand")
    battle.launch("Anvil", "plasma1", "Brand")
    assert (battle.marked("Brand")[0], battle["Anvil"].stores.magazines["plasma1"].rounds) == (5, 2)


def test_a_reloaded_plasma_d_is_activated_for_half_a_point():
    battle = face_off(
        design(pb.Mount(kind="plasma-d", arc="FH", rounds=1)), impulses=16, fractions="exact"
    )
    with illegal("plasma-d", "no torpedo to activate"):
        battle.allocate(Anvil=armed("plasma1"))
    battle.allocate()
    battle.launch("Anvil", "plasma1", "Brand")
    battle.allocate()
    battle.allocate()
    with illegal("plasma-d", "no active torpedo"):
        battle.launch("Anvil", "plasma1", "Brand")
    battle.allocate(Anvil=armed("plasma1"))
    assert battle.spent("Anvil")["plasma1 (standard)"] == "0.5"
    assert holding(battle, "plasma1") == "1 torpedo, no reloads"


@pytest.mark.parametrize(("roll", "lost"), [(11, "plasma1"), (3, "rack1")])
def test_a_rack_loses_its_load_with_its_box(roll, lost):
    battle = face_off(design("plasma-d FH", "rack-g"))
    battle.internals("Anvil", roll)
    assert battle.lost == [lost]
    assert holding(battle, lost).startswith("empty, reloads")


def planned(weapon, plan, distance):
    battle = by_post(design(weapon), SLOW_DRONES, at=f"20{20 - distance}")
    battle.allocate()
    battle.file("Blue", plan)
    battle.file("Red", "launch drones")
    battle.run_to(2)
    return battle


def test_the_usual_defence_fires_a_type_g_racks_anti_drones():
    battle = planned("rack-g", "defend within 3", 5)
    assert {weapons for _, _, weapons in battle.volleys()} == {"rack1"}


def test_a_defence_sends_one_plasma_d_after_each_drone():
    battle = planned("plasma-d FH", "defend with plasma-d within 6", 8)
    aimed = [each.target for each in battle.events("seeker_aimed") if each.ship == "Anvil"]
    assert sorted(aimed) == ["drone-1", "drone-2", "drone-3"]
    assert battle.marked("Anvil") == [0] * 6


@pytest.mark.parametrize("plan", ["launch drones", "fire all"])
def test_a_plan_spends_no_plasma_d_unless_it_says_so(plan):
    battle = by_post(design("plasma-d FH", "rack-g", "phaser-1"), at="2017")
    battle.allocate()
    battle.file("Blue", plan)
    battle.run_to(2)
    assert battle["Anvil"].stores.magazines["plasma1"].rounds == 4
