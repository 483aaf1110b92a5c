import json

import pytest

from starledger.cli.profile import Bookmark, Profile


@pytest.mark.parametrize(
    "damage", [{"bookmarks": {"seat": 3}}, {"hosts": {"localhost": 3}}, {"heads": None}]
)
def test_a_damaged_profile_is_named_and_left_as_it_is(online, damage):
    online("new")
    path = Profile("default").path
    path.write_text(damaged := json.dumps(json.loads(path.read_text()) | damage))
    assert f"{path} is damaged" in online.refusal("standings")
    assert path.read_text() == damaged


def test_a_profile_is_written_only_when_it_changes():
    profile = Profile("default")
    profile.keep_bookmark("localhost", "game", "Red", Bookmark(events=4))
    written = profile.path.stat().st_ino
    profile.keep_bookmark("localhost", "game", "Red", Bookmark(events=4))
    assert profile.path.stat().st_ino == written
