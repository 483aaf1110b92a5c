import pytest

from starledger import v1 as pb
from starledger.domain.hex.shuttles.weasels import splash
from tests.support.battle import design, face_off, prepared, rack
from tests.support.charts import columns
from tests.support.refereed import illegal

WEASEL = pb.MISSION_WEASEL
SPLASH = columns("""
    Damage  1-2  3-4  5-6  7-10  11-18  19-28  29-40  41-55  56-75  76-95  96-120
    Splash  0    1    2    3     4      5      6      7      8      9      10
    """)


def decoyed(distance=3, drone="I-F"):
    """Brand launches drone-1 at Anvil, which launches shuttle-2 as a weasel."""
    battle = face_off(
        design("phaser-1"),
        design(rack(drone), "phaser-1"),
        distance,
        **{"electronic-warfare": "off"},
    )
    battle.allocate(Anvil=prepared(WEASEL, "shuttle1", "shuttle2"))
    battle.launch("Brand", "rack1", "Anvil", go=False)
    battle.launch_craft("Anvil", speed=0)
    return battle


def struck(battle):
    return [each.target for each in battle.events("seeker_struck")]


def test_the_splash_chart():
    assert {damage: [str(splash(damage))] for damage in SPLASH} == SPLASH


def test_a_weasel_is_charged_with_one_point_on_two_turns_running():
    battle = face_off(impulses=16)
    battle.allocate()
    for mission in (pb.MISSION_UNSPECIFIED, WEASEL):
        battle.allocate(Anvil=prepared(WEASEL))
        assert battle.spent("Anvil")["shuttle1 (weasel)"] == "1"
        assert battle.offered("Blue").craft_launches[0].mission == mission


def test_a_weasel_draws_a_drone_off_and_splashes_its_own_hex():
    battle = decoyed()
    battle.set_dice(3)
    battle.run_to(1, 5)
    assert (struck(battle), battle.marked("Anvil")) == (["shuttle-2"], [0, 0, 4, 0, 0, 0])


def test_a_weasel_gives_its_ship_six_ecm():
    battle = decoyed()
    battle.fire("Brand", "ph1", "Anvil")
    assert battle.events("fired")[-1].shots[0].shift == 2


def test_a_ship_faster_than_four_launches_no_weasel():
    battle = face_off()
    battle.allocate(Anvil={"speed": 5} | prepared(WEASEL))
    with illegal("weasel", "speed is 4 or less"):
        battle.launch_craft("Anvil")


def held(battle):
    battle.grab("Brand", "Anvil")
    battle.bid("Anvil", "Brand", 0)


GIVEAWAYS = {
    "speed": lambda battle: battle.override("Anvil", speed=5),
    "fire control": lambda battle: battle.switch("Anvil", pb.SYSTEM_FIRE_CONTROL, on=True),
    "firing": lambda battle: battle.fire("Anvil", "ph1", "Brand"),
    "tractor": held,
}


@pytest.mark.parametrize("deed", GIVEAWAYS)
def test_a_weasel_is_voided_by_its_ship_and_the_weapons_return(deed):
    battle = decoyed()
    GIVEAWAYS[deed](battle)
    assert "shuttle-2" not in battle
    battle.run_to(1, 5)
    assert struck(battle) == ["Anvil"]


def test_a_weasel_is_voided_by_a_second_one_or_from_36_hexes():
    battle = decoyed(10, "I")
    battle.run_to(1, 3)
    battle.launch_craft("Anvil", "shuttle2", speed=0)
    battle.override("shuttle-3", hex="0120")
    battle.override("Anvil", hex="3620")
    assert [each.name for each in battle.battle_view.craft] == ["shuttle-3"]
    battle.override("Anvil", hex="3720")
    assert battle.battle_view.craft == []


def test_a_destroyed_weasel_works_for_four_impulses_and_keeps_its_pursuers():
    battle = decoyed(10, "I")
    battle.override("shuttle-2", damage=6)
    battle.run_to(1, 5)
    battle.fire("Brand", "ph1", "Anvil")
    assert battle.events("fired")[-1].shots[0].shift == 2
    battle.run_to(1, 7)
    assert ("shuttle-2" in battle, "drone-1" in battle) == (False, False)
