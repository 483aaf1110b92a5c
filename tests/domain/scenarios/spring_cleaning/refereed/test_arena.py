"""SG.2's barrier, and SG.41 to SG.454: what is on the map, and what may be used there."""

import pytest

from starledger import v1 as pb
from starledger.scenarios.spring_cleaning import SPRING_CLEANING
from tests.support.arena import hulk, meeting
from tests.support.battle import armed, design, gunboat
from tests.support.refereed import illegal
from tests.support.table import refused


def at_the_edge(place="2001", facing="A", **setup):
    arena = meeting(**setup)
    arena.override("Anvil", hex=place, facing=facing)
    arena.allocate(Anvil={"speed": 16})
    return arena


def fly(arena, **how):
    arena.wait_for(pb.QUESTION_MOVE, "Anvil")
    while not arena["Anvil"].is_due_to_move:
        arena.go()
        arena.wait_for(pb.QUESTION_MOVE, "Anvil")
    arena.answer("Blue", move=pb.Movement(manoeuvres=[pb.Manoeuvre(ship="Anvil", **how)]))
    arena.wait_for(pb.QUESTION_ACTIVITY)


@pytest.mark.parametrize(("choice", "facing"), [(pb.STEER_LEFT, "F"), (pb.STEER_RIGHT, "B")])
def test_the_barrier_does_five_damage_and_turns_the_ship_as_its_captain_chooses(choice, facing):
    arena = at_the_edge()
    fly(arena, at_barrier=choice)
    assert arena.where("Anvil") == ("2001", facing)
    assert arena.marked("Anvil") == [5, 0, 0, 0, 0, 0]
    assert arena["Anvil"].helm.speed == 16
    assert arena.game.card.ships["anvil"].facing == facing
    assert arena.awards == []


def test_after_a_bounce_the_turn_mode_starts_again_and_the_ship_flies_on():
    arena = at_the_edge()
    fly(arena, at_barrier=pb.STEER_RIGHT)
    with illegal("turn-mode", "Anvil"):
        arena.move("Anvil", pb.STEER_RIGHT)
    fly(arena)
    assert arena.where("Anvil") == ("2101", "B")


def test_a_ship_bounces_as_often_as_it_must_and_by_default_toward_the_middle():
    arena = at_the_edge("0501")
    fly(arena)
    assert arena.where("Anvil") == ("0501", "B")
    arena.go()
    fly(arena)
    assert arena.where("Anvil") == ("0501", "C")
    assert arena.marked("Anvil") == [10, 0, 0, 0, 0, 0]


def test_a_sideslip_into_the_barrier_strikes_the_shield_that_faces_it():
    arena = at_the_edge("0110")
    fly(arena, steer=pb.STEER_SLIP_LEFT)
    assert arena.marked("Anvil") == [0, 0, 0, 0, 0, 5]


def test_leaving_the_map_is_refused_and_stores_nothing():
    arena = at_the_edge()
    arena.run_to(1, 2)
    commits = len(arena.local.commits)
    with illegal("SG.41", "cannot leave"):
        fly(arena, disengage=True)
    with refused("IMPOSSIBLE", "barrier") as caught:
        arena.override("Anvil", remove=pb.REMOVAL_DISENGAGED)
    assert (caught.value.rule, len(arena.local.commits)) == ("SG.41", commits)


def test_shuttles_and_pfs_have_booster_packs():
    arena = meeting(brand=gunboat())
    assert arena["Brand"].left("booster-pack") == 6
    arena.allocate()
    arena.act("Anvil", craft_launches=[pb.CraftLaunch(ship="Anvil", shuttle="shuttle1")])
    [shuttle] = arena.battle_view.craft
    assert shuttle.helm.speed == 12


def test_asteroids_do_damage_that_scores_for_nobody():
    arena = meeting(terrain={pb.TERRAIN_ASTEROIDS: ["2019"]})
    arena.allocate(Anvil={"speed": 16})
    arena.set_dice(6)
    fly(arena)
    assert (arena.marked("Anvil")[0], arena.awards) == (15, [])


def test_heat_gets_in_where_a_shield_is_down():
    arena = meeting(terrain={pb.TERRAIN_HEAT: ["2020", "2010"]})
    arena.override("Anvil", boxes={"shield-3": 20})
    arena.allocate()
    arena.finish_turn()
    assert (arena["Anvil"].damage.internals, arena["Brand"].damage.internals) == (4, 0)


def test_leaving_a_hex_of_drag_takes_two_moves():
    arena = meeting(terrain={pb.TERRAIN_DRAG: ["2020"]})
    arena.allocate(Anvil={"speed": 4})
    arena.finish_turn()
    assert arena.where("Anvil") == ("2017", "A")


def test_web_cast_between_asteroids_is_free_standing_and_so_fades():
    arena = meeting(design("web-caster"), terrain={pb.TERRAIN_ASTEROIDS: ["2017", "2015"]})
    arena.allocate(Anvil=armed("caster1"))
    arena.wait_for(pb.QUESTION_FIRE, "Anvil")
    cast = pb.WebCast(ship="Anvil", weapon="caster1", hex="2017", direction="A", length=3)
    arena.answer("Blue", fire=pb.Fire(webs=[cast]))
    arena.run_to(1, 6)
    assert [web.hexes[:] for web in arena.battle_view.solid_webs] == [["2017", "2016", "2015"]]
    arena.finish_turn()
    assert not arena.game.play.board.parts(pb.Web)


def test_a_probe_identifies_a_seeking_weapon():
    arena = meeting(brand=design("rack-a"), at="2015")
    arena.allocate(Anvil={"probes": 1})
    arena.next_turn()
    arena.allocate(Anvil={"probes": 1})
    arena.launch("Brand", "rack1", "Anvil")
    [drone] = arena.battle_view.seekers
    arena.act("Anvil", probings=[pb.Probing(ship="Anvil", target=drone.name)])
    [intel] = arena.game.play.lockers["Blue"].parts(pb.Intel).values()
    assert (intel.target, intel.drone) == ("Anvil", "I-M")


def test_a_ship_uses_whatever_known_equipment_its_sheet_has():
    arena = meeting(design(cloak=10, inert={"mauler": 2}))
    arena.allocate(Anvil={"cloak": True})
    arena.act("Anvil", switches=[pb.Switch(ship="Anvil", system=pb.SYSTEM_CLOAK, on=True)])
    assert arena["Anvil"].readiness.cloaked
    assert arena["Anvil"].left("inert") == 2


def test_it_plays_with_the_fast_play_rules():
    fast = SPRING_CLEANING.refereeing.fast_play
    arena = meeting(brand=hulk(), at="2018", shops=["2017"], **fast)
    arena.allocate(Anvil={"speed": 16, "tractors": 2})
    arena.act("Anvil", grabs=[pb.Grab(ship="Anvil", target="Brand")])
    arena.next_turn()
    assert arena.game.rulings["impulses"] == "16"
    assert arena.awards == [("Blue", "SG.534", 100)]
    assert arena.where("Brand")[0] == "2017"
