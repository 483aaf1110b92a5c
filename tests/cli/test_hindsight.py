"""Looking back from the command line."""

import time
from datetime import datetime, timedelta

import pytest

from starledger import v1 as pb
from starledger.cli.render import views


@pytest.fixture
def in_india(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "IST-5:30")
        time.tzset()
        yield
    time.tzset()


def test_the_servers_times_are_local_and_a_players_words_are_not_touched(online, in_india):
    online("new Friday --vote --sheet examples/club-night.csv")
    online("dispute open 3 'Say 2027-01-02\u00a014:29 UTC'")
    view = online.json("dispute show")
    closes = datetime.fromisoformat(view["dispute"]["closes"])
    assert f"{closes:%H:%M} UTC" in view["trail"][0]["text"]
    shown = online("dispute show")
    assert f"can vote until {closes + timedelta(hours=5.5):%Y-%m-%d %H:%M} IST." in shown
    assert '"Say 2027-01-02 14:29 UTC"' in shown
    assert shown.count("UTC") == 1


def test_a_stale_proposal_is_not_offered_and_a_closed_dispute_says_what_changed(night):
    night("dispute open 3 Refit --fix 3.bpv=150")
    night("dispute open 3 'Two refits' --fix 3.bpv=160")
    first, second = (view["dispute"]["id"] for view in night.json("dispute list")["disputes"])
    night(f"dispute uphold {second}")
    closed = night(f"dispute show {second}")
    assert all(each in closed for each in ("BPV 140", "now reads", "closed by Host"))
    assert f"Proposal {first + 1} can no longer be applied." in night("dispute show")
    night("dispute propose --fix 3.bpv=170")
    night("dispute uphold")
    assert "BPV 170" in night("explain 3")


def test_an_event_that_nobody_sent_is_signed_by_the_server():
    assert views.signature(pb.Entry(kind="vote-recalled")).startswith("the server, ")
