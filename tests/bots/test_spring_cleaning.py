import pytest

from starledger import v1 as pb
from starledger.domain.hex.space.map import HEXES, within
from starledger.scenarios import bot_for
from tests.support.battle import design

GUNS = ["phaser-1"] * 4
MARK = design("phaser-3")
BATTERED = {"forward-hull": 10, "shield-2": 24, "shield-3": 20, "shield-4": 20, "shield-5": 20}
NO_ENGINES = {"left-warp": 0, "right-warp": 0, "impulse": 0, "apr": 20}
EITHER_PACE = pytest.mark.parametrize(
    "rulings", [{}, {"impulses": 16, "turns": "easy"}], ids=["standard", "fast play"]
)


def patch(centre, radius):
    return [place.label for place in within(HEXES[centre], radius)]


def targets(battle):
    return {target for target, _ in battle.shots()}


@pytest.mark.parametrize(("bpv", "fires"), [(80, True), (60, False), (40, False)])
def test_it_fires_only_for_a_positive_size_factor(arena, bpv, fires):
    battle = arena(design(*GUNS, bpv=170, boxes=NO_ENGINES), design("phaser-3", bpv=bpv), "2122")
    battle.play_turns(1)
    assert bool(battle.shots()) == fires


def test_it_passes_the_little_guy_to_attack_a_giant(arena):
    battle = arena(design(*GUNS), design("phaser-3", bpv=45), "1718")
    battle.place("Gold", "Giant", design("phaser-3", bpv=300), "2714", "A").play_turns(1)
    assert targets(battle) == {"Giant"}


def test_its_prize_counts_toward_its_size(arena):
    battle = arena(design(*GUNS, boxes=NO_ENGINES), design("phaser-3", bpv=60), "2122")
    battle.place("Gold", "Prize", design(boxes=NO_ENGINES), "3510").override("Prize", captor="Red")
    battle.play_turns(1)
    assert battle.shots() == []


def test_a_ship_too_big_to_score_is_traded_in(arena):
    battle = arena(design(*GUNS, bpv=300), design("phaser-3", bpv=60), "4015", shops=["2318"])
    battle.play_turns(1)
    assert [loss.ship for loss in battle.events("chop")] == ["Anvil"]


@EITHER_PACE
@pytest.mark.parametrize("shop", ["2114", "2125", "1724"])
def test_it_takes_a_battered_ship_to_a_shop_for_its_tough_guy_points(arena, shop, rulings):
    battle = arena(design(*GUNS), MARK, "4015", shops=[shop], **rulings)
    battle.override("Anvil", boxes=BATTERED)
    battle.play_turns(1)
    assert [loss.ship for loss in battle.events("chop")] == ["Anvil"]


def test_it_takes_a_prize_to_a_shop(arena):
    battle = arena(design(*GUNS), MARK, "3020", "A", shops=["3212"])
    battle.override("Mark", captor="Red")
    battle.play_turns(1)
    assert [loss.ship for loss in battle.events("chop")] == ["Mark"]


def test_it_cloaks_for_the_run_to_a_shop(arena):
    battle = arena(design(*GUNS, cloak=6), MARK, "4015", shops=["2110"])
    battle.override("Anvil", boxes=BATTERED)
    battle.begin_turn()
    battle.run_to(1, 3)
    assert battle["Anvil"].readiness.cloaked


def test_a_healthy_ship_steers_round_the_shops_in_its_way(arena):
    battle = arena(design(*GUNS), MARK, "2108", shops=["2120", "2018", "2216"])
    battle.play_turns(2)
    assert (battle.events("chop"), targets(battle)) == ([], {"Mark"})


@pytest.mark.parametrize(("warp_lost", "blows_up"), [(15, True), (13, False)])
def test_it_self_destructs_only_a_wreck_that_can_reach_no_shop(arena, warp_lost, blows_up):
    battle = arena(design(*GUNS), MARK, "4015")
    engines = {"left-warp": 15, "right-warp": warp_lost, "impulse": 3}
    battle.override("Anvil", boxes=BATTERED | engines)
    battle.play_turns(1)
    assert bool(battle.events("self_destruct")) == blows_up


