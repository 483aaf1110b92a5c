"""The bot's curve for a boarding action, held to the odds that the dice really give."""

from collections import Counter
from functools import cache

import pytest

from starledger.scenarios.grave_yard.bot.posts import Post


@cache
def totals(dice):
    if not dice:
        return {0: 1.0}
    chances = Counter()
    for total, chance in totals(dice - 1).items():
        for face in range(1, 7):
            chances[total + face] += chance / 6
    return chances


@cache
def exact(ours, theirs):
    """A tie is rolled again."""
    if not (ours and theirs):
        return float(ours > 0)
    won = decided = 0
    for mine, chance in totals(ours).items():
        for others, its_chance in totals(theirs).items():
            if mine > others:
                won += chance * its_chance * (1 if mine > 2 * others else exact(ours, theirs - 1))
            elif mine < others <= 2 * mine:
                won += chance * its_chance * exact(ours - 1, theirs)
            decided += chance * its_chance * (mine != others)
    return won / decided


@pytest.mark.parametrize(("ours", "theirs"), [(0, 1), (1, 1), (2, 1), (2, 3), (7, 5), (11, 12)])
def test_the_curve_is_within_a_hundredth_in_small_fights_and_large(ours, theirs):
    post = Post(100, ours, theirs, 0, 0, kept_empty=False, beam_dice=False)
    assert post.wins(ours, theirs) == pytest.approx(exact(ours, theirs), abs=0.01)
