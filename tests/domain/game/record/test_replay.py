from decimal import Decimal
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from starledger import v1 as pb
from starledger.domain.game.game import Game
from starledger.domain.game.snapshot import restore, take_snapshot
from tests.support.forgery import bodies_of
from tests.support.random_play import random_game
from tests.support.table import awards_in


def replayed(game, commits):
    for commit in commits:
        game.follow(commit)
    return game


@settings(max_examples=60)
@given(seed=st.integers(0, 2**32), length=st.integers(0, 150), cut=st.floats(0, 1))
def test_live_state_full_replay_and_snapshot_plus_tail_agree(seed, length, cut):
    table = random_game(Random(seed), length)
    cut = round(cut * len(table.commits))
    stored = take_snapshot(replayed(Game("test"), table.commits[:cut])).SerializeToString()
    resumed = replayed(restore(pb.Snapshot.FromString(stored)), table.commits[cut:])
    assert table.game == replayed(Game("test"), table.commits) == resumed


def test_in_random_games_that_reach_every_rule_the_awards_add_up_to_the_totals():
    rules = set()
    for table in (random_game(Random(seed), 100) for seed in range(20)):
        sums = dict.fromkeys(table.totals, Decimal(0))
        for body in bodies_of(table.commits):
            for player, rule, points in awards_in(body.events):
                sums[player] += points
                rules.add(rule)
        assert sums == table.totals
    numbers = ["51", "511", "513", "514", "515", "52", "531", "533", "534"]
    assert rules == {"by hand", *(f"SG.{number}" for number in numbers)}
