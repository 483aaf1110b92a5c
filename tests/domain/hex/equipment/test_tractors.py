import pytest

from starledger import v1 as pb
from tests.support.battle import Skirmish, armed, design, face_off, rack
from tests.support.refereed import illegal
from tests.support.table import refused
from tests.support.terrain import amid

FLAT = {"battery": 0}


def cruisers(anvil=6, brand=6, distance=1, **rulings):
    """With this much tractor energy, and no batteries."""
    battle = face_off(design(boxes=FLAT), design(boxes=FLAT), distance, **rulings)
    battle.allocate(Anvil={"tractors": anvil}, Brand={"tractors": brand})
    return battle


def auction(battle, bid, counter_bid, **how):
    battle.bid("Anvil", "Brand", bid, go=False, **how)
    battle.bid("Brand", "Anvil", counter_bid)


def seized(battle, bid=1, counter_bid=0):
    battle.grab("Anvil", "Brand")
    auction(battle, bid, counter_bid)
    return battle


def grips(battle):
    return [(link.holder, link.held, link.grip) for link in battle.battle_view.links]


def unspent(battle):
    return battle["Anvil"].stores.tractors, battle["Brand"].stores.tractors


def in_tow(anvil_speed, brand_speed=0, brand=None, facing="D", **rulings):
    battle = face_off(brand=brand, distance=1, facing=facing, **rulings)
    battle.allocate(Anvil={"speed": anvil_speed, "tractors": 1}, Brand={"speed": brand_speed})
    return seized(battle)


def places(battle):
    return battle.where("Anvil"), battle.where("Brand")


@pytest.mark.parametrize(("distance", "cost"), [(0, 1), (1, 1), (2, 2), (3, 3)])
def test_a_point_of_grip_costs_more_at_ranges_two_and_three(distance, cost):
    battle = seized(cruisers(distance=distance), bid=6)
    assert (grips(battle), unspent(battle)) == ([("Anvil", "Brand", 1)], (6 - cost, 6))


def test_a_tractor_needs_range_a_lock_on_a_beam_and_energy():
    with illegal("tractors", "at range 4, and tractors reach 3"):
        cruisers(distance=4).grab("Anvil", "Brand")
    with illegal("tractors", "takes Anvil 3 energy"):
        cruisers(anvil=2, distance=3).grab("Anvil", "Brand")
    battle = face_off(design(boxes={"tractor": 0}), distance=1)
    battle.allocate(Brand={"fire_control_off": True})
    with illegal("tractors", "no tractor beam free"):
        battle.grab("Anvil", "Brand")
    with illegal("lock-on", "needs a lock-on to Anvil"):
        battle.grab("Brand", "Anvil")


def test_a_beam_is_used_once_a_turn_and_rests_eight_impulses_after_a_release():
    battle = face_off(design(boxes={"tractor": 1}), distance=1)
    battle.allocate()
    seized(battle).run_to(1, 28)
    battle.grab("Anvil", "Brand", pb.GRIP_RELEASE)
    assert grips(battle) == []
    battle.allocate()
    battle.run_to(2, 3)
    with illegal("tractors", "no tractor beam free"):
        battle.grab("Anvil", "Brand")
    battle.run_to(2, 4)
    assert grips(seized(battle)) == [("Anvil", "Brand", 1)]


def test_a_link_breaks_when_its_tractor_is_destroyed():
    battle = seized(cruisers())
    battle.override("Anvil", boxes={"tractor": 1})
    assert grips(battle) == [("Anvil", "Brand", 1)]
    battle.override("Anvil", boxes={"tractor": 1})
    assert grips(battle) == []


def test_a_link_breaks_without_fire_control_or_a_control_box():
    battle = seized(cruisers())
    battle.switch("Anvil", pb.SYSTEM_FIRE_CONTROL, on=False)
    assert grips(battle) == []
    battle = seized(cruisers(impulses=16))
    battle.override("Anvil", boxes={"bridge": 2, "emergency-bridge": 1, "auxiliary-control": 1})
    battle.allocate(Anvil={"tractors": 6})
    battle.run_to(2, 2)
    assert grips(battle) == []


def test_a_drone_cannot_resist_and_stops_while_it_is_held():
    battle = face_off(brand=design(rack("I-F")), distance=3)
    battle.allocate(Anvil={"tractors": 2})
    battle.launch("Brand", "rack1", "Anvil")
    battle.grab("Anvil", "drone-1")
    battle.run_to(1, 8)
    assert (battle.where("drone-1")[0], battle["Anvil"].stores.tractors) == ("2018", 0)
    battle.grab("Anvil", "drone-1", pb.GRIP_RELEASE)
    battle.run_to(1, 11)
    assert battle.marked("Anvil")[0] == 12


