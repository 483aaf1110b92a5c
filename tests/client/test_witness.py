"""A head is replaced only by one that is shown to extend it."""

import hashlib
import logging
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from google.protobuf.json_format import Parse

from starledger import v1 as pb
from starledger.app.commands.game_commands import Commands
from starledger.app.queries.archive import Archive
from starledger.client import Client, Device, StarledgerError, connection, facts
from starledger.client.witness import dossier, history
from starledger.common.contradictions import flaw_in
from starledger.common.ed25519 import KeyPair
from starledger.common.refusal import impossible
from starledger.common.signed_commands import statement_in
from starledger.common.signed_heads import is_genuine
from tests.client.styles import client_in
from tests.support.dishonest import Operator
from tests.support.duel import Duel, token_of
from tests.support.forgery import bodies_of
from tests.support.signing import Signer

swaps_the_stub = pytest.mark.parametrize("style", ["blocking"])


@pytest.fixture
def told():
    return []


@pytest.fixture(params=["blocking", pytest.param("asyncio", marks=pytest.mark.long)])
def style(request):
    return request.param


@pytest.fixture
def connect(style, server, told, tmp_path):
    """A client that outlasts restarts, on the device of that name."""
    with ExitStack() as stack:

        def client(device, token="", address=server.address, **options):
            options = {"device": Device(tmp_path / device), "on_alarm": told.append} | options
            return stack.enter_context(client_in(style, address, token, **options))

        yield client


@pytest.fixture
def operator(server, serve):
    return Operator(server, serve)


@pytest.fixture
def answers(monkeypatch):
    """Each answer to ListLinks goes through these on its way out of the server."""
    changes, honest = [], Archive.list_links

    def list_links(self, caller, request):
        reply = honest(self, caller, request)
        for change in changes:
            change(reply)
        return reply

    monkeypatch.setattr(Archive, "list_links", list_links)
    return changes


@pytest.fixture
def game(answers, connect):
    return connect("host").create_game("Club night")


@pytest.fixture
def red(game, connect):
    """Red has launched, and has hit Blue's ship for 6 and then 4."""
    game.report(facts.launch("Blue", "Anvil", 100))
    red = connect("red").join(game.invite(), "Red")
    red.report(facts.launch("Red", "Bolt", 100))
    red.hits = [red.report(facts.hit("Anvil", "Red", shields=each)) for each in (6, 4)]
    return red


def kinds(alarms):
    return [each.kind for each in alarms]


def expected(game):
    return [each.head for each in game._wire.witness.expected(game.id)]


def evidence(alarm, kind=pb.Contradiction):
    return Parse(Path(alarm.evidence).read_text(), kind())


def talk(text):
    return pb.Command(talk=pb.Talk(text=text))


def test_a_spectator_can_compute_the_head_from_the_links_page_by_page(
    store_url, server, monkeypatch
):
    monkeypatch.setattr(connection, "PAGE_SIZE", 2)
    duel = Duel(server)
    saved = duel.host.head().head
    duel.start()
    for remark in ("One.", "Two."):
        duel.blue.talk(remark)
    game, digest = server.client().game(duel.host.id), bytes.fromhex(saved.hash)
    pages = list(game.links(saved.commits))
    links = [link for page in pages for link in page.links]
    for link in links:
        parts = [digest, link.body_digest, *link.envelope_digests]
        digest = hashlib.sha256(b"".join(parts)).digest()
    assert len(pages) > 1
    assert any(link.envelope_digests for link in links)
    assert (pages[-1].signed_head, digest.hex()) == (game.head(), game.head().head.hash)


def test_there_are_no_links_past_the_end_or_before_the_start(game):
    (page,) = game.links(2**31 - 1)
    assert (list(page.links), page.signed_head) == ([], game.head())
    with pytest.raises(StarledgerError, match="negative"):
        list(game.links(-1))


