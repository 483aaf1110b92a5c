import pytest

from starledger.app.offline.simulation import Entrant, Match, bot_match
from starledger.scenarios.grave_yard.bot import Privateer
from starledger.scenarios.grave_yard.fleets import even_privateers
from tests.support.bot_games import check_that_it_remembers_nothing, is_won_by, setup_of
from tests.support.lengths import seeds
from tests.support.random_player import RandomPlayer


def brings_a_prize_home(seed):
    match = bot_match("grave-yard", {}, ships=2, seed=seed)
    match.play()
    return "retrieve" in match.result().event_counts


def test_bots_bring_a_prize_home():
    assert brings_a_prize_home(seed=0)


@pytest.mark.long
def test_bots_bring_a_prize_home_in_most_games():
    assert sum(map(brings_a_prize_home, range(5))) >= 4


@pytest.mark.parametrize("seed", seeds(4, quick=[0, 1]))
def test_the_bot_beats_random_play(seed):
    ours, theirs = even_privateers(2, 2, seed)
    entrants = [Entrant("Bot", Privateer(seed), ours), Entrant("Dice", RandomPlayer(seed), theirs)]
    match = Match(setup_of("grave-yard"), entrants[:: 1 if seed % 2 else -1], seed)
    assert is_won_by("Bot", match)


def test_a_new_bot_gives_the_order_that_the_old_one_would_have():
    match = bot_match("grave-yard", {}, ships=2, turns=6, seed=3)
    check_that_it_remembers_nothing(Privateer, match)
