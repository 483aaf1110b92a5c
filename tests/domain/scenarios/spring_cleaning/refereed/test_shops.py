"""SG.46 to SG.471: Chop Shops, new ships, flotillas and captured ships."""

import pytest

from starledger import v1 as pb
from starledger.domain.hex.space.map import MIDDLE
from tests.support.arena import FAR_SHOPS, hulk, meeting, with_a_prize
from tests.support.battle import armed, design, gunboat
from tests.support.refereed import illegal
from tests.support.table import refused


def grab(arena, target):
    arena.act("Anvil", grabs=[pb.Grab(ship="Anvil", target=target)])


def rotate(arena, target, way):
    arena.next_turn()
    arena.allocate(Anvil={"tractors": 4})
    bid = pb.Bid(ship="Anvil", target=target, energy=4, rotate=way)
    arena.answer("Blue", tractor=pb.Bidding(bids=[bid]))
    arena.wait_for(pb.QUESTION_ACTIVITY)


def test_a_ship_that_enters_a_shop_is_tallied_at_once_and_a_new_one_emerges_next_turn():
    arena = meeting(design("photon"), shops=["2019"])
    arena.override("Anvil", boxes={"shield-1": 7, "photon1": 1})
    arena.allocate(Anvil={"speed": 16})
    arena.run_to(1, 3)
    assert (arena.fleet("Blue"), arena.totals["Blue"], arena.pile.discards[:]) == ([], 8, [0])
    arena.finish_turn()
    [berth] = arena.asked("Blue").hex.berths
    arena.answer("Blue", ready=pb.Readying(ships=[pb.Readied(berth=berth.berth, facing="E")]))
    assert (arena.now, arena.where("Anvil")) == ((2, 1), ("2019", "E"))
    assert (arena.marked("Anvil"), arena["Anvil"].helm.speed) == ([0] * 6, 31)
    assert arena["Anvil"].stores.charges["photon1"].ready


def test_a_new_ship_can_sit_in_its_shop_or_fly_out_of_it():
    arena = meeting(shops=[MIDDLE.label])
    arena.override("Anvil", hex=MIDDLE.step(3).label)
    arena.allocate(Anvil={"speed": 1})
    arena.next_turn()
    assert arena["Anvil"].hex == MIDDLE
    arena.allocate(Anvil={"speed": 2})
    arena.finish_turn()
    assert (arena["Anvil"].hex.range_to(MIDDLE), len(arena.events("chop"))) == (2, 1)


def test_weapons_that_chased_the_old_ship_are_removed():
    arena = meeting(brand=design("rack-a"), shops=["2019"])
    arena.allocate(Anvil={"speed": 8})
    arena.launch("Brand", "rack1", "Anvil")
    assert len(arena.battle_view.seekers) == 1
    arena.run_to(1, 5)
    assert not arena.battle_view.seekers


def test_a_shuttle_flies_through_a_shop():
    arena = meeting(shops=["2019"])
    arena.allocate()
    launch = pb.CraftLaunch(ship="Anvil", shuttle="shuttle1", speed=4)
    arena.act("Anvil", craft_launches=[launch])
    arena.finish_turn()
    assert [each.helm.hex for each in arena.battle_view.craft] == ["2016"]


def test_harming_a_shop_is_refused_and_stores_nothing():
    arena = meeting(design("phaser-1", "rack-a"), shops=["2018"])
    arena.allocate()
    arena.wait_for(pb.QUESTION_ACTIVITY)
    commits = len(arena.local.commits)
    with illegal("SG.462", "Nothing can harm"):
        arena.launch("Anvil", "rack1", "shop-1")
    with refused("IMPOSSIBLE", "Nothing can harm") as caught:
        arena.override("shop-1", damage=10)
    assert (caught.value.rule, len(arena.local.commits)) == ("SG.462", commits)
    arena.wait_for(pb.QUESTION_FIRE)
    commits = len(arena.local.commits)
    with illegal("SG.462", "Nothing can harm"):
        arena.fire("Anvil", "ph1", "shop-1")
    assert len(arena.local.commits) == commits


def test_a_shop_can_be_towed_and_does_not_swallow_a_ship_in_its_way():
    arena = meeting(at="2016", shops=["2018"])
    arena.allocate(Anvil={"speed": 9, "tractors": 2})
    grab(arena, "shop-1")
    arena.finish_turn()
    # A move cost of 1 and the shop's 2 make 9 warp a speed of 3.
    assert (arena["Anvil"].helm.hex, arena["shop-1"].helm.hex) == ("2017", "2015")
    assert arena.events("chop") + arena.events("stuff") == []