@pytest.mark.parametrize(
    ("terrain", "marked", "enters"),
    [
        (pb.TERRAIN_ASTEROIDS, 1, False),
        (pb.TERRAIN_DRAG, 1, False),
        (pb.TERRAIN_HEAT, 20, False),
        (pb.TERRAIN_HEAT, 1, True),
    ],
)
def test_it_steers_round_terrain_that_would_hurt_it(arena, terrain, marked, enters):
    hexes = patch("2116", 1)
    battle = arena(design(*GUNS), MARK, "2106", terrain={terrain: hexes})
    battle.override("Mark", speed=0)
    battle.override("Anvil", boxes={"shield-4": marked})
    battle.begin_turn()
    flown = {ship.helm.hex for ship in battle.track("Anvil", 2)}
    assert bool(flown & set(hexes)) == enters
    assert battle["Anvil"].range_to(battle["Mark"]) < 8


def test_it_slows_down_among_asteroids(arena):
    rocks = {pb.TERRAIN_ASTEROIDS: patch("2122", 4)}
    assert arena(design(*GUNS), MARK, "4005", "A", terrain=rocks).bot_form().speed == 14
    assert arena(design(*GUNS), MARK, "4005", "A").bot_form().speed > 14


def test_it_turns_before_the_barrier(arena):
    battle = arena(design(*GUNS), MARK, "2110")
    battle.override("Anvil", hex="0815", facing="E")
    battle.play_turns(1)
    assert (battle.marked("Anvil"), battle["Anvil"].helm.flown > 10) == ([0] * 6, True)


def test_it_takes_the_refits_that_keep_it_in_its_class(arena):
    refits = [pb.Refit(name="paint", bpv=6), pb.Refit(name="armour", bpv=15)]
    battle = arena(design(*GUNS, bpv=90, refits=refits), MARK, "2110").start()
    assert battle["Anvil"].design.sheet.bpv == 96


def test_of_two_refits_that_take_the_same_boxes_it_makes_only_the_dearer(arena):
    refits = [
        pb.Refit(name="labs", bpv=2, boxes={"shuttle": -2, "lab": 2}),
        pb.Refit(name="power", bpv=5, boxes={"shuttle": -2, "apr": 2}),
    ]
    battle = arena(design(*GUNS, bpv=90, refits=refits), MARK, "2110").start()
    assert battle["Anvil"].design.sheet.bpv == 95


def test_it_launches_fighters_and_they_fly_to_the_enemy_and_fire(arena):
    gun = pb.Mount(kind="phaser-3", arc="FA")
    fighters = [pb.Squadron(count=2, speed=12, damage=8, weapons=[gun])]
    battle = arena(design("phaser-3", boxes=NO_ENGINES, fighters=fighters), MARK, "2517")
    battle.play_turns(1)
    launched = {each.target for each in battle.events("craft_launched")}
    assert len(launched & {fired.ship for fired in battle.events("fired")}) == 2


def test_now_and_then_it_launches_a_shuttle_at_an_enemy_alongside(arena):
    battle = arena(design("phaser-3", boxes=NO_ENGINES), MARK, "2122")
    battle.begin_turn()
    battle.wait_for(pb.QUESTION_ACTIVITY)
    view, asked = battle.prompted("Red")
    orders = [
        bot_for(pb.Setup(scenario="spring-cleaning"), str(seed))(view, asked) for seed in range(40)
    ]
    assert 4 <= sum(len(order.activity.craft_launches) for order in orders) <= 20


def alongside(arena, theirs, transporters=2, **rulings):
    ours = design("phaser-3", boxes=NO_ENGINES | {"transporter": transporters})
    battle = arena(ours, theirs, "2120", **rulings)
    battle.override("Mark", boxes={"shield-1": 30})
    return battle


