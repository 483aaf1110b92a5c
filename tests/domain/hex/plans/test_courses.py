from random import Random

import pytest

from starledger import v1 as pb
from starledger.domain.hex.space.map import HEXES, LETTERS
from tests.support.battle import design
from tests.support.lengths import seeds
from tests.support.plans import PlannedArena, by_post


def flying(plan, speed=16, brand=0, turns=1, **setup):
    battle = by_post(window=32, **setup)
    battle.allocate(Anvil={"speed": speed}, Brand={"speed": brand})
    battle.notes = battle.file("Blue", plan)
    battle.run_to(1 + turns)
    return battle


def hexes(battle):
    return [place for _, place, _ in battle.track()]


def test_a_hex_a_little_off_the_bow_is_reached_by_sideslips_in_as_many_moves_as_its_range():
    assert (12, "2215", "A") in flying("head for 2215").track()


@pytest.mark.parametrize("turns", ["counted", "easy"])
@pytest.mark.parametrize("goal", ["2021", "2120", "1722", "2618", "1020", "2026"])
def test_a_hex_on_any_side_is_reached_even_inside_the_turning_circle(goal, turns):
    battle = by_post(at="4001", window=32, turns=turns)
    battle.allocate(Anvil={"speed": 16})
    battle.file("Blue", f"head for {goal}")
    battle.run_to(3)
    assert goal in hexes(battle)


def test_hexes_are_headed_for_in_turn():
    path = hexes(flying("head for 2016; head for 2612"))
    assert path.index("2016") == 3
    assert path.index("2612") == 10


def test_a_plotted_move_comes_before_a_course_and_a_later_course_takes_over():
    battle = flying("straight; 4: slip left; from 13: head for 1010")
    assert hexes(battle)[:6] == ["2019", "1919", "1918", "1917", "1916", "1915"]
    assert "1010" in hexes(battle)


def test_a_course_that_another_shuts_out_is_noted():
    assert flying("pursue; flee").notes == [
        '"pursue" comes before this course, for as long as it stands.'
    ]


def test_a_pursuer_catches_a_slower_ship_that_crosses_its_bow():
    battle = by_post(at="1410", facing="C", window=1)
    battle.allocate(Anvil={"speed": 20}, Brand={"speed": 8})
    battle.file("Blue", "pursue Brand")
    while battle["Anvil"].range_to(battle["Brand"]):
        battle.go()
    assert battle.now.turn == 1


def test_a_pursuer_keeps_about_its_range():
    battle = flying("pursue at 5", speed=8, turns=4)
    ranges = [HEXES[place].range_to(HEXES["2010"]) for place in hexes(battle)[5:]]
    assert 4 <= min(ranges) <= max(ranges) <= 6


def test_fleeing_turns_away_and_opens_the_range():
    battle = flying("flee", speed=8, turns=3, at="2014")
    assert battle["Anvil"].range_to(battle["Brand"]) >= 15


def test_a_course_with_a_range_is_followed_only_while_its_target_is_that_near():
    path = hexes(flying("straight; flee within 5", speed=8, turns=2))
    assert path[:5] == ["2019", "2018", "2017", "2016", "2015"]
    assert min(HEXES[place].range_to(HEXES["2010"]) for place in path) >= 4


@pytest.mark.parametrize("seed", seeds(8, quick=range(4)))
def test_no_course_runs_into_the_barrier_or_a_shop(seed):
    random = Random(seed)
    shops = [f"{random.randint(3, 40):02}{random.randint(3, 12):02}" for _ in range(4)]
    anvil = design(turn_mode=random.choice("BDF"), boxes={"left-warp": 20})
    battle = by_post(anvil, at="0103", kind=PlannedArena, shops=shops, window=32)
    battle.override("Anvil", facing=random.choice(LETTERS))
    battle.allocate(Anvil={"speed": random.choice([9, 16, 20])})
    battle.file("Blue", ["straight", "flee", "pursue", "head for 4230"][seed % 4])
    battle.run_to(7)
    assert battle.news("bounced") == []
    assert len(battle.track()) >= 6 * 9
    assert "Anvil" in battle


