from pathlib import Path

import pytest

from tests.support.league_nights import sheet_of


@pytest.fixture
def play(online):
    """Plays a private game to its end, and gives its id."""

    def played(title, **totals):
        Path("sheet.csv").write_text(sheet_of(**totals))
        game_id = online.json(f"new '{title}' --private --sheet sheet.csv")["game_id"]
        online("end")
        return game_id

    return played


@pytest.fixture
def club(online, play):
    """A league with one game, "First", in which Red beat Blue, who beat Gold."""
    online("league new Club")
    online(f"league add {play('First', Red=30, Blue=20, Gold=10)}")
    return online


@pytest.fixture
def points(online):
    def read(flags=""):
        members = online.json(f"league table {flags}")["members"]
        return {each["name"]: each["points"] for each in members}

    return read
