"""The bots with racks E, F and G, plasma-D and the shotgun."""

import pytest

from starledger import v1 as pb
from starledger.app.offline.simulation import Entrant, Match
from starledger.domain.game.game import Game
from starledger.formats.catalogue import find_design
from starledger.scenarios import bot_for
from tests.support.bot_games import setup_of
from tests.support.random_battles import _check_for_leaks, check_record

pytestmark = [
    pytest.mark.long,
    pytest.mark.parametrize("pacing", [pb.PACING_LIVE, pb.PACING_WINDOWS], ids=["live", "by post"]),
]


def fought(pacing, red, blue, apart, turns):
    """The events of a battle that has been checked for leaks, and verified."""
    setup, entrants = setup_of("fleet-battle", turns, pacing=pacing), []
    for seat, designs, row, facing in (("Red", red, 8, "D"), ("Blue", blue, 8 + apart, "A")):
        ships = [
            pb.Commission(design=find_design(name), hex=f"{20 + n}{row:02}", facing=facing)
            for n, name in enumerate(designs)
        ]
        entrants.append(Entrant(seat, bot_for(setup, seat), pb.Muster(hex={"ships": ships})))
    match = Match(setup, entrants, seed=1)
    local, own_copy = match.local, Game(match.local.game.id)
    while not local.game.ended:
        view, asked = match.next_prompt()
        _check_for_leaks(local, own_copy, view, asked.prompt.seat)
        match.answer(view, asked)
    check_record(local)
    return [x.hex for commit in local.commits for x in pb.CommitBody.FromString(commit.body).events]


def test_escorts_meet_drones_with_anti_drones_and_plasma_ds(pacing):
    events = fought(pacing, ["Heeler", "Hurdle"], ["Sandfly", "Sandfly", "Sandfly"], 14, 3)
    shots = {(shot.weapon, shot.kind) for each in events for shot in each.fired.shots}
    strikes = {(x.seeker_struck.detail, x.seeker_struck.target.split("-")[0]) for x in events}
    assert ("rack1", "anti-drone") in shots
    assert ("plasma-d", "drone") in strikes


def test_with_no_drones_to_stop_every_rack_is_turned_on_ships(pacing):
    events = fought(pacing, ["Heeler", "Hurdle"], ["Architrave"], 10, 2)
    launched = [each.seeker_launched for each in events]
    heeler = [each.detail for each in launched if each.ship == "Heeler"]
    assert heeler.count("a speed-20 drone") >= 2 <= heeler.count("a speed-32 drone")
    assert "a plasma-d" in {each.detail for each in launched}
    assert any(x.fired.ship == "Architrave" and x.fired.target.startswith("plasma") for x in events)


def test_a_type_r_is_split_among_a_crowd(pacing):
    events = fought(pacing, ["Blowpipe"], ["Heeler"] * 4, 8, 1)
    launched = [each.seeker_launched.detail for each in events]
    assert launched.count("a plasma-f") == 4
