from starledger import v1 as pb
from tests.support.battle import design, rack, two_dice
from tests.support.refereed import illegal
from tests.support.terrain import AHEAD, amid, suffered

HEAT, RADIATION = {pb.TERRAIN_HEAT: ["2020", *AHEAD]}, {pb.TERRAIN_RADIATION: ["2020"]}


def when_hurt(battle):
    """The impulses of the first turn on which Anvil meets a hazard."""
    impulses = []
    while battle.now.turn == 1:
        impulse = battle.now.impulse
        battle.go()
        impulses += [impulse] * (len(suffered(battle, "Anvil")) - len(impulses))
    return impulses


def test_heat_does_an_internal_for_each_shield_that_is_down_or_dropped():
    battle = amid(HEAT, design(boxes={"armour": 5}))
    battle.override("Anvil", boxes={"shield-3": 20})
    battle.allocate()
    battle.switch("Anvil", pb.SYSTEM_SHIELD, on=False, shield=1)
    battle.set_dice(*two_dice(6, 8))
    battle.run_to(1, 5)
    assert battle.lost == ["forward-hull", "aft-hull"]


def test_heat_comes_every_eighth_impulse_from_the_fourth():
    for impulses, expected in ((32, [4, 12, 20, 28]), (16, [2, 6, 10, 14])):
        battle = amid(HEAT, impulses=impulses)
        battle.override("Anvil", boxes={"shield-3": 20})
        battle.allocate()
        assert when_hurt(battle) == expected


def test_a_single_shield_box_keeps_the_heat_out():
    battle = amid(HEAT)
    battle.override("Anvil", boxes={"shield-3": 19})
    battle.allocate()
    battle.run_to(1, 5)
    assert battle["Anvil"].damage.internals == 0


def test_heat_spares_drones_and_sound_shuttles_and_burns_a_crippled_one():
    battle = amid(HEAT, design(rack("I")), at="2010")
    battle.allocate()
    battle.launch("Anvil", "rack1", "Brand", go=False)
    battle.launch_craft("Anvil", speed=0)
    battle.run_to(1, 5)
    assert (battle[battle.drone].looks.damage, battle[battle.shuttle].looks.damage) == (0, 0)
    battle.override(battle.shuttle, damage=4)
    battle.run_to(1, 13)
    assert battle[battle.shuttle].looks.damage == 5


def test_radiation_kills_one_crew_unit_however_many_shields_are_down():
    battle = amid(RADIATION)
    battle.allocate()
    battle.run_to(1, 5)
    assert battle["Anvil"].damage.crew == 0
    battle.override("Anvil", boxes={"shield-3": 20, "shield-4": 20})
    battle.run_to(1, 13)
    assert (battle["Anvil"].damage.crew, battle["Anvil"].damage.internals) == (1, 0)


def test_a_ship_with_no_crew_left_can_only_be_flown_and_shielded():
    battle = amid(RADIATION, design(crew=1))
    battle.allocate(Anvil={"shields": pb.SHIELD_LEVEL_OFF})
    battle.run_to(1, 5)
    with illegal("radiation", "Anvil has no crew left"):
        battle.launch_craft("Anvil")
