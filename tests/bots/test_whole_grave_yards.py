"""An illegal order is refused, and so fails any game that is played here."""

from itertools import product

import pytest

from starledger import v1 as pb
from starledger.app.offline.casting import CASTS
from starledger.app.offline.line_ups import even_privateers
from starledger.app.offline.simulation import Entrant, Match, bot_match
from starledger.bots.privateer import Privateer
from starledger.bots.random_player import RandomPlayer
from starledger.domain.scenarios import SCENARIOS
from starledger.domain.thrust.design import has_tug_drive
from tests.support.lengths import seeds


def test_every_refereed_scenario_has_a_bot():
    assert set(CASTS) == {name for name, each in SCENARIOS.items() if each.referee}


def test_bots_bring_a_prize_home_in_most_games():
    matches = [bot_match("grave-yard", {}, ships=2, seed=seed) for seed in range(5)]
    for match in matches:
        match.play()
    assert sum("retrieve" in match.debrief().event_counts for match in matches) >= 4


@pytest.mark.parametrize("seed", seeds(4, quick=[0, 1]))
def test_the_bot_beats_random_play(seed):
    ours, theirs = even_privateers(2, 2, seed)
    entrants = [Entrant("Bot", Privateer(seed), ours), Entrant("Dice", RandomPlayer(seed), theirs)]
    setup = pb.Setup(title="Test", scenario="grave-yard", refereed=True)
    match = Match(setup, entrants[:: 1 if seed % 2 else -1], seed)
    match.play()
    assert match.debrief().score.standings.winners == ["Bot"]


def test_a_new_bot_gives_the_order_that_the_old_one_would_have():
    match, veteran = bot_match("grave-yard", {}, ships=2, turns=6, seed=3), Privateer(7)
    while not match.local.game.ended:
        view, asked = match.next_prompt()
        assert veteran(view, asked) == Privateer(7)(view, asked)
        match.answer(view, asked)


@pytest.mark.parametrize(("players", "ships"), list(product([2, 3, 4, 5], [1, 2, 4])))
def test_the_sides_are_even_and_each_player_has_boarders_and_a_tug(players, ships):
    for seed in range(10):
        musters = even_privateers(players, ships, seed)
        fleets = [[ship.design for ship in each.thrust.ships] for each in musters]
        north, south = (sum(d.points for each in fleets[n::2] for d in each) for n in (0, 1))
        assert abs(north - south) <= (north / 8 if players % 2 else 0)
        for fleet in fleets:
            assert (len(fleet), sum(map(has_tug_drive, fleet))) == (ships, ships > 1)
            assert all(design.marines for design in fleet)
