import asyncio

import pytest

from starledger.app.commands import convoy
from starledger.app.commands.convoy import LARGEST, QUIET_ROUNDS, Convoy


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(convoy, "LONGEST_SECONDS", 3600)


def convoys(games, rounds_apart, *, hangs_up=""):
    """Who goes on in the same round of the event loop, of commands that come so far apart."""

    async def arrive():
        joint, left, now = Convoy(), {}, 0

        async def command(game):
            await joint.join(game)
            left.setdefault(now, []).append(game)

        calls = []
        for now in range((len(games) + 1) * (rounds_apart + QUIET_ROUNDS)):
            if now % rounds_apart == 0 and len(calls) < len(games):
                calls.append(asyncio.create_task(command(game := games[len(calls)])))
            await asyncio.sleep(0)
            if game == hangs_up:
                calls[-1].cancel()
        return left

    return {when: "".join(together) for when, together in asyncio.run(arrive()).items()}


def test_commands_that_keep_coming_go_on_together():
    assert list(convoys("abc", QUIET_ROUNDS // 2).values()) == ["abc"]


def test_none_waits_out_a_lull():
    assert list(convoys("abc", 2 * QUIET_ROUNDS).values()) == ["a", "b", "c"]


def test_a_game_that_has_the_server_to_itself_does_not_wait():
    assert list(convoys("aaa", 50))[1:] == [50, 100]


def test_a_full_convoy_leaves():
    sizes = map(len, convoys("ab" * LARGEST, 3).values())
    assert list(sizes) == [LARGEST, LARGEST]


def test_a_convoy_leaves_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(convoy, "LONGEST_SECONDS", 0)
    assert list(convoys("abc", 3).values()) == ["a", "b", "c"]


def test_a_caller_who_hangs_up_holds_up_nobody():
    assert list(convoys("abc", 3, hangs_up="b").values()) == ["ac"]
