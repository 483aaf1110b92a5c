"""Whole games in which bots use a design's own weapons, a UIM, and fighters' fusion beams."""

import pytest

from starledger import v1 as pb
from starledger.app.offline.simulation import Entrant, Match
from starledger.bots.captain import Captain
from starledger.domain.game.game import Game
from starledger.formats.catalogue import find_design
from tests.support.bot_games import setup_of
from tests.support.random_battles import _check_for_leaks, check_record


def shots_in_a_game(red, blue, pacing):
    """It must verify deeply, and leak nothing. Each shot comes with the name of its firer."""
    fleets = {"Red": find_design(red), "Blue": find_design(blue)}
    entrants = [
        Entrant(seat, Captain(seat), pb.Muster(hex={"ships": [{"design": design}]}))
        for seat, design in fleets.items()
    ]
    match = Match(setup_of("fleet-battle", 6, pacing=pacing), entrants, seed=1)
    local, reds_copy = match.local, Game(match.local.game.id)
    while not local.game.ended:
        view, asked = match.next_prompt()
        _check_for_leaks(local, reds_copy, view, asked.prompt.seat)
        match.answer(view, asked)
    check_record(local)
    bodies = (pb.CommitBody.FromString(commit.body) for commit in local.commits)
    volleys = (event.hex.fired for body in bodies for event in body.events)
    return [(volley.ship, shot) for volley in volleys for shot in volley.shots]


@pytest.mark.long
@pytest.mark.parametrize("pacing", [pb.PACING_LIVE, pb.PACING_WINDOWS, pb.PACING_BREAKS])
class TestBots:
    def test_they_fire_a_designs_own_weapons(self, pacing):
        shots = shots_in_a_game("Just Desserts", "Architrave", pacing)
        assert {"Custard Cannon", "Hard Stare"} <= {shot.kind for _, shot in shots if shot.damage}

    def test_they_use_a_uim(self, pacing):
        """A duel may be settled inside range 3, where it is no help."""
        games = (shots_in_a_game("Stop Hit", foe, pacing) for foe in ("Billhook", "Architrave"))
        assert any(shot.aid == "uim" for shots in games for _, shot in shots)

    def test_their_fighters_fire_fusion_beams(self, pacing):
        shots = shots_in_a_game("Tool Chest", "Architrave", pacing)
        assert any(ship.startswith("fighter") and shot.kind == "fusion" for ship, shot in shots)
