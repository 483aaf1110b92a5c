"""SG.1, SG.2, SG.44 and SG.7: the map, the pile and the draws."""

from itertools import combinations

import pytest

from starledger import v1 as pb
from starledger.domain.game.access.roles import readable_seats
from starledger.domain.game.record.dice import Dice
from starledger.domain.game.record.envelopes import SERVER, opened
from starledger.domain.hex.space.map import HEXES
from tests.support.arena import FAR_SHOPS, Arena, meeting
from tests.support.battle import design, gunboat
from tests.support.refereed import illegal
from tests.support.table import refused


def sheets(number):
    return [design(name=f"Class {n}") for n in range(number)]


def laid_out(seats="Blue Red", rulings=None, **setup):
    arena = Arena(**rulings or {}).stock(seats)
    start = pb.Start(arena=pb.ArenaSetup(designs=sheets(1), without_catalogue=True, **setup))
    arena.local.send(arena.local.host, pb.Command(start=start))
    return arena


def on_the_outer_ring(label):
    return label[:2] in ("01", "42") or label[2:] in ("01", "30")


def drawn(arena, seat):
    return [each.design for each in arena.news("ship_drawn") if each.seat == seat]


def scuttle(arena, *seats):
    arena.wait_for(pb.QUESTION_ENERGY)
    turn = arena.now.turn
    arena.allocate(**{ship: {"self_destruct": True} for x in seats for ship in arena.fleet(x)})
    if arena.now.turn == turn:
        arena.finish_turn()


def test_it_takes_two_players_and_each_starts_with_one_ship():
    with refused("IMPOSSIBLE", "two"):
        laid_out("Blue")
    arena = laid_out("Blue Red Gold")
    arena.wait_for(pb.QUESTION_ENERGY)
    assert sorted(ship.seat for ship in arena.battle_view.ships) == ["Blue", "Gold", "Red"]


def test_the_dice_lay_heat_asteroids_and_drag_inside_a_clear_outer_ring():
    zones = laid_out().battle_view.space.zones
    assert [z.terrain for z in zones] == [pb.TERRAIN_HEAT, pb.TERRAIN_ASTEROIDS, pb.TERRAIN_DRAG]
    hexes = [label for zone in zones for label in zone.hexes]
    assert len(hexes) == len(set(hexes)) > 100
    assert not any(map(on_the_outer_ring, hexes))


@pytest.mark.parametrize(("die", "shops"), [(1, 6), (5, 10)])
def test_the_dice_place_six_to_ten_shops(die, shops):
    arena = Arena().stock("Blue Red")
    arena.set_dice(die)
    setup = pb.ArenaSetup(designs=sheets(1), clear=True)
    arena.local.send(arena.local.host, pb.Command(start=pb.Start(arena=setup)))
    assert len({shop.helm.hex for shop in arena.battle_view.docks}) == shops


def test_a_host_can_lay_out_the_map():
    zones = [pb.Zone(terrain=pb.TERRAIN_DUST, hexes=["1010"], radius=1)]
    battle = laid_out(zones=zones, shops=FAR_SHOPS).battle_view
    [dust] = battle.space.zones
    assert sorted(dust.hexes) == ["0910", "0911", "1009", "1010", "1011", "1110", "1111"]
    assert tuple(shop.helm.hex for shop in battle.docks) == FAR_SHOPS


@pytest.mark.parametrize("shops", [5, 11])
def test_a_host_cannot_have_too_few_shops_or_too_many(shops):
    with refused("BAD_VALUE", "6 to 10") as caught:
        laid_out(shops=[f"{10 + n}10" for n in range(shops)])
    assert caught.value.rule == "SG.2"


def test_only_a_mean_host_puts_terrain_on_the_outer_ring():
    zones = [pb.Zone(terrain=pb.TERRAIN_HEAT, hexes=["0110"])]
    with refused("BAD_VALUE", "outer ring"):
        laid_out(zones=zones)
    assert laid_out(rulings={"mean-edges": "yes"}, zones=zones).battle_view.space.zones[:] == zones


def test_the_pile_has_ten_ships_for_each_player_and_they_draw_from_it():
    arena = Arena().stock("Blue Red Gold", *sheets(40)).deal()
    taken = {int(each.design.split()[1]) for each in arena.news("ship_drawn")}
    assert (len(taken), len(arena.pile.sheets)) == (3, 27)
    assert len(taken | set(arena.pile.sheets)) == 30
    assert arena.pile.sheets[:] != sorted(arena.pile.sheets)