def test_plasma_cannot_be_held():
    battle = face_off(brand=design("plasma-f"), distance=3)
    battle.allocate()
    battle.launch("Brand", "plasma1", "Anvil")
    with illegal("tractors", "holds another ship, a dock, a shuttle or a drone"):
        battle.grab("Anvil", "plasma-1")


@pytest.mark.parametrize(
    ("bid", "counter_bid", "held", "left"),
    [(6, 3, [("Anvil", "Brand", 4)], (2, 3)), (3, 3, [], (3, 3)), (2, 6, [], (4, 4))],
)
def test_grip_must_exceed_negative_tractor_and_the_winner_spends_only_enough(
    bid, counter_bid, held, left
):
    battle = seized(cruisers(), bid, counter_bid)
    assert (grips(battle), unspent(battle)) == (held, left)


def test_negative_tractor_costs_one_at_any_range_and_lasts_the_turn():
    battle = seized(cruisers(anvil=12, distance=3), 6, 2)
    assert (grips(battle), unspent(battle)) == ([], (6, 4))
    seized(battle, 6, 0)
    assert (grips(battle), unspent(battle)[1]) == ([], 4)


def test_the_batteries_can_be_bid():
    battle = face_off(brand=design(boxes={"tractor": 0}), distance=1)
    battle.allocate(Anvil={"tractors": 1})
    battle.grab("Anvil", "Brand")
    with illegal("auction", "Anvil can bid 0 to 5."):
        battle.bid("Anvil", "Brand", 6)
    auction(battle, 5, 2)
    assert (battle["Anvil"].stores.battery, battle["Brand"].stores.battery) == ("2", "2")


def test_a_held_ship_can_call_a_new_auction_to_break_free():
    battle = seized(cruisers(anvil=2))
    with illegal("auction", "only of an enemy that holds it"):
        battle.grab("Anvil", "Brand", pb.GRIP_BREAK_FREE)
    battle.grab("Brand", "Anvil", pb.GRIP_BREAK_FREE)
    auction(battle, 1, 6)
    assert (grips(battle), unspent(battle)) == ([], (0, 4))


def test_a_link_is_auctioned_again_when_a_turn_begins():
    battle = seized(cruisers(impulses=16))
    battle.allocate(Anvil={"tractors": 3}, Brand={"tractors": 1})
    auction(battle, 3, 1)
    assert grips(battle) == [("Anvil", "Brand", 2)]
    battle.allocate()
    battle.go()
    assert grips(battle) == []


def test_tractor_energy_and_bids_are_secret():
    seen = []
    for energy in (2, 6):
        battle = cruisers(anvil=energy)
        battle.grab("Anvil", "Brand")
        battle.bid("Anvil", "Brand", energy, go=False)
        during = battle.seen_by("Red")
        battle.bid("Brand", "Anvil", 1)
        seen.append((during, battle.seen_by("Red")))
    assert seen[0] == seen[1]


def test_linked_ships_share_their_movement_energy_and_keep_their_facings():
    battle = in_tow(16)
    assert battle["Anvil"].helm.towed_speed == 16 // 2
    battle.run_to(1, 9)
    assert places(battle) == (("2018", "A"), ("2017", "D"))
    battle.grab("Anvil", "Brand", pb.GRIP_RELEASE)
    battle.run_to(1, 13)
    assert places(battle) == (("2016", "A"), ("2017", "D"))


def test_only_the_larger_of_two_linked_ships_adds_its_impulse_hex():
    battle = in_tow(31, 31, design(size_class=4, move_cost="1/2"))
    speeds = battle["Anvil"].helm.towed_speed, battle["Brand"].helm.towed_speed
    assert speeds == (20 + 1, 10)


def test_a_linked_ship_has_the_turn_mode_of_its_pseudo_speed():
    battle = in_tow(16)
    battle.move("Anvil", pb.STEER_RIGHT)
    with illegal("turn-mode", "turn mode is 2"):
        battle.move("Anvil", pb.STEER_RIGHT)


def test_opposite_moves_of_linked_ships_cancel():
    battle = in_tow(16, 16)
    battle.run_to(1, 9)
    assert places(battle) == (("2020", "A"), ("2019", "D"))


def test_two_moves_that_would_make_two_hexes_are_split_over_two_impulses():
    battle = in_tow(16, 16, facing="A")
    battle.run_to(1, 4)
    battle.wait_for(pb.QUESTION_ACTIVITY)
    assert places(battle) == (("2019", "A"), ("2018", "A"))
    battle.run_to(1, 6)
    assert places(battle) == (("2018", "A"), ("2017", "A"))