def test_commands_are_signed_after_the_last_head_by_a_key_of_the_token_and_the_device(
    game, connect, operator
):
    token = game._wire.witness._token
    heads = [game.receipt.head, game.import_sheet(b"turn,event,player\n1,join,X\n").receipt.head]
    heads.append(connect("host", token, stream_commands=True).game(game.id).set_clock(2).head)
    connect("other", token).game(game.id).set_clock(3)
    connect("host").join(game.invite(), "Red")
    signed = [statement_in(each.signature) for each in bodies_of(operator.commits(game.id))]
    assert [each.seen_hash.hex() for each in signed[:4]] == ["", heads[0].hash, heads[1].hash, ""]
    keys = [each.key for each in signed]
    assert [keys.index(key) for key in keys] == [0, 0, 0, 3, 0, 5]


@swaps_the_stub
def test_a_dry_run_gives_the_server_no_signature_to_use(game, monkeypatch):
    sent, submit = [], game._wire.games.SubmitCommand
    monkeypatch.setattr(
        game._wire.games, "SubmitCommand", lambda x, **k: sent.append(x) or submit(x, **k)
    )
    game.submit(talk("Perhaps."), dry_run=True)
    assert [each.HasField("signature") for each in sent] == [False]


def test_only_what_others_have_added_costs_a_call(game, answers, connect):
    calls = []
    answers.append(lambda reply: calls.append(len(reply.commits)))
    code = game.invite()
    game.head()
    game.standings()
    connect("red").join(code, "Red").talk("Hello.")
    assert calls == []
    head = game.talk("Hello.").head
    assert (calls, expected(game)) == ([4], [head])


def test_forks_imports_and_streams_are_witnessed_too(game, connect, serve, tmp_path, told):
    fork = game.fork()
    assert expected(fork) == [fork.receipt.head]
    red = connect("red").join(game.invite(), "Red")
    stream = game.watch()
    next(each for each in stream if each.HasField("caught_up"))
    head = red.set_clock(2).head
    next(each for each in stream if each.HasField("extension"))
    assert expected(game) == [head]
    other = serve(f"sqlite:///{tmp_path / 'other.sqlite'}", "other.key")
    moved = connect("host", address=other.address).import_game(game.export())
    assert expected(moved) == [head]
    moved.set_clock(3)
    assert (moved.witness(), told) == ([], [])


def test_retries_restarts_and_pages_are_no_alarm(game, red, operator, told, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 2)
    monkeypatch.setattr(dossier, "MARKS", 2)
    first = game.submit(talk("One."), request_id="one").receipt.head
    operator.restart()
    for turn in (2, 3, 4):
        last = game.set_clock(turn).head
    assert game.submit(talk("One."), request_id="one").receipt.head == first
    assert (red.witness(), expected(red), expected(game), told) == ([], [last], [last], [])


def test_threads_that_share_a_device_raise_no_alarm(game, red, connect, told):
    twin = connect("host", game._wire.witness._token).game(game.id)
    with ThreadPoolExecutor(6) as pool:
        jobs = [pool.submit(x.invite, pb.ROLE_SPECTATOR) for x in (game, twin) * 8]
        jobs += [pool.submit(x) for x in (game.head, twin.witness, lambda: red.talk("Hi.")) * 6]
        assert not any(job.exception() for job in jobs)
    assert (game.witness(), told) == ([], [])


@pytest.mark.long
def test_a_server_that_is_killed_under_load_raises_no_alarm(spawn, connect, told, tmp_path):
    store = ("--store", f"sqlite:///{tmp_path / 'killed.sqlite'}", "--http-port", 0)
    address = (running := spawn(*store)).address
    game = connect("host", address=address, retry_seconds=60).create_game("Club night")
    red = connect("red", address=address, retry_seconds=60).join(game.invite(), "Red")
    for _ in range(3):
        with ThreadPoolExecutor(6) as pool:
            jobs = [pool.submit(each.talk, "Hello.") for each in (game, red) * 40]
            jobs[10].result()
            running.kill()
            running = spawn(*store, "--grpc-port", address.rpartition(":")[2])
            assert not any(job.exception() for job in jobs)
    assert (game.witness(), red.witness(), told) == ([], [], [])


