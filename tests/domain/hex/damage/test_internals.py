import pytest

from starledger import v1 as pb
from starledger.domain.hex.damage import charts
from tests.support.battle import BOXES, Skirmish, design, face_off, gunboat, two_dice
from tests.support.charts import rows

# Every row ends in excess damage. The standard chart is in two halves, to fit the page.
COLUMNS_A_TO_F = """
    2   Bridge*   Flag*         Sensor*   DamCon*  A Hull*   L Warp
    3   Drone*    Phaser*       Impulse   L Warp   R Warp    A Hull
    4   Phaser*   Trans*        R Warp    Impulse  F Hull    A Hull
    5   R Warp*   A Hull        Cargo     Battery  Shuttle   Torp*
    6   F Hull    Impulse       Lab       L Warp   Sensor*   Tractor
    7   Cargo     F Hull        Battery   C Warp   Shuttle   APR
    8   A Hull    APR           Shuttle   R Warp   Scanner*  Tractor
    9   L Warp*   F Hull        Cargo     Battery  Lab       Drone*
    10  Phaser*   Tractor*      L Warp    Impulse  A Hull    F Hull
    11  Torp*     Phaser*       Impulse   R Warp   L Warp    F Hull
    12  Aux Con*  Emer Bridge*  Scanner*  Probe*   F Hull*   R Warp
    """
COLUMNS_G_TO_L = """
    2   Trans    Tractor  Shuttle   Lab      F Hull   R Warp
    3   Shuttle  DamCon*  C Warp    Lab      Battery  Phaser
    4   L Warp   APR      Lab       Trans    Probe    C Warp
    5   L Warp   Impulse  R Warp    Tractor  Probe    Any Weapon
    6   Shuttle  R Warp   Phaser    Trans    Battery  Any Weapon
    7   Lab      Phaser   Any Warp  Probe    A Hull   Any Weapon
    8   Lab      L Warp   Phaser    Trans    Battery  Any Weapon
    9   R Warp   Impulse  L Warp    Tractor  Probe    Any Weapon
    10  R Warp   APR      Lab       Trans    Probe    C Warp
    11  Tractor  DamCon*  C Warp    Lab      Battery  Phaser
    12  Trans    Shuttle  Tractor   Lab      A Hull   L Warp
    """
CADET = """
    1  Hull    Engine  Other   Weapon
    2  Hull    Other   Weapon  Engine
    3  Engine  Hull    Other   Weapon
    4  Other   Engine  Weapon  Hull
    5  Weapon  Hull    Other   Engine
    6  Other   Weapon  Engine  Hull
    """
PF = """
    1  Hull  C Warp    L Warp    R Warp    Any
    2  Hull  L Warp    C Warp    Impulse   Any
    3  Hull  R Warp    C Warp    Impulse   Any
    4  Hull  Battery   APR       Bridge    Any
    5  Hull  Weapon A  Weapon B  Weapon C  Any
    6  Hull  Weapon B  Weapon A  Weapon C  Any
    """
LONG_NAMES = {
    "Aux": "Aux Con",
    "Emer": "Emer Bridge",
    "Warp": "Any Warp",
    **{group: f"Weapon {group}" for group in "ABC"},
    **{f"{side}Warp": f"{side} Warp" for side in "LCR"},
    **{f"{end}Hull": f"{end} Hull" for end in "FA"},
}
NOTHING = dict.fromkeys(BOXES, 0)


@pytest.mark.parametrize(
    ("chart", "texts"),
    [
        (charts.STANDARD, [COLUMNS_A_TO_F, COLUMNS_G_TO_L]),
        (charts.CADET, [CADET]),
        (charts.PF, [PF]),
    ],
    ids=["standard", "cadet", "pf"],
)
def test_the_damage_charts(chart, texts):
    printed = {}
    for roll, *cells in (row for text in texts for row in rows(text)):
        printed.setdefault(int(roll), []).extend(c.replace("Any Weapon", "Weapon") for c in cells)
    assert printed == {
        roll: [LONG_NAMES.get(system, system) + "*" * once for system, once in row]
        for roll, row in chart.rows.items()
    }