def test_a_ship_can_tow_a_shop_in_its_own_hex():
    arena = meeting(shops=["2020"])
    arena.allocate(Anvil={"speed": 9, "tractors": 1})
    grab(arena, "shop-1")
    arena.finish_turn()
    assert arena["Anvil"].helm.hex == arena["shop-1"].helm.hex == "2017"


def test_a_ship_that_tows_one_shop_into_another_enters_that_one():
    arena = meeting(shops=["2020", "2019"])
    arena.allocate(Anvil={"speed": 9, "tractors": 1})
    grab(arena, "shop-1")
    arena.finish_turn()
    assert [each.shop for each in arena.game.play.board.parts(pb.Berth).values()] == ["shop-2"]


def test_a_ship_that_hauls_itself_into_the_shop_that_it_holds_enters_it():
    arena = meeting(shops=["2019"])
    arena.allocate(Anvil={"tractors": 1})
    grab(arena, "shop-1")
    rotate(arena, "shop-1", "A")
    assert [each.ship for each in arena.events("chop")] == ["Anvil"]


def test_a_stuffed_ship_comes_back_as_a_new_one_of_its_own_players():
    arena = meeting(brand=hulk(), at="2018", shops=["2017"])
    arena.allocate(Anvil={"speed": 2, "tractors": 2})
    grab(arena, "Brand")
    arena.next_turn()
    assert [(each.player, each.ship) for each in arena.events("stuff")] == [("Blue", "Brand")]
    assert (arena["Anvil"].helm.hex, arena["Brand"].helm.hex) == ("2019", "2017")
    assert (arena.fleet("Red"), arena.battle_view.links[:]) == (["Brand"], [])


def test_a_ship_can_be_stuffed_by_rotation():
    arena = meeting(brand=hulk(), at="2018", shops=["2118"])
    arena.allocate(Anvil={"tractors": 2})
    grab(arena, "Brand")
    rotate(arena, "Brand", "B")
    assert arena.awards == [("Blue", "SG.534", 100)]


def test_a_holder_in_its_victims_hex_goes_in_with_it():
    arena = meeting(brand=hulk(), at="2020", shops=["2019"])
    arena.allocate(Anvil={"speed": 8, "tractors": 1})
    grab(arena, "Brand")
    arena.next_turn()
    assert arena.awards == [("Blue", "SG.534", 100)]
    assert [each.ship for each in arena.events("chop")] == ["Anvil"]


def test_a_held_ship_that_flies_in_by_itself_is_not_stuffed():
    arena = meeting(brand=hulk(), at="2018", facing="A", shops=["2017"])
    arena.allocate(Anvil={"tractors": 2}, Brand={"speed": 8})
    grab(arena, "Brand")
    arena.finish_turn()
    assert ([each.ship for each in arena.events("chop")], arena.awards) == (["Brand"], [])


def test_self_destruction_is_free_at_any_time_and_a_random_shop_sends_a_new_ship():
    arena = meeting(at="2019", shops=["2021"])
    arena.allocate()
    arena.run_to(1, 7)
    arena.act("Anvil", self_destructs=["Anvil"])
    assert (arena.fleet("Blue"), arena.marked("Brand")[0], arena.awards) == ([], 18, [])
    assert len(arena.battle_view.docks) == 7
    arena.set_dice(4)
    arena.next_turn()
    assert (arena.now, arena["Anvil"].helm.hex) == ((2, 1), FAR_SHOPS[2])


def test_a_player_whose_ship_is_destroyed_gets_a_new_one():
    arena = meeting(design("phaser-4"), gunboat(shields=[0] * 6), at="2018")
    arena.allocate()
    arena.fire("Anvil", "ph1", "Brand", dice=[1, *[4] * 20])
    assert [each.ship for each in arena.events("destroyed")] == ["Brand"]
    arena.next_turn()
    assert arena["Brand"].helm.hex in FAR_SHOPS


def flotilla(**setup):
    boxes = {"shuttle": 1, "tractor": 1, "transporter": 1}
    return meeting(gunboat("phaser-1", bpv=40, flotilla=3, boxes=boxes), **setup)


