from starledger import v1 as pb
from tests.support.battle import design, face_off, gunboat
from tests.support.refereed import illegal
from tests.support.terrain import amid

PACKS = pb.SYSTEM_BOOSTER_PACKS


def carrier(**squadron):
    return design(fighters=[pb.Squadron(count=1, **squadron)])


def scrambled(distance=3, brand=None, **how):
    battle = face_off(carrier(), brand, distance)
    battle.allocate()
    battle.launch_craft("Anvil", "fighter1", **how)
    return battle


def test_an_early_fighter_flies_at_eight_and_is_crippled_at_two_thirds_of_eight():
    battle = scrambled()
    for damage, speed in ((5, 8), (1, 4), (1, 4)):
        battle.override("fighter-1", damage=damage)
        assert battle["fighter-1"].helm.speed == speed
    battle.override("fighter-1", damage=1)
    assert "fighter-1" not in battle


def test_a_fighter_launches_drones_after_sixteen_impulses_and_is_rearmed_on_landing():
    battle = scrambled(distance=10, speed=0)
    battle.run_to(1, 16)
    with illegal("shuttles", "until 1.17"):
        battle.launch("fighter-1", "rack1", "Brand")
    battle.run_to(1, 17)
    battle.launch("fighter-1", "rack1", "Brand")
    assert len(battle["fighter-1"].stores.magazines["rack1"].drones) == 1
    battle.land("fighter-1", "Anvil")
    battle.run_to(1, 20)
    battle.launch_craft("Anvil", "fighter1")
    assert len(battle["fighter-3"].stores.magazines["rack1"].drones) == 2


def test_a_fighter_has_two_ecm_and_two_eccm():
    battle = amid({pb.TERRAIN_ASTEROIDS: ["2019"]}, carrier(), design("phaser-1"), at="2018")
    battle.allocate()
    battle.launch_craft("Anvil", "fighter1", speed=0)
    battle.fire(battle.shuttle, "ph1", "Brand")
    assert battle.events("fired")[-1].shots[0].shift == 0
    battle = scrambled(brand=design("phaser-1"))
    battle.fire("Brand", "ph1", "fighter-1")
    assert battle.events("fired")[-1].shots[0].shift == 1


def test_a_fighter_makes_no_high_energy_turn_and_flies_no_special_mission():
    battle = face_off(carrier())
    with illegal("special-shuttles", "Each shuttle can be"):
        battle.allocate(Anvil={"shuttles": [{"shuttle": "fighter1", "mission": pb.MISSION_WEASEL}]})
    battle = scrambled()
    battle.run_to(1, 5)
    with illegal("het", "Only a ship"):
        battle.move("fighter-1", het="D")


def test_booster_packs_double_top_speed_as_far_as_thirty():
    battle = amid(anvil=carrier(speed=16))
    battle.allocate()
    assert [each.top_speed for each in battle.offered("Blue").craft_launches] == [30, 12]


def test_booster_packs_double_damage_only_while_they_are_needed():
    for speed, damage in ((7, 2), (6, 1)):
        battle = amid()
        battle.allocate()
        battle.launch_craft("Anvil", speed=speed)
        battle.override(battle.shuttle, damage=1)
        assert battle[battle.shuttle].looks.damage == damage


def test_booster_packs_are_dropped_for_good():
    battle = amid()
    battle.allocate()
    battle.launch_craft("Anvil")
    with illegal("booster-packs", "can only be dropped"):
        battle.switch(battle.shuttle, PACKS, on=True)
    battle.switch(battle.shuttle, PACKS, on=False)
    assert battle[battle.shuttle].helm.speed == 6
    with illegal("booster-packs", "no packs to drop"):
        battle.switch(battle.shuttle, PACKS, on=False)


def test_a_pfs_packs_double_its_warp_until_all_are_dropped_at_once():
    battle = amid(anvil=gunboat())
    assert battle.asked("Blue").hex.energy[0].warp == 12
    battle.allocate()
    battle.switch("Anvil", PACKS, on=False)
    assert battle["Anvil"].warp == 6


def test_a_hit_on_a_packed_engine_costs_a_die_of_pack_boxes():
    battle = face_off(gunboat(boxes={"booster-pack": 6, "centre-hull": 0}))
    battle.set_dice(2, 4)
    battle.override("Anvil", damage=1)
    assert battle["Anvil"].damage.boxes == {"booster-pack": 4}


def test_only_the_leader_of_a_flotilla_has_a_shuttle_a_tractor_and_a_transporter():
    equipment = ("shuttle", "tractor", "transporter")
    battle = amid(anvil=gunboat(boxes=dict.fromkeys(equipment, 1), flotilla=6))
    assert [each.left(*equipment) for each in battle.battle_view.ships_of("Blue")] == [
        3,
        0,
        0,
        0,
        0,
        0,
    ]