def test_it_raids_the_best_weapons_through_a_down_shield_and_raises_its_own_again(arena):
    battle = alongside(arena, design("phaser-3", "photon RA", "photon RA"))
    battle.play_turns(1)
    assert [raid.detail.split(":")[0] for raid in battle.events("raided")] == ["photon1", "photon2"]
    assert [switch.on for switch in battle.events("switched")] == [False, True]


def test_its_raid_stands_when_another_player_raids_the_same_weapon(arena):
    battle = arena(design("phaser-3", boxes=NO_ENGINES), design("photon RA"), "2120")
    battle.place("Gold", "Crow", design(bpv=20), "2123").override("Mark", boxes={"shield-1": 30})
    battle.begin_turn()
    battle.beam("Crow", "Mark", raid="photon1")
    assert sorted(raid.ship for raid in battle.events("raided")) == ["Anvil", "Crow"]


def test_two_of_its_ships_do_not_raid_the_same_weapon(arena):
    raider = design("phaser-3", bpv=50, boxes=NO_ENGINES | {"transporter": 1})
    battle = arena(raider, design("phaser-3 RA", "photon RA"), "2120")
    battle.place("Gold", "Prize", design(), "0203").override("Prize", captor="Red")
    battle.play_turns(1)  # It flies the prize into a shop, and so draws a second raider.
    battle.wait_for(pb.QUESTION_ENERGY)
    battle.override("Anvil 2", hex="2123", facing="A")
    battle.override("Mark", boxes={"shield-1": 30})
    battle.play_turns(1)
    raids = {raid.ship: raid.detail.split(":")[0] for raid in battle.events("raided")}
    assert sorted(raids) == ["Anvil", "Anvil 2"]
    assert sorted(raids.values()) == ["ph1", "photon1"]


def test_it_keeps_its_shield_up_in_the_face_of_heavy_fire(arena):
    battle = alongside(arena, design(*GUNS * 2))
    battle.play_turns(1)
    assert battle.events("raided") == battle.events("switched") == []


def test_it_boards_a_weak_crew_and_carries_on_to_a_capture(arena):
    battle = alongside(arena, design("phaser-3", boarding_parties=1), transporters=5, impulses=16)
    while "Mark" in battle and not battle["Mark"].is_captured and battle.now.turn < 6:
        battle.play_turns(1)
    assert [(each.player, each.ship) for each in battle.events("capture")] == [("Red", "Mark")]


def test_it_shoves_an_enemy_into_a_shop(arena):
    hulk = design("phaser-3", boxes={"battery": 0})
    battle = arena(design("phaser-3"), hulk, "2116", shops=["2114"])
    battle.play_turns(2)
    assert [(each.player, each.ship) for each in battle.events("stuff")][:1] == [("Red", "Mark")]


def test_a_ship_that_cannot_shove_rotates_an_enemy_in(arena):
    hulk = design("phaser-3", boxes={"battery": 0})
    battle = arena(design("phaser-3", boxes=NO_ENGINES), hulk, "2123", shops=["2222"])
    battle.play_turns(2)
    assert [(each.player, each.ship) for each in battle.events("stuff")] == [("Red", "Mark")]


def test_it_resists_a_tractor(arena):
    battle = arena(design("phaser-3", boxes=NO_ENGINES), design(boxes={"battery": 0}), "2123")
    battle.begin_turn(Mark={"tractors": 3})
    grab = pb.Activity(grabs=[pb.Grab(ship="Mark", target="Anvil")])
    battle.wait_for(pb.QUESTION_ACTIVITY)
    battle.send("Blue", order=pb.Order(prompt=battle.asked("Blue").prompt.id, activity=grab))
    battle.run_to(1, 2)
    assert [each.detail for each in battle.events("tractor_failed")] == ["it is outbid"]


def test_far_from_everybody_it_passes_but_goes_on_steering(arena):
    battle = arena(design(*GUNS), MARK, "4005")
    battle.begin_turn()
    battle.run_to(1, 3)
    assert pb.QUESTION_MOVE in battle.game.play.passes["Red"].still_ask
