from itertools import islice

import pytest

from starledger import v1 as pb
from starledger.app.streams import subscriptions, watching
from starledger.client import Client, connection
from starledger.client.facts import join
from tests.support.table import refused


def test_it_gives_history_then_a_marker_then_live_events_and_heartbeats(club_night, monkeypatch):
    monkeypatch.setattr(watching, "EVENTS_PER_READ", 7)
    monkeypatch.setattr(watching, "HEARTBEAT_SECONDS", 0.1)
    stream = club_night.watch()
    assert [message.entry for message in islice(stream, 40)] == list(club_night.history())
    assert next(stream).caught_up == next(stream).heartbeat == club_night.head().head
    sent = club_night.report(join("Grey")).entries[0]
    assert next(message.entry for message in stream if message.HasField("entry")) == sent
    assert sent.text == "4.22 Grey joins."


@pytest.mark.parametrize("after", [1, 17, 39, 40])
def test_it_resumes_from_any_number(club_night, after):
    numbers = [message.entry.number for message in islice(club_night.watch(after), 41 - after)]
    assert numbers == [*range(after + 1, 41), 0]


def test_it_cannot_start_past_the_end(club_night):
    with refused("PAST_THE_END"):
        next(club_night.watch(41))


def test_a_watcher_on_one_server_sees_what_another_stores(store_url, serve, club_night):
    stream = serve(store_url).client().game(club_night.id).watch(40)
    assert next(stream).HasField("caught_up")
    club_night.end()
    assert next(stream).entry.kind == "game-ended"


def test_the_client_carries_on_across_a_restart_with_no_event_lost_or_repeated(
    serve, server, host, club_night
):
    with Client(server.address, retry_seconds=60) as watcher:
        stream = watcher.game(club_night.id).watch(39)
        assert [next(stream).entry.number, next(stream).caught_up.events] == [40, 40]
        server.stop()
        again = serve(server.url, port=server.port).client(host.token)
        again.game(club_night.id).end()
        assert next(m.entry.number for m in stream if m.HasField("entry")) == 41


def test_hiding_a_game_cuts_off_a_stranger_who_is_watching(server, club_night):
    stream = server.client().game(club_night.id).watch(40)
    next(stream)
    club_night.submit(pb.Command(set_privacy=pb.SetPrivacy(private=True)))
    with refused("GAME_NOT_FOUND"):
        next(stream)


def test_the_number_of_streams_is_limited(club_night, monkeypatch):
    monkeypatch.setattr(subscriptions, "MAX_STREAMS", 1)
    first = club_night.watch(40)
    next(first)
    with refused("OVER_LIMIT", "open streams"):
        next(club_night.watch())


def test_every_list_reads_the_same_in_small_pages(club_night, monkeypatch):
    def everything():
        return (
            list(club_night.history()),
            list(club_night.history(kinds=["hit"])),
            list(club_night.awards(player="blue")),
            list(club_night.awards(pb.Point(as_corrected=True))),
            list(club_night.ships(include_departed=True)),
            list(club_night.ship_history("Dart 2")),
            club_night.explain("Blue"),
        )

    whole = everything()
    monkeypatch.setattr(connection, "PAGE_SIZE", 2)
    assert everything() == whole
    assert all(entry.text for entry in whole[0])