def test_two_moves_that_add_up_to_one_hex_are_made_as_one():
    battle = in_tow(16, 16, facing="C")
    battle.run_to(1, 6)
    assert places(battle) == (("2120", "A"), ("2119", "C"))


def three_ships(anvil):
    battle = Skirmish().place("Blue", "Anvil", anvil, "2020")
    battle.place("Blue", "Awl", design(), "2021")
    battle.place("Red", "Brand", design("phaser-1"), "2019", "D").start().allocate()
    return seized(battle)


def test_a_unit_has_one_holder_and_a_ship_one_partner():
    battle = three_ships(design())
    with illegal("towing", "Anvil holds Brand already"):
        battle.grab("Awl", "Brand")
    with illegal("towing", "only one other at a time"):
        battle.grab("Anvil", "Awl")


@pytest.mark.parametrize(("speed", "survives"), [(12, True), (13, False)])
def test_a_shuttle_that_is_towed_at_over_twice_its_speed_is_destroyed(speed, survives):
    battle = face_off(distance=1)
    battle.allocate(Anvil={"speed": speed})
    battle.launch_craft("Brand")
    battle.grab("Anvil", "shuttle-1")
    assert ("shuttle-1" in battle) == survives


def test_a_ship_in_a_larger_ones_tractor_fires_at_no_other_ship():
    battle = three_ships(design(size_class=2))
    with illegal("held-ships", "at no ship but Anvil"):
        battle.fire("Brand", "ph1", "Awl")
    battle = three_ships(design())
    battle.fire("Brand", "ph1", "Awl", dice=[1])
    assert battle.scored == [7]


def test_a_held_ship_launches_no_shuttles():
    with illegal("held-ships", "while Anvil holds it"):
        seized(cruisers()).launch_craft("Brand")


def test_a_holder_rotates_the_held_ship_one_hex_when_a_turn_begins():
    battle = cruisers(distance=3, impulses=16)
    battle.grab("Anvil", "Brand")
    with illegal("rotation", "when a turn begins"):
        battle.bid("Anvil", "Brand", 3, rotate="D")
    auction(battle, 3, 0)
    battle.allocate(Anvil={"tractors": 3})
    with illegal("rotation", "It can take C, D or E."):
        battle.bid("Anvil", "Brand", 3, rotate="A")
    auction(battle, 3, 0, rotate="C")
    assert places(battle) == (("2020", "A"), ("2118", "D"))


def test_a_smaller_holder_rotates_itself():
    battle = in_tow(0, brand=design(size_class=2), impulses=16)
    battle.allocate()
    auction(battle, 1, 0, rotate="D")
    assert places(battle) == (("2021", "A"), ("2019", "D"))


def test_a_dock_is_towed_at_move_cost_two_and_cannot_be_harmed():
    battle = amid(anvil=design("photon"), shops=["2021"])
    battle.allocate(Anvil={"speed": 12, "tractors": 1} | armed("photon1"))
    battle.grab("Anvil", "shop-1")
    assert battle["Anvil"].helm.towed_speed == 12 // (1 + 2)
    battle.run_to(1, 9)
    assert (battle.where("Anvil")[0], battle.where("shop-1")[0]) == ("2019", "2020")
    with refused("IMPOSSIBLE", "Nothing can harm shop-1"):
        battle.override("shop-1", damage=1)


def test_a_beam_whose_link_lapses_between_turns_works_again_after_a_quarter_turn():
    battle = face_off(design(boxes=FLAT | {"tractor": 1}), design(boxes=FLAT), 1)
    battle.allocate(Anvil={"tractors": 1})
    seized(battle).allocate(Anvil={"tractors": 1})
    auction(battle, 0, 0)
    battle.run_to(2, 8)
    assert grips(seized(battle)) == [("Anvil", "Brand", 1)]


@pytest.mark.parametrize(("gold", "winner"), [(3, "Gavel"), (2, "Anvil")])
def test_of_two_ships_that_grab_a_third_the_stronger_grip_has_the_first_try(gold, winner):
    battle = Skirmish().place("Red", "Brand", design(), "2010")
    battle.place("Blue", "Anvil", design(), "2009").place("Gold", "Gavel", design(), "2011")
    battle.allocate(Anvil={"tractors": 3}, Gavel={"tractors": 3})
    battle.grab("Anvil", "Brand", go=False)
    battle.grab("Gavel", "Brand")
    battle.bid("Brand", "Anvil", 0, go=False)
    battle.bid("Brand", "Gavel", 0, go=False)
    battle.bid("Anvil", "Brand", 2, go=False)
    battle.bid("Gavel", "Brand", gold)
    assert grips(battle) == [(winner, "Brand", 1)]