def after(ship, *totals, **defaults):
    """The boxes that one volley with these rolls destroys."""
    battle = face_off(ship)
    battle.prefer("Blue", **defaults)
    battle.internals("Anvil", *totals)
    return battle.lost


def test_each_internal_takes_the_first_box_that_is_left_in_its_row():
    ship = design("phaser-1", "photon", "rack-a", boxes={"cargo": 1})
    assert after(ship, *range(2, 13)) == [
        *("bridge", "rack1", "ph1", "right-warp", "forward-hull", "cargo", "aft-hull"),
        *("left-warp", "tractor", "photon1", "auxiliary-control"),
    ]


def test_a_row_is_read_to_its_end_and_then_excess_damage():
    one_each = dict.fromkeys([*BOXES, "cargo", "centre-warp"], 1)
    assert after(design("phaser-1", "photon", boxes=one_each), *[7] * 14) == [
        *("cargo", "forward-hull", "battery", "centre-warp", "shuttle", "apr", "lab", "ph1"),
        *("left-warp", "right-warp", "probe", "aft-hull", "photon1", "excess"),
    ]


def test_a_marked_cell_scores_once_in_a_volley():
    battle = face_off()
    battle.internals("Anvil", 2, 2, 2, 2, 2, 2)
    assert battle.lost == ["bridge", "sensor", "damage-control", "aft-hull", *["left-warp"] * 2]
    battle.internals("Anvil", 2)
    assert battle.lost == ["bridge"]


def test_it_is_the_cell_that_scores_once_and_not_the_system():
    assert after(design(*["phaser-1"] * 3), 4, 10, 4) == ["ph1", "ph2", "transporter"]


def test_centre_hull_takes_hits_for_either_end_and_the_ends_do_not():
    ship = design(boxes={"forward-hull": 1, "centre-hull": 2, "aft-hull": 1})
    assert after(ship, 8, 8, 6, 6, 6) == [
        *("aft-hull", "centre-hull", "forward-hull", "centre-hull", "impulse")
    ]


def test_a_centre_engine_takes_no_hits_for_the_left_or_right():
    ship = design(boxes={"left-warp": 0, "right-warp": 0, "centre-warp": 10})
    assert after(ship, 5, 9) == ["aft-hull", "forward-hull"]


def test_security_takes_a_flag_hit_and_awr_an_apr_hit():
    ship = design(boxes={"security": 1, "aft-hull": 0, "apr": 0, "awr": 1})
    assert after(ship, 2, 2, 8) == ["bridge", "security", "awr"]


@pytest.mark.parametrize(
    ("roll", "kinds"),
    [
        (11, ["photon", "disruptor", "fusion", "plasma-f"]),
        (3, ["rack-a", "anti-drone", "hellbore"]),
    ],
)
def test_torpedo_and_drone_hits_each_have_their_weapons(roll, kinds):
    for kind in kinds:
        ship = design(pb.Mount(name="gun", kind=kind))
        assert after(ship, 14 - roll, roll) == ["impulse", "gun"]


def test_a_track_loses_its_best_box_first_and_never_its_last():
    battle = face_off(design(sensor=[6, 3]))
    battle.internals("Anvil", 2, 2)
    battle.internals("Anvil", 2, 2)
    assert (battle["Anvil"].rating("sensor"), battle.lost) == (3, ["bridge", "damage-control"])


def shot_from(firer, *phasers, rolls):
    anvil = design(*phasers, shields=[0] * 6, boxes={"battery": 0})
    battle = face_off(anvil, design("phaser-2"), at=firer)
    battle.allocate()
    battle.fire("Brand", "ph1", "Anvil", dice=[2, *two_dice(*rolls)])
    return battle.lost


@pytest.mark.parametrize(
    ("firer", "lost"),
    [
        ("2015", ["ph1", "tractor"]),
        ("2025", ["ph2", "tractor"]),
        ("2620", ["transporter", "tractor"]),
    ],
)
def test_a_phaser_hit_falls_only_on_a_phaser_that_bears_on_the_firer(firer, lost):
    assert shot_from(firer, "phaser-1 FA", "phaser-3 RA", rolls=[4, 10]) == lost


