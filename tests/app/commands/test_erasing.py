import sqlite3
from contextlib import closing

import pytest

from starledger import v1 as pb
from starledger.app.admin.backups import back_up, restore
from starledger.app.admin.maintenance import archive_game
from starledger.app.verifying.verification import verify_export
from starledger.formats.export import ExportReader, write_export
from tests.support.duel import Duel
from tests.support.servers import eventually
from tests.support.signing import Signer
from tests.support.table import refused
from tests.support.twins import history_streamed, unpacked

NUMBER = "Ring me on 555 0199"
KEY = "the-operators-own-key"


def said(game):
    return [each.text for each in game.history(kinds=["talked", "talk-erased"])]


def in_files(folder, words):
    return [
        path.name for path in folder.glob("games.sqlite*") if words.encode() in path.read_bytes()
    ]


def in_memory(server, game):
    current = server.service.games.in_memory(game.id)
    return b"".join(commit.SerializeToString() for commit in (current.latest if current else ()))


@pytest.fixture
def elsewhere(serve, tmp_path):
    return serve(f"sqlite:///{tmp_path}/other.sqlite", "other.key")


def test_an_author_erases_a_message_after_the_game_and_it_still_verifies(server, store_url):
    duel = Duel(server).start()
    event = duel.red.talk(NUMBER).head.events
    duel.blue.talk("Will do")
    duel.host.end()
    saved = duel.blue.head()
    assert NUMBER.encode() in unpacked(duel.blue.export())
    duel.red.erase(event)
    assert said(duel.blue) == [
        "Red has a word with the table.",
        'Blue says: "Will do"',
        f"Red erases what was said at event {event}.",
    ]
    for file in (duel.blue.export(), archive_game(store_url, duel.red.id)):
        assert NUMBER.encode() not in unpacked(file)
        assert verify_export(file, [saved.head], saved.public_key, deep=True).ok
    assert duel.blue.verify(deep=True).ok


def test_only_the_author_or_the_operator_may(serve, sqlite_url):
    server = serve(sqlite_url, operator_key=KEY)
    host = server.client(operator_key=KEY).create_game("Table", private=True)
    red = server.client().join(host.invite(), "Red")
    event = red.talk(NUMBER).head.events
    with refused("NOT_ALLOWED", "whoever said it"):
        host.erase(event)
    with refused("OPERATOR_ONLY"):
        red.erase(event, as_operator=True)
    with refused("GAME_NOT_FOUND"):
        server.client().game(host.id).erase(event)
    server.client(operator_key=KEY).game(host.id).erase(event, as_operator=True)
    assert said(red)[1] == f"The server's operator erases what was said at event {event}."
    assert host.verify(deep=True).ok


def test_an_author_who_was_shut_out_still_may(server, host):
    game = host.create_game("Table", private=True)
    red = server.client().join(game.invite(), "Red")
    event = red.talk(NUMBER).head.events
    game.revoke(red.state().my_grants[0].id)
    red.erase(event)
    assert said(game)[1] == f"Red erases what was said at event {event}."
    assert game.verify(deep=True).ok


def test_an_agent_erases_only_for_the_seat_that_spoke(server, host):
    game, relay = host.create_game("Table"), server.client()
    code = game.invite()
    red, blue = (relay.join(code, name, agent="Relay") for name in ("Red", "Blue"))
    event = red.talk(NUMBER).head.events
    with refused("NOT_ALLOWED", "whoever said it"):
        blue.erase(event)
    assert red.erase(event).entries[0].actor.seat == "Red"


def test_what_is_no_message_is_refused_and_a_dry_run_erases_nothing(host):
    game = host.create_game("Table")
    event = game.talk(NUMBER).head.events
    for other in (-1, 0, 1, event + 1):
        with refused("NOT_FOUND", "Nothing was said"):
            game.erase(other)
    game.submit(pb.Command(erase={"event": event}), dry_run=True)
    assert said(game) == [f'Host says: "{NUMBER}"']
    game.erase(event)
    with refused("IMPOSSIBLE", "erased already"):
        game.erase(event)


def test_no_byte_of_it_stays_in_sqlites_files(server, host, tmp_path):
    game = host.create_game("Table")
    texts = [f"<{n} secret>" * (1 + n * 37 % 150) for n in range(40)]
    events = [game.talk(text).head.events for text in texts]
    assert in_files(tmp_path, "<0 secret>")
    for n in (*range(0, 40, 2), *range(1, 39, 2)):
        game.erase(events[n])
        assert in_files(tmp_path, f"<{n} secret>") == []
    assert in_files(tmp_path, "<39 secret>")


