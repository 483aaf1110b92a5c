import pytest

from starledger import v1 as pb
from starledger.domain.hex.space.hazards import DUST
from tests.support.battle import armed, design, rack
from tests.support.charts import rows, span
from tests.support.refereed import illegal
from tests.support.terrain import AHEAD, amid, suffered

# By impulse, the speeds that take a point.
CHART = rows("""
    5   13-18  23-25  29+
    10  19-22  26+
    15  9-12   23+
    20  19+
    25  13-18  26+
    30  19+
    """)
DUSTY, MURKY = ({kind: ["2020", *AHEAD]} for kind in (pb.TERRAIN_DUST, pb.TERRAIN_NEBULA))


def test_the_dust_chart():
    printed = {int(at): {s for band in bands for s in span(band)} for at, *bands in CHART}
    assert {
        at: {s for band in bands for s in band if s <= 31} for at, bands in DUST.items()
    } == printed


@pytest.mark.parametrize(("speed", "marks"), [(8, [0, 0, 0]), (12, [0, 0, 1]), (26, [0, 1, 2])])
def test_dust_wears_the_leading_shield_of_a_fast_ship(speed, marks):
    battle = amid(DUSTY)
    battle.allocate(Anvil={"speed": speed})
    for impulse, marked in zip((5, 10, 15), marks, strict=True):
        battle.run_to(1, impulse + 1)
        assert battle.marked("Anvil") == [marked, 0, 0, 0, 0, 0]


@pytest.mark.parametrize(("terrain", "shift"), [(DUSTY, 1), (MURKY, 3)], ids=["dust", "nebula"])
def test_dust_is_one_ecm_and_a_nebula_nine_however_deep(terrain, shift):
    battle = amid(terrain, design("phaser-1"), at="2015")
    battle.allocate()
    battle.fire("Anvil", "ph1", "Brand", dice=[1])
    assert battle.events("fired")[-1].shots[0].shift == shift


@pytest.mark.parametrize(("die", "damage"), [(3, 12), (4, 6), (5, 6), (6, 3)])
def test_ecm_weakens_a_seeking_weapon_as_it_strikes(die, damage):
    battle = amid({pb.TERRAIN_NEBULA: ["2019"]}, design(rack("I-F")), at="2019")
    battle.allocate()
    battle.launch("Anvil", "rack1", "Brand")
    battle.set_dice(die)
    battle.run_to(1, 3)
    assert battle.events("seeker_struck")[-1].damage == damage


def test_plasma_has_three_eccm():
    battle = amid({pb.TERRAIN_NEBULA: ["2019"]}, design("plasma-g"), at="2019")
    battle.allocate(Anvil=armed("plasma1"))
    battle.launch("Anvil", "plasma1", "Brand")
    battle.set_dice(4)
    battle.run_to(1, 3)
    assert battle.events("seeker_struck")[-1].damage == 20


def test_in_a_nebula_reinforcement_and_the_shield_each_stop_five_of_a_volley():
    battle = amid(MURKY)
    battle.allocate(Anvil={"specific_reinforcement": [9, 0, 0, 0, 0, 0]})
    battle.override("Anvil", damage=12, shield=1)
    struck = battle.events("shield_struck")[-1]
    assert (struck.absorbed, struck.boxes, struck.through) == (5, 5, 2)


def test_in_a_nebula_general_reinforcement_stops_five_of_an_enveloping_torpedo():
    battle = amid(MURKY, design("plasma-r FA"))
    battle.override("Brand", hex=battle["Anvil"].helm.hex)
    enveloping = pb.Arming(weapon="plasma1", load=pb.LOAD_ENVELOPING)
    battle.allocate(Anvil={"arming": [enveloping]}, Brand={"general_reinforcement": 20})
    battle.launch("Anvil", "plasma1", "Brand", go=False)
    battle.set_dice(1)  # Against the nebula's ECM.
    battle.run_to(1, 3)
    assert battle["Brand"].stores.general == 10 - 5


def test_a_nebula_does_a_point_to_a_drone_in_four_hexes():
    battle = amid(MURKY, design(rack("I-F")), at="2010")
    battle.allocate()
    battle.launch("Anvil", "rack1", "Brand")
    battle.run_to(1, 10)
    assert (battle.where(battle.drone)[0], suffered(battle, battle.drone)) == ("2012", [1, 1])


def test_a_nebula_bars_tractors_transporters_shuttles_the_cloak_and_web():
    battle = amid(MURKY, design("web-caster FA", cloak=6), at="2019")
    battle.allocate(Anvil={"cloak": True} | armed("caster1"))
    for what, order in {
        "tractors": lambda: battle.grab("Anvil", "Brand"),
        "transporters": lambda: battle.beam("Anvil", "Brand"),
        "shuttles": lambda: battle.launch_craft("Anvil"),
        "a cloak": lambda: battle.switch("Anvil", pb.SYSTEM_CLOAK, on=True),
        "web": lambda: battle.cast("Anvil", "2015"),
    }.items():
        with illegal("nebula", f"where {what} cannot be used"):
            order()


def test_a_shuttle_that_flies_into_a_nebula_is_lost():
    battle = amid({pb.TERRAIN_NEBULA: ["2019"]})
    battle.allocate()
    battle.launch_craft("Anvil", speed=12)
    battle.run_to(1, 3)
    assert battle.shuttle in battle
    battle.run_to(1, 4)
    assert battle.shuttle not in battle


def test_a_cloak_fails_on_entering_a_nebula():
    battle = amid({pb.TERRAIN_NEBULA: ["2019"]}, design(cloak=6))
    battle.allocate(Anvil={"cloak": True, "speed": 4})
    battle.switch("Anvil", pb.SYSTEM_CLOAK, on=True)
    battle.run_to(1, 8)
    assert battle["Anvil"].readiness.cloaked
    battle.run_to(1, 9)
    assert not battle["Anvil"].readiness.cloaked
