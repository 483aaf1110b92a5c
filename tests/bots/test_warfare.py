"""Electronic warfare and engine doubling."""

import pytest

from starledger import v1 as pb
from starledger.app.offline.simulation import Entrant, Match
from starledger.bots.captain import Captain
from starledger.domain.game.game import Game
from starledger.formats.catalogue import find_design
from tests.support.battle import design
from tests.support.bot_games import setup_of
from tests.support.random_battles import _check_for_leaks, check_record

GUNS = ("disruptor FA",) * 4 + ("phaser-1 FA",) * 4
CRUISER, RAIDER = design(*GUNS), design(*GUNS, engine_doubling=True, ecm=2)


def test_it_buys_ecm_against_an_armed_enemy_and_none_against_an_unarmed_one(drill):
    assert drill(CRUISER, "2120", "A", CRUISER, "2110", "D").bot_form().ecm
    assert not drill(CRUISER, "2120", "A", design(), "2110", "D").bot_form().ecm


def test_it_buys_just_the_eccm_that_cancels_built_in_ecm(drill):
    assert drill(CRUISER, "2120", "A", design(ecm=2), "2110", "D").bot_form().eccm == 2
    assert drill(CRUISER, "2120", "A", design(), "2110", "D").bot_form().eccm == 0


def test_it_answers_ecm_from_its_batteries_before_it_fires(drill):
    battle = drill(CRUISER, "2120", "A", design(), "2108", "D")
    battle.begin_turn(Mark={"ecm": 2})
    battle.run_to(2)
    assert battle.events("retuned")[0].eccm == 2
    assert {shot.shift for each in battle.events("fired") for shot in each.shots} == {0}


def test_it_doubles_its_warp_for_an_attack_and_not_to_close_the_range(drill):
    assert drill(RAIDER, "2120", "A", CRUISER, "2110", "D").bot_form().doubled
    far = drill(RAIDER, "0215", "B", CRUISER, "4215", "A").start()
    far.override("Mark", speed=0)
    assert not far.bot_form().doubled


def test_with_doubled_engines_it_buys_back_the_ecm_that_they_cost(drill):
    assert drill(RAIDER, "2120", "A", CRUISER, "2110", "D").bot_form().ecm >= 4


def test_it_spares_engines_that_are_badly_worn(drill):
    battle = drill(RAIDER, "2120", "A", CRUISER, "2110", "D")
    battle.override("Anvil", boxes={"left-warp": 8, "right-warp": 8})
    assert not battle.bot_form().doubled


@pytest.mark.long
@pytest.mark.parametrize("pacing", [pb.PACING_LIVE, pb.PACING_WINDOWS, pb.PACING_BREAKS])
def test_bots_use_it_all_in_a_game_that_verifies_and_leaks_nothing(pacing):
    fleets = {"Red": ["Prodigal", "Spendthrift"], "Blue": ["Architrave", "Picklock"]}
    entrants = [
        Entrant(seat, Captain(seat), pb.Muster(hex={"ships": [{"design": x} for x in ships]}))
        for seat, ships in ((seat, map(find_design, names)) for seat, names in fleets.items())
    ]
    match = Match(setup_of("fleet-battle", 4, pacing=pacing), entrants, seed=1)
    local, reds_copy = match.local, Game(match.local.game.id)
    while not local.game.ended:
        view, asked = match.next_prompt()
        _check_for_leaks(local, reds_copy, view, asked.prompt.seat)
        match.answer(view, asked)
    check_record(local)
    bodies = (pb.CommitBody.FromString(commit.body) for commit in local.commits)
    events = [event.hex for body in bodies for event in body.events]
    assert {"retuned", "engines_burnt"} <= {each.WhichOneof("kind") for each in events}
    assert any(each.powered.ecm for each in events)
    assert any(each.powered.eccm for each in events)