def test_the_signature_goes_with_the_words(server, tmp_path):
    signer = Signer(server.address)
    game_id = signer.send("CreateGame", setup={"title": "Table"}).receipt.head.game_id
    game = server.client(signer.token).game(game_id)
    event = signer.submit(talk={"text": NUMBER}).receipt.head.events
    *_, commit = server.service.store.commits(game_id)
    signature = pb.Secrets.FromString(commit.envelopes[-1].contents).signature.signature
    assert len(signature) == 64
    signer.submit(erase={"event": event})
    assert not [x for x in tmp_path.glob("games.sqlite*") if signature in x.read_bytes()]
    assert game.verify(deep=True).ok


def test_a_long_read_only_puts_the_wiping_off(server, host, tmp_path):
    game = host.create_game("Table")
    event = game.talk(NUMBER).head.events
    with closing(sqlite3.connect(tmp_path / "games.sqlite", isolation_level=None)) as backup:
        backup.execute("BEGIN").execute("SELECT * FROM talk").fetchall()
        game.erase(event)
        assert NUMBER in b"".join(backup.execute("SELECT contents FROM talk").fetchone()).decode(
            "latin-1"
        )
    eventually(lambda: not in_files(tmp_path, NUMBER))


def test_what_the_store_keeps_of_the_request_does_not_depend_on_the_words(serve, tmp_path):
    kept = []
    for words in ("Yes", "No"):
        host = serve(f"sqlite:///{tmp_path}/{words}.sqlite").client("t" * 32)
        game = host.create_game("Table", request_id="create")
        game.submit(pb.Command(talk={"text": words}), request_id="say")
        with closing(sqlite3.connect(tmp_path / f"{words}.sqlite")) as file:
            kept.append(file.execute("SELECT request_digest FROM commit_index").fetchall()[-1])
    assert kept[0] == kept[1]


def test_every_server_forgets_it(serve, store_url):
    first, second = serve(store_url), serve(store_url)
    host = first.client()
    game = host.create_game("Table")
    there = second.client(host.token).game(game.id)
    there.state()
    request = pb.Command(talk={"text": NUMBER})
    event = game.submit(request, request_id="say").receipt.head.events
    there.state()
    assert all(NUMBER.encode() in in_memory(each, game) for each in (first, second))
    game.erase(event)
    assert NUMBER.encode() not in in_memory(first, game)
    eventually(lambda: NUMBER.encode() not in in_memory(second, game))
    assert NUMBER not in str([*history_streamed(there)])
    assert NUMBER.encode() not in there.submit(request, request_id="say").SerializeToString()


def test_a_backup_has_the_talk_that_was_left(server, store_url, host, serve, tmp_path):
    game = host.create_game("Table")
    game.talk("Good game")
    game.erase(game.talk(NUMBER).head.events)
    back_up(store_url, tmp_path / "server.key", folder := tmp_path / "backup")
    assert in_files(folder, NUMBER) == []
    restore(folder, url := f"sqlite:///{tmp_path}/restored.sqlite", tmp_path / "restored.key")
    assert said(serve(url, "restored.key").client(host.token).game(game.id)) == said(game)
    assert said(game)[0] == 'Host says: "Good game"'


def test_an_import_does_not_bring_back_what_its_history_erases(host, elsewhere, tmp_path):
    game = host.create_game("Table")
    game.talk("Good game")
    event = game.talk(NUMBER).head.events
    before = list(ExportReader(game.export()).commits())
    game.erase(event)
    *_, erasure = ExportReader(game.export()).commits()
    file = b"".join(write_export([*before, erasure], pb.SignedHead(head=game.head().head), []))
    assert NUMBER.encode() in unpacked(file)
    imported = elsewhere.client().import_game(file)
    assert said(imported) == said(game)
    assert NUMBER.encode() not in in_memory(elsewhere, game)
    assert not [x for x in tmp_path.glob("other.sqlite*") if NUMBER.encode() in x.read_bytes()]


def test_the_operator_erases_from_a_copy_that_cannot_be_played(server, elsewhere):
    duel = Duel(server).start()
    event = duel.red.talk(NUMBER).head.events
    copy = elsewhere.client().import_game(duel.blue.export())
    assert said(copy) == [f'Red says: "{NUMBER}"']
    copy.erase(event, as_operator=True)
    assert NUMBER not in str(said(copy))
    assert copy.verify().ok


def test_a_fork_has_no_talk(host, tmp_path):
    game = host.create_game("Table")
    event = game.talk(NUMBER).head.events
    assert said(game.fork()) == []
    game.erase(event)
    assert in_files(tmp_path, NUMBER) == []