def test_a_new_ship_is_the_top_one_of_the_pile():
    arena = Arena().stock("Blue Red", *sheets(20)).deal()
    top = arena.pile.sheets[0]
    scuttle(arena, "Blue")
    assert drawn(arena, "Blue")[1] == f"Class {top}"


def test_when_the_pile_runs_out_the_discards_are_shuffled_in():
    arena = Arena(impulses=16).stock("Blue Red", *sheets(20)).deal()
    for _ in range(9):
        scuttle(arena, "Blue", "Red")
    assert len({each.design for each in arena.news("ship_drawn")}) == 20
    assert (len(arena.pile.sheets), len(arena.news("pile_shuffled"))) == (0, 1)
    scuttle(arena, "Blue")
    assert arena.news("pile_shuffled")[1].ships == 19
    assert drawn(arena, "Blue")[-1] != drawn(arena, "Red")[-1]
    assert (len(arena.pile.sheets), arena.pile.discards[:]) == (18, [])


def seen_by(arena, grant):
    """All that a reader is sent, but for the time of day and what seals the envelopes."""
    view, readable = arena.local.view(grant), readable_seats(arena.game, [grant])
    view.game.ClearField("create_time")
    view.game.ClearField("update_time")
    seen = [view]
    for commit in arena.local.commits:
        body = pb.CommitBody.FromString(commit.body)
        seen += [body.events[:], [each.events[:] for _, each in opened(commit, body, readable)]]
    return seen


def test_piles_that_differ_below_the_drawn_ships_look_alike_until_the_game_ends(monkeypatch):
    def played():
        arena = Arena().stock("Blue Red", *sheets(20)).deal()
        scuttle(arena, "Blue")
        return arena

    def shuffle(dice, number, count):
        roll = fair(dice, number, count)
        roll.faces[3:] = roll.faces[3:][::-1]
        return roll

    one, fair = played(), Dice.shuffle
    monkeypatch.setattr(Dice, "shuffle", shuffle)
    other = played()
    assert one.pile.sheets[:] == other.pile.sheets[::-1] != other.pile.sheets[:]
    for grant in (*one.grants.values(), one.referee, one.local.host):
        assert seen_by(one, grant) == seen_by(other, grant)
    one.local.send(one.referee, pb.Command(end=pb.End()))
    [locker] = [x for x in one.local.view(one.grants["Red"]).lockers if x.seat == SERVER]
    assert one.pile in [piece.pile for piece in locker.contents.pieces]


def test_ships_start_evenly_spaced_in_a_random_order():
    arena = laid_out("A B C D E F")
    order = arena.news("arena_built")[0].order[:]
    assert sorted(order) == list("ABCDEF") != order
    starts = {each.seat: HEXES[each.hex] for each in arena.news("ship_drawn")}
    gaps = [starts[order[n - 1]].range_to(starts[order[n]]) for n in range(6)]
    assert max(gaps) - min(gaps) <= 6
    assert min(a.range_to(b) for a, b in combinations(starts.values(), 2)) == min(gaps) >= 12


def test_a_ship_starts_armed_at_speed_max_and_heading_as_its_captain_likes():
    arena = Arena().stock("Blue Red", design("photon FA", "phaser-1")).deal()
    [berth] = arena.asked("Blue").hex.berths
    ready = pb.Readied(berth=berth.berth, facing="f", name="Anvil")
    arena.answer("Blue", ready=pb.Readying(ships=[ready]))
    arena.go()
    anvil = arena["Anvil"]
    assert arena.where("Anvil") == (berth.hex, "F")
    assert (anvil.helm.speed, anvil.stores.capacitor, anvil.stores.battery) == (31, "1", "4")
    assert anvil.stores.charges["photon1"].ready
    arena.allocate(Anvil={"speed": 31})
    assert arena["Anvil"].helm.speed == 31


def test_two_captains_who_choose_one_name_both_get_a_ship():
    arena = Arena().stock("Blue Red", design()).deal()
    for seat in ("Blue", "Red"):
        [berth] = arena.game.play.prompts[seat].units
        arena.answer(seat, ready=pb.Readying(ships=[pb.Readied(berth=berth, name="Kite")]))
    assert sorted(ship.name for ship in arena.battle_view.ships) == ["Kite", "Kite 2"]