def test_a_long_sheet_forks_and_secret_orders_raise_no_alarm(server, connect, caplog, told):
    rows = "".join(f"1,adjust,P{number % 3},{number + 1}\n" for number in range(1100))
    joins = "".join(f"1,join,P{number}\n" for number in range(3))
    game = connect("host").create_game("Long", sheet=f"turn,event,player\n{joins}".encode())
    game.import_sheet(f"turn,event,player,points\n{rows}".encode())
    game.set_clock(3)
    duel = Duel(server).start()
    duel.red.order(pb.Order(prompt=duel.red.board().prompts[0].prompt.id))
    forks = game.fork(), duel.admit("Ref", pb.ROLE_REFEREE).fork()
    assert [x.witness() for x in (game, *forks, duel.host, duel.red, duel.blue)] == [[]] * 6
    assert (told, caplog.records) == ([], [])


def test_a_device_may_use_several_servers_of_one_store(server, serve, caplog):
    duel, other = Duel(server), serve(server.url)
    there = [other.client(token_of(name)).game(duel.host.id) for name in ("Red", "Blue")]
    there[0].talk("Hello.")
    duel.start().red.pass_until()
    assert ([each.witness() for each in reversed(there)], caplog.records) == ([[], []], [])


@swaps_the_stub
def test_a_command_that_is_answered_with_an_old_head_is_missed(game, told):
    old, honest = game.submit(talk("One.")), game._wire.games.SubmitCommand
    game._wire.games.SubmitCommand = lambda request, **options: old
    game.set_clock(2)
    game._wire.games.SubmitCommand = honest
    assert ["for another command" in each.text for each in told] == [True]


def test_a_rewritten_hit_is_named_and_proved(red, operator, told):
    operator.rewrite_a_hit(red.id)
    red.talk("Where were we?")
    loss, forgery = told
    first = red.hits[0].entries
    assert (loss.kind, loss.event) == ("loss", first[0].number)
    assert loss.lost == tuple(each.text for each in first)
    assert flaw_in(evidence(loss)) == ""
    assert "for another command" in forgery.text


def test_a_dropped_command_is_told_apart_from_those_that_only_moved(red, operator, told):
    for remark in ("One.", "Two.", "Three."):
        red.talk(remark)
    operator.drop(red.id, red.hits[1].head.commits)
    (loss,) = red.witness()
    assert loss.lost == tuple(each.text for each in red.hits[1].entries)
    assert (flaw_in(evidence(loss)), told) == ("", [loss])


@pytest.mark.parametrize("others", [0, 1, 3])
def test_a_rollback_is_proved_however_far_others_have_played_on(game, red, operator, told, others):
    operator.roll_back(red.id)
    for turn in range(others):
        game.set_clock(turn + 2)
    red.head()
    (loss,) = told
    assert red.hits[1].entries[0].text in str(loss)
    assert (evidence(loss).kept.head, flaw_in(evidence(loss))) == (red.hits[1].head, "")


def test_a_watcher_learns_of_a_rollback_and_what_it_took(red, operator, connect, told):
    stream = connect("sam").game(red.id).watch()
    next(each for each in stream if each.HasField("caught_up"))
    operator.roll_back(red.id)
    with pytest.raises(StarledgerError):
        next(stream)
    assert red.hits[1].entries[0].text in told[0].lost


def test_two_histories_are_proved_by_comparing_heads(game, red, operator, connect, told):
    code = game.invite()
    elsewhere = connect("blue", address=operator.second_history().address)
    blue = elsewhere.join(code, "Blue")
    red.talk("Hello.")
    assert red.witness(red.head()) == []
    (fork,) = red.witness(blue.head())
    assert (fork.kind, flaw_in(evidence(fork)), told) == ("fork", "", [fork])


