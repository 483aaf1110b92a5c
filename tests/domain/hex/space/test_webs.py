import pytest

from starledger import v1 as pb
from tests.support.battle import Skirmish, armed, design, face_off, rack
from tests.support.refereed import illegal
from tests.support.terrain import suffered


def caster(energy=5, brand=None, distance=10, speed=0, **place):
    anvil = design("web-caster FA", "phaser-1", "photon")
    battle = face_off(anvil, brand, distance, **place)
    arming = [pb.Arming(weapon="caster1", energy=energy), pb.Arming(weapon="photon1")]
    battle.allocate(Anvil={"arming": arming}, Brand={"speed": speed})
    return battle


@pytest.mark.parametrize(
    ("energy", "at", "length", "strength"),
    [
        (5, "2015", 1, 35),
        (5, "2015", 3, 16),
        (1, "2015", 5, 2),
        (3, "2010", 1, 30),
        (3, "2009", 1, 20),
        (3, "2010", 2, 10),
    ],
)
def test_a_webs_strength_is_ten_times_its_power_shared_among_its_hexes(
    energy, at, length, strength
):
    battle = caster(energy)
    battle.cast("Anvil", at, "A", length)
    assert battle.events("web_cast")[-1].number == strength


def test_a_web_is_a_line_of_up_to_five_hexes_in_arc_and_in_range():
    battle = caster(1)
    with illegal("web", "runs 1 to 5 hexes"):
        battle.cast("Anvil", "2015", "A", 6)
    for place in ("2009", "2022"):
        with illegal("web", "in the FA arc of Anvil's caster1, and at range 1 to 10"):
            battle.cast("Anvil", place)
    with illegal("web", "from 1 to 5"):
        caster(6)


def test_web_is_solid_from_four_impulses_after_its_cast_for_sixteen():
    battle = caster(brand=design("phaser-1"))
    battle.cast("Anvil", "2015")
    for impulse, can_fire in ((5, True), (6, False), (21, False), (22, True)):
        battle.run_to(1, impulse)
        battle.wait_for(pb.QUESTION_FIRE)
        assert (battle.now.impulse, bool(battle.asked("Red"))) == (impulse, can_fire)


def test_web_holds_a_ship_until_it_has_spent_its_strength_in_moves():
    battle = caster(1, speed=16)
    battle.cast("Anvil", "2013", "C", 3)
    for impulse, place in ((6, "2013"), (12, "2013"), (14, "2014")):
        battle.run_to(1, impulse + 1)
        assert battle.where("Brand")[0] == place
    assert battle.marked("Brand") == [0] * 6


@pytest.mark.parametrize(("die", "speed"), [(4, 16), (5, 0)])
def test_a_ship_that_hits_web_at_twelve_or_more_is_hurt_and_may_break_down(die, speed):
    battle = caster(speed=16)
    battle.cast("Anvil", "2013")
    battle.set_dice(die)
    battle.run_to(1, 7)
    assert (battle.marked("Brand")[0], battle["Brand"].helm.speed) == (16 - 12, speed)


def test_a_drone_that_hits_web_takes_what_is_over_twenty():
    battle = caster(brand=design(rack("I-F")))
    battle.launch("Brand", "rack1", "Anvil")
    battle.cast("Anvil", "2015")
    battle.run_to(1, 7)
    assert (suffered(battle, "drone-1"), "drone-1" in battle) == ([32 - 20], False)


def test_fire_goes_into_and_out_of_web():
    battle = caster(brand=design("phaser-1"), distance=3)
    battle.cast("Anvil", "2017")
    battle.run_to(1, 6)
    battle.fire("Brand", "ph1", "Anvil", dice=[1, 1], go=False)
    battle.fire("Anvil", "photon1", "Brand")
    assert (battle.marked("Anvil")[0], battle.marked("Brand")[0]) == (6, 8)


def test_only_its_owners_phasers_go_through_web_and_lose_a_point_a_hex_to_it():
    battle = caster(distance=3)
    battle.override("Brand", boxes={"shield-1": 30})
    battle.cast("Anvil", "2018")
    battle.run_to(1, 6)
    for order in (battle.grab, battle.beam):
        with illegal("web", "web between Anvil and Brand"):
            order("Anvil", "Brand")
    with illegal("web", "Solid web lies between"):
        battle.fire("Anvil", "photon1", "Brand")
    battle.fire("Anvil", "ph1", "Brand", dice=[1])
    assert battle.events("shield_struck")[-1].damage == 6 - 2


@pytest.mark.parametrize(("navy", "place"), [("Weavers", "2015"), ("Others", "2013")])
def test_ships_of_the_casters_navy_fly_through_its_web(navy, place):
    battle = Skirmish().place("Blue", "Anvil", design("web-caster", navy="Weavers"), "2020")
    battle.place("Red", "Brand", design(navy=navy), "2010", "D")
    battle.allocate(Anvil=armed("caster1", energy=1), Brand={"speed": 16})
    battle.cast("Anvil", "2013")
    battle.run_to(1, 11)
    assert battle.where("Brand")[0] == place


@pytest.mark.parametrize(("distance", "hits", "damage"), [(10, 4, 10), (11, 3, 8), (21, 2, 6)])
def test_a_web_fist_does_twice_its_power(distance, hits, damage):
    for die, expected in ((hits, damage), (hits + 1, 0)):
        battle = caster()
        battle.override("Anvil", hex=f"20{5 + distance}")
        battle.override("Brand", hex="2005")
        battle.fire("Anvil", "caster1", "Brand", dice=[die])
        assert battle.scored == [expected]