def test_a_refit_is_the_captains_choice_and_can_change_the_class():
    plus = pb.Refit(name="Plus", bpv=9, weapons=[pb.Mount(kind="phaser-1")])
    arena = Arena().stock("Blue Red", design(refits=[plus])).deal()
    [berth] = arena.game.play.prompts["Blue"].units
    with illegal("SG.44", "Plus"):
        arena.answer("Blue", ready=pb.Readying(ships=[pb.Readied(berth=berth, refits=["Minus"])]))
    ready = pb.Readied(berth=berth, refits=["plus"], name="Anvil")
    arena.answer("Blue", ready=pb.Readying(ships=[ready]))
    arena.go()
    assert {x.player: x.bpv for x in arena.events("launch")} == {"Blue": 109, "Red": 100}
    arena.override("Anvil", hex="2020", facing="A")
    arena.override("Test", hex="2019", facing="D")
    arena.allocate()
    arena.fire("Anvil", "ph1", "Test", dice=[1])
    assert arena.totals["Blue"] == 8 * 0.75


def test_nobody_brings_a_ship_or_buys_extras():
    arena = Arena().stock("Blue Red")
    fleet = pb.HexFleet(ships=[pb.Commission(design=design())])
    with refused("IMPOSSIBLE"):
        arena.send("Blue", muster=pb.Muster(hex=fleet))


def test_a_player_can_be_limited_to_some_sizes():
    sizes = [design(name=f"Size {bpv}", bpv=bpv) for bpv in (60, 125, 126, 300)]
    arena = Arena(impulses=16).stock("Blue Red", *sizes, gunboat(name="Six", bpv=25, flotilla=6))
    arena.limit("Blue", smallest="ca", largest="CA")
    arena.limit("Red", largest="FF")
    arena.deal()
    for _ in range(4):
        scuttle(arena, "Blue", "Red")
    assert set(drawn(arena, "Blue")) == {"Size 126", "Six"}
    assert set(drawn(arena, "Red")) == {"Size 60"}


def test_a_player_can_be_limited_to_some_navies():
    arena = Arena().stock("Blue Red", *sheets(30), design(name="Known", navy="Home Fleet"))
    arena.limit("Blue", navies=["home"])
    scuttle(arena.deal(), "Blue")
    assert drawn(arena, "Blue") == ["Known", "Known"]


def test_one_players_limits_do_not_bring_the_discards_back_early():
    arena = Arena().stock("Blue Red", *sheets(19), design(name="Known", navy="Home Fleet"))
    arena.limit("Blue", navies=["home"])
    scuttle(arena.deal(), "Blue", "Red")
    assert (len(arena.news("pile_shuffled")), len(arena.pile.discards)) == (1, 2)


@pytest.mark.parametrize(
    ("limits", "rule"), [({"smallest": "BB"}, "SG.71"), ({"navies": ["Ruritania"]}, "SG.72")]
)
def test_limits_that_no_ship_meets_are_refused(limits, rule):
    with refused("IMPOSSIBLE", "No design") as caught:
        meeting().limit("Blue", **limits)
    assert caught.value.rule == rule


def demand(arena, victim, *seats):
    for seat in seats:
        berths = [each.berth for each in arena.asked(seat).hex.berths if each.seat == victim]
        arena.answer(seat, redraw=pb.Redraw(berths=berths))
    if arena.question == pb.QUESTION_REDRAW:
        arena.go()


@pytest.mark.parametrize(("seats", "draws"), [(["Red"], 1), (["Red", "Gold"], 2)])
def test_a_majority_of_the_others_can_demand_one_redraw(seats, draws):
    arena = Arena(redraws="yes").stock("Blue Red Gold", *sheets(30)).deal()
    demand(arena, "Blue", *seats)
    assert len(set(drawn(arena, "Blue"))) == draws
    assert arena.question == pb.QUESTION_READY
    arena.go()
    assert arena.fleet("Blue") == drawn(arena, "Blue")[-1:]


def test_a_redraw_never_gives_the_same_design_while_there_is_another():
    arena = Arena(redraws="yes", impulses=16).stock("Blue Red", *sheets(2)).deal()
    for _ in range(6):
        demand(arena, "Blue", "Red")
        assert len(set(drawn(arena, "Blue")[-2:])) == 2
        scuttle(arena, "Blue")


def test_a_player_cannot_demand_their_own_redraw_and_by_default_nobody_is_asked():
    arena = Arena(redraws="yes").stock("Blue Red", *sheets(2)).deal()
    with illegal("SG.73", "at most once"):
        arena.answer("Blue", redraw=pb.Redraw(berths=arena.game.play.prompts["Red"].units))
    assert Arena().stock("Blue Red", *sheets(2)).deal().question == pb.QUESTION_READY