def test_a_head_that_the_server_did_not_sign_accuses_nobody(game, told):
    false = game.head()
    false.head.hash = "0" * 64
    for head, cause in ((false, "signature is false"), (game.fork().head(), "another game")):
        with pytest.raises(StarledgerError, match=cause):
            game.witness(head)
    assert told == []


FORGERIES = {
    "unsigned": lambda operator, red: operator.forge(red.id, "Red", talk("I yield.")),
    "else's grant": lambda operator, red: operator.forge(red.id, "Host", talk("No."), seat="Red"),
    "repeats": lambda operator, red: operator.replay(red.id, red.hits[0].head.commits),
    "another request": lambda operator, red: operator.replay(
        red.id, red.hits[0].head.commits, pb.Command(report=facts.destroyed("Bolt"))
    ),
}


@pytest.mark.parametrize("cause", FORGERIES)
def test_only_the_player_whose_name_is_forged_is_told(game, red, operator, told, cause):
    forged = FORGERIES[cause](operator, red)
    red.talk("Hello.")
    (alarm,) = told
    assert len(game.witness()) == (cause == "else's grant")  # That is unsigned, and the host's.
    assert (alarm.kind, alarm.event) == ("forgery", forged.entries[0].number)
    assert cause in alarm.text
    assert is_genuine(evidence(alarm, pb.SignedHead))


def test_a_host_may_speak_for_a_seat_that_is_shared_or_given_up(game, red, connect, told):
    def host_speaks_for(seat):
        host.game(game.id, seat=seat).report(facts.hit("Anvil", seat, shields=1))
        assert red.witness() == []

    host = connect("host", game._wire.witness._token)
    gold = connect("red").join(game.invite(), "Gold")
    gold.report(facts.launch("Gold", "Dart", 100))
    host.join(gold.recovery_code())
    host_speaks_for("Gold")
    renaming = pb.Amendment(rename={"player": "Red", "to": "Rex"})
    game.decide(game.dispute(None, "A slip.", renaming), renaming)
    game.report(facts.launch("Red", "Cutlass", 100), confirmed=True)
    host_speaks_for("Red")
    game.revoke(red.state().my_grants[0].id)
    host_speaks_for("Rex")
    assert set(kinds(told)) == {"notice"}
    (doubt,) = game.verify().doubts
    assert "a new device began to sign in Gold's name" in doubt.message


def test_a_secret_order_cannot_be_forged_by_hiding_its_envelope(server, operator, answers):
    duel = Duel(server).start()
    order = pb.Order(prompt=duel.red.board().prompts[0].prompt.id)
    operator.replay(duel.red.id, duel.red.receipt.head.commits, pb.Command(order=order))
    answers.append(lambda x: [e.ClearField("contents") for c in x.commits for e in c.envelopes])
    assert kinds(duel.red.witness()) == ["forgery"]


@swaps_the_stub
def test_a_receipt_for_something_else_is_found_at_the_first_command(server, connect, told):
    script = Signer(server.address)
    game_id = script.send("CreateGame", setup={"title": "T"}).receipt.head.game_id
    game = connect("host", script.token).game(game_id)
    honest = game._wire.games.SubmitCommand

    def changing(request, **options):
        request.command.set_clock.turn = 9
        request.ClearField("signature")
        return honest(request, **options)

    game._wire.games.SubmitCommand = changing
    game.set_clock(2)
    assert [each.text[-36:] for each in told] == ["It is not the command that you sent."]


def test_another_key_under_ones_grant_is_a_notice(red, operator, connect, told):
    connect("phone").join(red.recovery_code()).talk("From the phone.")
    assert red.witness() == []
    operator.forge(red.id, "Red", talk("I yield."), keys=KeyPair(os.urandom(32)))
    assert red.witness() == []
    assert ["Another device has been let in as Red" in each.text for each in told] == [True] * 2