def test_a_flotilla_is_one_draw_and_only_its_leader_has_a_shuttle_tractor_and_transporter():
    arena = flotilla()
    assert arena.fleet("Blue") == ["Anvil", "Anvil 2", "Anvil 3"]
    gear = [arena[x].left("shuttle", "tractor", "transporter") for x in arena.fleet("Blue")]
    assert (gear, len(arena.pile.sheets)) == ([3, 0, 0], 18)


def test_a_flotilla_is_replaced_when_its_last_pf_has_gone():
    arena = flotilla(shops=["2019"])
    arena.override("Anvil 3", hex="3020")
    arena.allocate(**{"Anvil": {"speed": 4}, "Anvil 3": {"self_destruct": True}})
    arena.next_turn()
    assert (arena.fleet("Blue"), arena.pile.discards[:]) == (["Anvil 2"], [])
    arena.allocate(**{"Anvil 2": {"speed": 4}})
    arena.next_turn()
    assert [ship.helm.hex for ship in arena.battle_view.ships_of("Blue")] == ["2019"] * 3


def test_a_flotilla_that_is_lost_while_others_ready_their_ships_waits_a_turn():
    arena = flotilla()
    arena.allocate(Brand={"self_destruct": True})
    arena.finish_turn()
    for name in arena.fleet("Blue"):
        if name in arena:
            arena.override(name, remove=pb.REMOVAL_DESTROYED)
    arena.wait_for(pb.QUESTION_ENERGY)
    assert (arena.fleet("Blue"), arena.fleet("Red")) == ([], ["Brand"])
    arena.next_turn()
    assert len(arena.fleet("Blue")) == 3


def test_a_captor_runs_the_prizes_power_and_shields_and_its_owner_gets_a_new_ship():
    arena = with_a_prize()
    assert (arena.fleet("Blue"), arena.fleet("Red")) == (["Anvil", "Brand"], ["Brand 2"])
    arena.allocate(Brand={"speed": 4, "specific_reinforcement": [3, 0, 0, 0, 0, 0]})
    arena.act("Brand", switches=[pb.Switch(ship="Brand", system=pb.SYSTEM_SHIELD, shield=2)])
    assert (arena["Brand"].stores.specific[0], list(arena["Brand"].readiness.dropped)) == (3, [2])
    arena.finish_turn()
    assert arena.where("Brand") == ("2013", "A")


def test_a_captured_ship_firing_is_refused_and_stores_nothing():
    arena = with_a_prize()
    arena.override("Brand 2", hex="2015")
    arena.allocate()
    arena.wait_for(pb.QUESTION_FIRE, "Anvil")
    commits = len(arena.local.commits)
    shot = pb.Shot(ship="Brand", weapons=["ph1"], target="Brand 2")
    with illegal("SG.47", "captured"):
        arena.answer("Blue", fire=pb.Fire(shots=[shot]))
    assert len(arena.local.commits) == commits


def test_a_captured_ship_can_use_no_other_system():
    arena = with_a_prize(brand=design("photon", "rack-a", boarding_parties=0))
    arena.override("Brand 2", hex="2015")
    for line in (armed("photon1"), {"tractors": 1}, {"probes": 1}, {"self_destruct": True}):
        with illegal("SG.47", "captured"):
            arena.allocate(Brand=line)
    arena.allocate()
    for activity in (
        {"launches": [pb.SeekerLaunch(ship="Brand", weapon="rack1", target="Brand 2")]},
        {"craft_launches": [pb.CraftLaunch(ship="Brand", shuttle="shuttle1")]},
        {"grabs": [pb.Grab(ship="Brand", target="Brand 2")]},
        {"transports": [pb.Transport(ship="Brand", target="Anvil")]},
        {"self_destructs": ["Brand"]},
    ):
        with illegal("SG.47", "captured"):
            arena.act("Brand", **activity)


@pytest.mark.parametrize(("fate", "fleet"), [("destroyed", 1), ("self-destructs", 2)])
def test_a_second_ship_is_replaced_if_it_self_destructs_but_not_if_it_is_destroyed(fate, fleet):
    arena = with_a_prize(shops=["2016"])
    arena.override("Brand 2", hex="3020")
    arena.allocate(Brand={"speed": 1})
    arena.next_turn()
    if fate == "destroyed":
        arena.override("Anvil 2", remove=pb.REMOVAL_DESTROYED)
    arena.allocate(**{"Anvil 2": {"self_destruct": True}})
    arena.next_turn()
    assert len(arena.fleet("Blue")) == fleet
