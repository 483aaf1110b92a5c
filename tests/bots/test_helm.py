import pytest

from starledger import v1 as pb
from starledger.domain.hex.house_rules import FAST_PLAY
from starledger.domain.hex.space.facing import facing_shield
from tests.support.battle import design
from tests.support.lengths import long

MARK = design("phaser-3")
GUNSHIP = design(*["phaser-1"] * 8)
EITHER_PACE = pytest.mark.parametrize("rulings", [{}, FAST_PLAY], ids=["standard", "fast play"])


@EITHER_PACE
def test_it_comes_about_to_bring_its_heavy_weapons_to_bear(drill, rulings):
    battle = drill(design(*["photon FA"] * 2), "2112", "A", MARK, "2122", "D", **rulings)
    battle.begin_turn()
    battle.run_to(4)
    assert battle.shots("photon")[:2] == [("Mark", battle.shots()[0][1])] * 2


@EITHER_PACE
def test_a_ship_with_stern_guns_closes_before_it_turns_them_on_the_enemy(drill, rulings):
    ours = design(*["photon RA", "phaser-1 RX"] * 4)
    battle = drill(ours, "3315", "E", MARK, "0915", "B", **rulings)
    battle.begin_turn()
    battle.run_to(5)
    assert len(battle.shots("photon")) >= 4


def test_it_makes_its_safe_high_energy_turn_on_an_enemy_close_behind(drill):
    battle = drill(design(*["photon FA"] * 4), "2112", "A", MARK, "2116", "A")
    battle.begin_turn()
    battle.run_to(2)
    assert (len(battle.events("het")), battle.events("broke_down")) == (1, [])
    assert len(battle.shots("photon")) == 4


def test_it_turns_a_down_shield_away(drill):
    def times_bow_on(marked):
        battle = drill(design(*["phaser-1"] * 2), "2124", "A", GUNSHIP, "2112", "D")
        battle.override("Anvil", boxes={"shield-1": marked})
        battle.begin_turn()
        near = (ship for ship in battle.track("Anvil", 2) if ship.range_to(battle["Mark"]) <= 5)
        return sum(facing_shield(ship, battle["Mark"]) == 0 for ship in near)

    assert times_bow_on(30) < times_bow_on(1) / 2


@EITHER_PACE
@pytest.mark.parametrize(("at", "facing"), [("0101", "F"), long("2102", "A"), long("4015", "C")])
def test_it_comes_away_from_the_edge_of_the_map(drill, at, facing, rulings):
    battle = drill(design("phaser-3", turn_mode="F"), at, facing, MARK, "2116", "A", **rulings)
    ranges = []
    for turn in range(2, 7):
        battle.begin_turn()
        ranges += [ship.range_to(battle["Mark"]) for ship in battle.track("Anvil", turn)]
    assert "Anvil" in battle
    assert min(ranges) <= 3


def test_a_ship_with_no_weapons_left_disengages(drill):
    battle = drill(design("plasma-s"), "2115", "A", MARK, "2125", "A", **FAST_PLAY)
    battle.override("Anvil", boxes={"plasma1": 1})
    battle.begin_turn()
    battle.run_to(4)
    assert [loss.ship for loss in battle.events("disengage")] == ["Anvil"]


def test_it_runs_from_plasma_until_it_has_faded(drill):
    battle = drill(design("phaser-3"), "2114", "A", design("plasma-r"), "2102", "D")
    battle.begin_turn(Mark={"arming": [pb.Arming(weapon="plasma1")]})
    battle.launch("Mark", "plasma1", "Anvil")
    battle.run_to(3)
    assert sum(hit.damage for hit in battle.events("seeker_struck")) < 50


def test_a_stopped_ship_turns_on_the_spot_to_face_the_enemy(drill):
    base = design("phaser-1 FA", boxes={"left-warp": 0, "right-warp": 0, "apr": 6})
    battle = drill(base, "2115", "A", MARK, "2515", "A")
    battle.begin_turn()
    battle.run_to(2)
    assert battle["Anvil"].helm.facing == "B"