def test_a_seeking_weapon_can_hit_a_phaser_that_fires_through_the_struck_shield():
    anvil = design("phaser-3 FA", "phaser-1 RA", shields=[11] * 6, boxes={"battery": 0})
    battle = face_off(anvil, design("rack-a"), at="2021")
    battle.allocate()
    battle.launch("Brand", "rack1", "Anvil")
    battle.set_dice(*two_dice(4))
    battle.run_to(1, 3)
    assert battle.lost == ["ph2"]


def test_an_any_weapon_hit_ignores_direction():
    anvil = design("phaser-1 RA", shields=[0] * 6, boxes=NOTHING | {"bridge": 1, "excess": 4})
    battle = face_off(anvil, design("phaser-2"), distance=5)
    battle.allocate(Anvil={"shields": pb.SHIELD_LEVEL_OFF, "fire_control_off": True})
    battle.fire("Brand", "ph1", "Anvil", dice=[2, *two_dice(7, 7)])
    assert battle.lost == ["ph1", "excess"]


def test_with_several_firers_the_largest_share_is_resolved_first():
    anvil = design("phaser-3 RF", "phaser-3 LF", shields=[0] * 6, boxes={"battery": 0})
    battle = Skirmish().place("Blue", "Anvil", anvil, "2020")
    battle.place("Red", "Brand", design("phaser-2"), "2116")
    battle.place("Red", "Cinder", design("phaser-2"), "1916").allocate()
    battle.fire("Brand", "ph1", "Anvil", dice=[3], go=False)
    battle.fire("Cinder", "ph1", "Anvil", dice=[2, *two_dice(4, 7, 10)])
    assert battle.lost == ["ph2", "forward-hull", "ph1"]


def test_every_third_phaser_hit_in_a_volley_takes_the_best():
    ship = design("phaser-1", "phaser-3", "phaser-3", "phaser-3")
    assert after(ship, 4, 10, 3) == ["ph2", "ph3", "ph1"]


@pytest.mark.parametrize(
    ("roll", "best", "worst"), [(11, "photon", "fusion"), (3, "hellbore", "anti-drone")]
)
def test_every_third_torpedo_or_drone_hit_of_the_game_takes_the_best(roll, best, worst):
    battle = face_off(design(best, worst, worst, worst))
    for _ in range(2):
        battle.internals("Anvil", roll)
        assert battle.lost != [f"{best}1"]
    battle.internals("Anvil", roll)
    assert battle.lost == [f"{best}1"]


@pytest.mark.parametrize(
    ("first", "lost"), [([], "ph3"), (["ph2"], "ph2"), (["photon", "Phaser-1"], "ph1")]
)
def test_the_least_valuable_weapon_goes_unless_its_owner_chose_another(first, lost):
    assert after(design("phaser-1", "phaser-2", "phaser-3"), 4, lose_first=first) == [lost]


@pytest.mark.parametrize(("first", "lost"), [([], "right-warp"), (["left-warp"], "left-warp")])
def test_the_largest_engine_takes_a_hit_unless_its_owner_chose_another(first, lost):
    ship = design(boxes=NOTHING | {"left-warp": 4, "right-warp": 5})
    assert after(ship, 7, lose_first=first) == [lost]


def test_a_cadet_ship_rolls_one_die_on_the_cadet_chart():
    battle = face_off(design("phaser-1", cadet=True, boxes={"left-warp": 8, "right-warp": 7}))
    battle.set_dice(1, 3, 4, 5, 5)
    battle.override("Anvil", damage=5)
    assert battle.lost == ["forward-hull", "left-warp", "lab", "ph1", "forward-hull"]


def test_a_pf_rolls_one_die_on_the_pf_chart():
    battle = face_off(gunboat("phaser-1", "disruptor", "rack-a"))
    battle.set_dice(6, 6, 1, 4, 5, 5, 5)
    battle.override("Anvil", damage=7)
    assert battle.lost == [
        *("centre-hull", "centre-hull", "centre-warp", "battery", "disruptor1", "rack1", "ph1")
    ]