def test_with_easy_turns_a_fast_ship_does_not_slip_along_the_edge_into_a_corner():
    battle = by_post(at="0103", kind=PlannedArena, window=32, turns="easy")
    battle.override("Anvil", hex="3612", facing="C")
    battle.allocate(Anvil={"speed": 20})
    battle.file("Blue", "straight")
    battle.run_to(3)
    assert (battle.news("bounced"), len(battle.track()) > 40) == ([], True)


@pytest.mark.parametrize("turns", ["counted", "easy"])
@pytest.mark.parametrize(("speed", "goes_round"), [(16, True), (6, False)])
def test_a_pursuit_can_go_round_asteroids_that_would_harm_it(turns, speed, goes_round):
    rocks = [f"{x}{y}" for x in range(18, 23) for y in (13, 14)]
    terrain = {pb.TERRAIN_ASTEROIDS: rocks}
    battle = by_post(at="2006", kind=PlannedArena, terrain=terrain, window=32, turns=turns)
    battle.allocate(Anvil={"speed": speed})
    battle.file("Blue", "pursue Brand avoiding asteroids")
    assert "pursue Brand avoiding asteroids" in battle.plan().text
    battle.run_to(4)
    assert "2006" in hexes(battle)
    assert set(rocks).isdisjoint(hexes(battle)) == goes_round


def test_a_course_stays_on_a_map_that_has_no_barrier():
    assert "Anvil" in flying("flee", speed=20, turns=5)


def test_a_shop_is_flown_round_unless_it_is_headed_for():
    setup = {"kind": PlannedArena, "shops": ["2016"]}
    assert "2012" in hexes(flying("head for 2012", **setup))
    assert [each.ship for each in flying("head for shop-1", **setup).events("chop")] == ["Anvil"]


def test_a_dry_run_shows_the_path_that_is_then_flown_and_files_nothing():
    plan = "4: slip right; from 9: head for 3010; 25: decelerate"
    battle = by_post(window=32)
    changes = [pb.SpeedChange(impulse=9, speed=20)]
    form = pb.EnergyForm(ship="Anvil", speed=16, speed_changes=changes)
    prompt = battle.game.play.prompts["Blue"].id
    battle.send("Blue", order=pb.Order(prompt=prompt, energy=pb.Allocation(forms=[form])))
    ((start, *points),) = (path.points for path in battle.dry_run("Blue", plan).paths)
    assert battle.plan() is None
    battle.file("Blue", plan)
    stopped = pb.Allocation(forms=[pb.EnergyForm(ship="Brand")])
    battle.send("Red", order=pb.Order(prompt=prompt, energy=stopped))
    battle.run_to(2)
    assert (start.impulse, start.hex, start.facing) == (0, "2020", "A")
    assert [(x.impulse, x.hex, x.facing) for x in points if not x.note] == battle.track()
    assert (points[-1].impulse, points[-1].note) == (27, "stops")


def test_a_dry_run_warns_of_illegal_moves_terrain_the_barrier_and_shops():
    rocks = {pb.TERRAIN_ASTEROIDS: ["2003", "2002"]}
    battle = by_post(kind=PlannedArena, terrain=rocks, shops=["1903"])
    battle.override("Anvil", hex="2004")
    battle.allocate(Anvil={"speed": 16})
    tried = battle.dry_run("Blue", "3: left; 8: straight bounce right; 12: het D")
    assert [note.text for note in tried.notes][:2] == [
        "On impulse 2, Anvil enters asteroids in 2003.",
        "On impulse 8, Anvil hits the barrier.",
    ]
    assert [note.line for note in tried.notes if "would drop" in note.text] == [1, 1]
    (path,) = battle.dry_run("Blue", "4: slip left").paths
    assert (path.points[-1].hex, path.points[-1].note) == ("", "enters shop-1 in 1903")