def test_unsigned_commands_from_before_a_device_signed_are_quiet(server, connect, told):
    script = Signer(server.address)
    request = pb.CreateGameRequest(request_id="1", setup={"title": "T"})
    game_id = script.call("CreateGame", request).receipt.head.game_id
    game = connect("host", script.token).game(game_id)
    game.head()
    for turn in (2, 4):
        moved = pb.Command(set_clock={"turn": turn})
        request = pb.SubmitCommandRequest(game_id=game_id, request_id=str(turn), command=moved)
        script.call("SubmitCommand", request)
        game.set_clock(turn + 1)
        assert kinds(told) == ["forgery"] * (turn == 4)


def test_a_swapped_key_is_told_to_each_program_until_it_is_trusted(red, operator, connect, told):
    last = red.head()
    operator.swap_the_key()
    red.talk("One.")
    red.talk("Two.")
    again = connect("red")
    again.game(red.id).head()
    assert (kinds(told), evidence(told[0], pb.SignedHead)) == (["key", "key"], last)
    again.trust()
    assert (connect("red").game(red.id).witness(), len(told)) == ([], 2)


def test_a_key_that_the_old_one_vouches_for_is_a_notice(red, operator, told):
    operator.rekey()
    red.talk("One.")
    operator.roll_back(red.id)
    red.head()
    assert (kinds(told), "vouches" in told[0].text) == (["notice", "loss"], True)


def test_a_former_players_shorter_view_is_no_rollback(connect, told):
    game = connect("shared").create_game("Club night", private=True)
    red = connect("shared").join(game.invite(), "Red")
    said = red.talk("Oops.").entries[0].number
    game.revoke(red.state().my_grants[0].id)
    last = game.set_clock(2).head
    red.submit(pb.Command(erase={"event": said}))
    with pytest.raises(StarledgerError):
        red.talk("Let me in.")
    assert red.head().head.commits == last.commits - 1
    assert (set(kinds(told)), expected(game), game.witness()) == ({"notice"}, [last], [])


@pytest.mark.parametrize("device", ["own", "shared"])
def test_a_rollback_cannot_pass_for_a_former_players_view(connect, operator, told, device):
    game = connect("shared").create_game("Club night", private=True)
    red = connect(device).join(game.invite(), "Red")
    seat = red.state().my_grants[0].id
    # On a shared device, only the host's token sees this much.
    last = [(red if device == "own" else game).set_clock(turn) for turn in (2, 3, 4)][-1]
    operator.roll_back(game.id, 3)
    operator.forge(game.id, "Host", pb.Command(revoke={"id": seat}))
    red.head()
    assert (told[0].kind, evidence(told[0], pb.SignedHead).head) == ("loss", last.head)
    assert last.entries[0].text in told[0].lost


def test_nor_can_a_view_that_a_token_has_seen_past(connect, operator, told):
    game = connect("host").create_game("Club night", private=True)
    red = connect("red").join(game.invite(), "Red")
    game.revoke(red.state().my_grants[0].id)
    red = connect("red", red._wire.witness._token).join(game.invite(seat="Red"))
    red.set_clock(2)
    operator.roll_back(game.id, 3)
    assert (red.state().game.as_it_was, kinds(red.witness())) == (True, ["loss"])


def test_a_receipt_in_another_seats_name_is_a_forgery(game, red, connect, told, monkeypatch):
    honest = Commands._builder

    def misnaming(self, current, past, actor, request):
        actor.seat = "Red"
        return honest(self, current, past, actor, request)

    monkeypatch.setattr(Commands, "_builder", misnaming)
    connect("host", game._wire.witness._token).game(game.id, seat="Blue").set_clock(2)
    assert ["another seat or user" in each.text for each in told] == [True]


