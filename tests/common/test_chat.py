import json

import pytest
from hypothesis import strategies as st

from starledger.client import discord_message, slack_message
from tests.support.chats import shown_by_discord, shown_by_slack
from tests.support.fuzzing import fuzz

SHAPES = {
    "discord": (discord_message, shown_by_discord, 2_000),
    "slack": (slack_message, shown_by_slack, 3_000),
}
PIECES = [
    *("@everyone", "@here", "@channel", "<!channel>", "<@123>", "<@&4>", "<#5>", "<t:0:R>"),
    *("[a](https://example.org)", "<https://example.org|a>", "discord.gg/a", ":wave:", "&amp;"),
    *("**", "_", "~~", "||", "```", "\\", "# ", "-# ", "> ", "- ", "1. ", "19:04", "\n", " ", "a"),
]


def shown(shape, text):
    message, show, _ = SHAPES[shape]
    return show(json.dumps(message(text)))


@fuzz(200, st.sampled_from(list(SHAPES)), st.lists(st.sampled_from(PIECES), min_size=1, max_size=9))
def test_text_is_shown_as_it_was_typed(shape, pieces):
    assert shown(shape, "".join(pieces)) == "".join(pieces)


def test_ordinary_text_is_not_cluttered():
    text = "Club night, turn 2: Red -2.5 (by 2026-03-04 19:04 UTC)."
    assert discord_message(text)["content"] == slack_message(text)["text"] == text


@pytest.mark.parametrize("shape", SHAPES)
def test_long_text_is_cut_between_escapes_and_only_if_it_must_be(shape):
    limit = SHAPES[shape][2]
    assert shown(shape, "a" * limit) == "a" * limit
    assert shown(shape, "a" * (limit + 1)) == "a" * (limit - 1) + "…"
    for mark in ("<", "@", "\N{ROCKET}"):
        cut = shown(shape, mark * limit)
        assert cut == mark * (len(cut) - 1) + "…"
        assert len(cut) >= limit // 4
