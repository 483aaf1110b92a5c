"""Metrics and health."""

from contextlib import closing

import pytest
from prometheus_client.parser import text_string_to_metric_families

from starledger.client import facts
from tests.support.duel import token_of
from tests.support.post import PostalGame
from tests.support.servers import eventually
from tests.support.transports import get, transport


def reading(server, name, **labels):
    """The servers of one process share their counts, so tests compare two readings."""
    families = text_string_to_metric_families(get(server, "/metrics")[1])
    samples = (sample for family in families for sample in family.samples)
    return sum(
        each.value
        for each in samples
        if each.name == f"starledger_{name}" and labels.items() <= each.labels.items()
    )


@pytest.mark.parametrize("kind", ["grpc", "http"])
def test_calls_are_counted_by_method_and_code_and_timed(server, club_night, kind):
    def readings():
        return [
            reading(server, "calls_total", method="GetHead", code="OK"),
            reading(server, "calls_total", method="GetHead", code="NOT_FOUND"),
            reading(server, "call_seconds_count", method="GetHead"),
        ]

    before = readings()
    with transport(kind, server) as call:
        for game_id in (club_night.id, club_night.id, "missing"):
            call("GetHead", game_id=game_id)
    assert [new - old for new, old in zip(readings(), before, strict=True)] == [2, 1, 3]


@pytest.mark.parametrize("kind", ["grpc", "http"])
def test_a_call_that_is_turned_away_at_the_door_is_counted_once(serve, sqlite_url, kind):
    server = serve(sqlite_url, calls_per_second=1)
    before = reading(server, "calls_total", method="GetServer")
    with transport(kind, server) as call:
        assert "TOO_FAST" in [call("GetServer").outcome for _ in range(5)]
    assert reading(server, "calls_total", method="GetServer") == before + 5


def test_streams_are_counted_while_they_are_open(server, club_night):
    with closing(club_night.watch()) as stream:
        next(stream)
        assert reading(server, "streams", method="WatchGame") == 1
    with transport("http", server) as call:
        call("WatchGame", game_id=club_night.id)
    eventually(lambda: reading(server, "streams") == 0)


def test_commits_are_counted_and_dry_runs_are_not(server, club_night):
    before = reading(server, "commits_total")
    club_night.report(facts.join("Grey"), dry_run=True)
    club_night.report(facts.join("Grey"))
    assert reading(server, "commits_total") == before + 1


def test_deadlines_and_deliveries_are_counted_under_no_name(serve, sqlite_url, receiver):
    server = serve(sqlite_url, allow_webhooks=[receiver.url])
    counts = [("deadlines_total", {})]
    counts += [("webhook_deliveries_total", {"outcome": x}) for x in ("delivered", "failed")]
    before = [reading(server, name, **labels) for name, labels in counts]
    receiver.answers["/hooks"] = iter([500])
    for seat in ("Red", "Blue"):
        server.client(token_of(seat)).create_webhook(receiver.url)
    game = PostalGame(server)
    receiver.awaiting(2)  # Or the prompts might be over before they were posted.
    game.set_deadline(seconds=1)
    for (name, labels), old in zip(counts, before, strict=True):
        eventually(lambda: reading(server, name, **labels) > old)  # noqa: B023
    page = get(server, "/metrics")[1]
    assert not [word for word in (game.id, "Red", "By post", receiver.url) if word in page]


def test_metrics_are_the_operators_unless_they_are_made_public(serve, sqlite_url):
    server = serve(sqlite_url, public_url="https://club.example")
    key = server.service.key.operator_key
    assert get(server, "/metrics")[0] == 403
    assert get(server, "/metrics", authorization=f"Bearer {token_of('Red')}")[0] == 403
    assert get(server, "/metrics", authorization=f"Bearer {key}")[0] == 200
    assert get(server, "/healthz")[0] == 200
    shown = serve(sqlite_url, public_url="https://club.example", public_metrics=True)
    assert get(shown, "/metrics")[0] == 200


def test_health_follows_the_database(serve, cluster):
    server = serve(cluster.new_database())
    assert get(server, "/healthz") == (200, '{"status":"serving"}')
    assert reading(server, "store_up") == 1
    cluster.stop()
    try:
        eventually(lambda: get(server, "/healthz") == (503, '{"status":"store-unavailable"}'))
        assert reading(server, "store_up") == 0
    finally:
        cluster.start()
    eventually(lambda: get(server, "/healthz")[0] == 200)