def test_no_talk_is_kept_on_a_device_or_in_its_evidence(server, operator, connect, told, tmp_path):
    duel = Duel(server).start()
    red = connect("red", token_of("Red")).game(duel.host.id)
    stream = red.watch(red.head().head.events)
    next(stream)
    duel.blue.talk("Ring Wombat.")
    next(each for each in stream if each.HasField("entry"))
    red.talk("Ring Numbat.")
    red.talk("Ring Quokka.", to_side=True)
    assert all(word in str(list(red.history())) for word in ("Wombat", "Numbat", "Quokka"))
    operator.roll_back(red.id, 3)
    (loss,) = red.witness()
    assert loss.lost.count("Something that Red said.") == 2
    kept = b"".join(x.read_bytes() for x in (tmp_path / "red").rglob("*") if x.is_file())
    assert (b"Blue said" in kept, b"hash" in kept, b"Ring" in kept) == (True, True, False)


def test_a_new_store_at_the_same_address_accuses_nobody(connect, operator, told, tmp_path):
    client = connect("host")
    old = client.create_game("Old")
    client.create_game("Again", request_id="same")
    operator._key = "new.key"
    operator.restart(f"sqlite:///{tmp_path / 'new.sqlite'}")
    client.create_game("Again", request_id="same").talk("Hello.")
    client.create_game("New")
    assert kinds(told) == ["new-server"]
    with pytest.raises(StarledgerError, match="You saw it here"):
        old.standings()
    assert (told[-1].kind, evidence(told[-1], pb.SignedHead).head) == ("gone", old.receipt.head)


def test_an_alarm_is_logged_and_never_fails_a_stored_command(red, operator, connect, caplog):
    token = red._wire.witness._token
    operator.forge(red.id, "Red", talk("I yield."))
    connect("red", token, on_alarm=lambda alarm: 1 / 0).game(red.id).talk("Hello.")
    assert [(x.levelno, "in your name" in x.message) for x in caplog.records] == [
        (logging.ERROR, True)
    ]


def test_a_script_that_asked_for_nothing_is_told_on_a_later_run(red, operator, server):
    script = f"from starledger.client import *; Client({server.address!r}).game({red.id!r}).head()"
    with Client(server.address) as client:
        client.game(red.id).head()
    operator.roll_back(red.id)
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "rolled back" in ran.stderr
    kept = Path(os.environ["STARLEDGER_HOME"], "devices", "default")
    files = [kept, *kept.glob("*.sqlite*"), *kept.glob("evidence/*")]
    assert not any(each.stat().st_mode & 0o077 for each in files if each.suffix != ".lock")


def test_a_home_that_cannot_be_written_stops_nothing(connect, told, tmp_path):
    (tmp_path / "file").touch()
    connect("file/home").create_game("Club night").talk("Hello.")
    assert ["Nothing can be kept" in each.text for each in told] == [True]


def test_what_is_kept_is_bounded(game, connect, monkeypatch):
    for name in ("MARKS", "LINES", "USES", "GAMES"):
        monkeypatch.setattr(dossier, name, 3)
    for turn in range(2, 9):
        game.set_clock(turn)
    rows = game._wire.witness.device._database.execute
    counts = [rows(f"SELECT count(*) FROM {x}").fetchone() for x in ("marks", "lines", "uses")]
    for _ in range(4):
        game.fork()
    assert max(*counts, rows("SELECT count(*) FROM games").fetchone()) == (3,)


def refuse(reply):
    raise impossible("after", "No.")


def drop_a_link(reply):
    del reply.commits[-1]


def change_a_link(reply):
    reply.commits[-1].body += b"\x50\x01"


@pytest.mark.parametrize("cheat", [refuse, drop_a_link, change_a_link])
def test_the_servers_word_is_not_taken(game, red, told, answers, cheat):
    (before,) = expected(game)
    answers.append(cheat)
    head = game.talk("One.").head
    assert (expected(game), told.pop().kind) == ([before, head], "unproven")
    answers.clear()
    head = game.talk("Two.").head
    assert (expected(game), told) == ([head], [])
