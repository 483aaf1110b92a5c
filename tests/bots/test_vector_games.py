"""The Grave Yard's bot under vector movement."""

import pytest

from starledger import v1 as pb
from starledger.app.offline.simulation import Entrant, bot_match
from starledger.app.reading.boards import board_view
from starledger.domain.game.game import Game
from starledger.domain.game.narration.events import event_line
from starledger.domain.game.record.chain import withhold
from starledger.scenarios import scenario_of
from starledger.scenarios.grave_yard.bot import Privateer
from starledger.scenarios.grave_yard.fleets import even_privateers
from tests.support.bot_games import MatchOfPeople, setup_of
from tests.support.random_battles import check_record

VECTOR = {"movement": "vector"}


def test_bots_burn_to_a_derelict_and_bring_it_home_in_a_game_that_verifies_and_leaks_nothing():
    fleets = zip(("Red", "Blue"), even_privateers(2, 1, 0), strict=True)
    entrants = [Entrant(name, Privateer(name), muster) for name, muster in fleets]
    match = MatchOfPeople(setup_of("grave-yard", 14, VECTOR), entrants, 0)
    reds_copy = Game(match.local.game.id)
    while not match.local.game.ended:
        view, asked = match.next_prompt()
        for commit in match.local.commits[reds_copy.commits :]:
            reds_copy.follow(withhold(commit, ["Red"]))
        assert asked.prompt.seat != "Red" or view == board_view(reds_copy, ["Red"], ["Red"])
        match.answer(view, asked)
    assert "retrieve" in match.result().event_counts
    check_record(match.local)
    bodies = [pb.CommitBody.FromString(each.body) for each in match.local.commits]
    scenario = scenario_of(match.local.game)
    lines = [event_line(scenario, event, body.actor) for body in bodies for event in body.events]
    assert any(", MD" in line and ", facing " in line for line in lines)


@pytest.mark.long
def test_bots_bring_a_prize_home_in_most_vector_games():
    matches = [bot_match("grave-yard", VECTOR, ships=2, seed=seed) for seed in range(5)]
    for match in matches:
        match.play()
    assert sum("retrieve" in match.result().event_counts for match in matches) >= 4
