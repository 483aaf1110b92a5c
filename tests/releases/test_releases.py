"""What each release stored opens, whole, and plays on: today, and after the rules have grown."""

import shutil
import time
from contextlib import closing, suppress

import psycopg
import pytest
from google.protobuf.json_format import ParseDict
from standardwebhooks import Webhook

from starledger import v1 as pb
from starledger.app.admin.maintenance import verify_store
from starledger.app.offline.files import score_sheet
from starledger.app.signing import SigningKey
from starledger.app.verifying.verification import verify_export
from starledger.client import StarledgerError, facts
from starledger.domain.thrust.ships.design import ARCS
from starledger.store.copying import copy_store
from tests.support.clock import DAY, Clock
from tests.support.later_release import grow_the_rules
from tests.support.post import Receiver
from tests.support.seats import BotTable, prompt_of, token_for
from tests.support.servers import eventually
from tests.support.stored_games import RELEASES, designs_in, totals, unpacked, write_restored_store
from tests.support.table import refused


def each_of(kind, only=""):
    cases = [
        pytest.param(folder / kind / name, expected, id=f"{folder.name}/{name}")
        for folder, kept in RELEASES.items()
        for name, expected in kept[kind].items()
        if only in name
    ]
    assert cases
    return pytest.mark.parametrize(("file", "expected"), cases)


each_store = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def check_as_left(host, seats, expected):
    summary = host.state().game
    assert host.head().head.hash == expected["hash"]
    assert (pb.Stage.Name(summary.stage), summary.setup.private) == (
        expected["stage"],
        expected["private"],
    )
    assert list(summary.open_disputes) == expected["open_disputes"]
    assert list(summary.waiting_for) == expected["waiting_for"]
    assert totals(host.standings()) == expected["standings"]
    assert all(entry.text for entry in host.history())
    check_secrets(seats, expected)


def check_secrets(seats, expected):
    for name, seat in seats.items():
        view = seat.board()
        assert ([each.seat for each in view.lockers], view.dice.seed) == ([name], "")
        for owner, secrets in expected["secrets"].items():
            kept = ParseDict(secrets if owner == name else {}, pb.PromptView())
            asked = prompt_of(view, owner)
            assert (asked.sealed, asked.plan) == (kept.sealed, kept.plan)


def play_to_the_end(host, seats, expected):
    if seats:
        BotTable(host, seats).play()
    elif expected["open_disputes"]:
        (dispute,), leader = expected["open_disputes"], host.standings().players[0]
        host.report(facts.adjust(leader.name, 3))
        goodwill = pb.Adjustment(player=leader.name, points="4", reason="Goodwill.")
        host.decide(dispute, pb.Amendment(adjust=goodwill))
        host.end()
        assert float(totals(host.standings())[leader.name]) == float(leader.total) + 7
    assert host.state().game.stage == pb.STAGE_FINAL
    assert host.verify(deep=True).ok


def holds(found, kept):
    """Later releases may say more."""
    if isinstance(kept, dict):
        return all(key in found and holds(found[key], each) for key, each in kept.items())
    if isinstance(kept, list):
        return len(found) == len(kept) and all(map(holds, found, kept))
    return found == kept


def open_and_play_on(server, file, expected):
    assert verify_export(file.read_bytes(), [], "", deep=True).ok
    host = server.client().import_game(file.read_bytes())
    check_as_left(host, {}, expected)
    seats = {x: server.client().join(host.invite(seat=x), x) for x in expected["secrets"]}
    check_secrets(seats, expected)
    play_to_the_end(host, seats, expected)
    return host


@each_of("archives")
def test_an_archive_verifies_and_plays_on(server, file, expected):
    open_and_play_on(server, file, expected)


@pytest.mark.long
@each_of("archives", only="half-played")
def test_so_it_does_once_the_rules_have_grown(server, monkeypatch, file, expected):
    version = grow_the_rules(monkeypatch)
    host = open_and_play_on(server, file, expected)
    upgrades = [x.event.rules_upgraded for x in host.history() if x.kind == "rules-upgraded"]
    assert upgrades == [pb.RulesUpgraded(rules_version=version)]


@pytest.fixture
def stored(request, release, tmp_path):
    """Its rows go into PostgreSQL too, under its own schema, if the test asks for `store_url`."""
    file = unpacked(release / "store", tmp_path)
    url = request.getfixturevalue("store_url") if "store_url" in request.fixturenames else file
    if url != file:
        copy_store(file, url, SigningKey.at(tmp_path / "server.key", create=False).public_key)
        with psycopg.connect(url) as connection:
            connection.execute((release / "schema.sql").read_text().replace("{bytes}", "BYTEA"))
    return url


def sit(server, name, expected):
    def game(person, **seat):
        return server.client(token_for(name, person)).game(expected["id"], **seat)

    return game("Host"), {person: game(person, seat=person) for person in expected["secrets"]}


@each_store
def test_a_store_verifies_and_its_tokens_play_on(serve, stored, release):
    games = RELEASES[release]["store"]["games"]
    assert [each.ok for each in verify_store(stored, deep=True)] == [True] * (len(games) + 1)
    server = serve(stored)
    for name, expected in games.items():
        host, seats = sit(server, name, expected)
        assert [x.game_id for x in server.client(token_for(name, "Host")).games(mine=True)] == [
            host.id
        ]
        check_as_left(host, seats, expected)
        play_to_the_end(host, seats, expected)
        assert host.verify().trust == pb.TRUST_TRUSTED


@each_store
def test_either_store_takes_signed_commands_and_talk_that_can_be_erased(
    serve, stored, store_url, release
):
    games = RELEASES[release]["store"]["games"]
    server = serve(stored)
    for name, expected in games.items():
        check_as_left(*sit(server, name, expected), expected)
    host, _ = sit(server, "private", games["private"])
    signed = host.verify().signed_commands
    host.erase(host.talk("Ring 555 0100.").head.events)
    host.talk("Ring the club.")
    said = [each.event.talked.text for each in host.history(kinds=["talked"])]
    assert said[-2:] == ["", "Ring the club."]
    findings = host.verify()
    assert findings.signed_commands == signed + 2  # The erased message's signature went with it.
    assert (findings.doubts, "1 erased message" in str(findings.unchecked)) == ([], True)
    assert all(each.ok for each in verify_store(stored, deep=False))


@each_store
def test_its_private_game_admits_whom_it_did(cli, serve, stored, release, tmp_path, monkeypatch):
    server, kept = serve(stored), RELEASES[release]["store"]
    private = kept["games"]["private"]
    strangers = dict.fromkeys(["", token_for("finished", "Host")], "no game")
    for outsider, told in (strangers | {token_for("private", "Banned"): "no longer hold"}).items():
        with pytest.raises(StarledgerError, match=told):
            server.client(outsider).game(private["id"]).standings()
    invited = server.client().join(kept["invitation"], "Latecomer")
    assert totals(invited.standings()) == private["standings"]

    (tmp_path / "home/profiles").mkdir(parents=True)
    shutil.copy(release / "store/player.json", tmp_path / "home/profiles")
    if made_for := kept.get("profile_server"):  # Its token goes to no other port unasked.
        cli(f"moved {made_for} {server.address} --profile player")
    shown = cli.totals(f"standings --profile player --server {server.address}")
    assert shown == {name: float(total) for name, total in private["standings"].items()}


@pytest.mark.long
@each_store
def test_its_deadline_passes(serve, stored, release):
    overdue = RELEASES[release]["store"]["overdue"]
    host = serve(stored).client(token_for("overdue", "Host")).game(overdue["id"])
    eventually(lambda: any(x.event.timed_out.prompt == overdue["prompt"] for x in host.history()))
    with suppress(StarledgerError):  # On a slow machine, later deadlines may have ended it.
        host.end()
    assert host.verify(deep=True).ok


def listen_at(port):
    with suppress(OSError):  # Another release's test has it.
        return Receiver(port)
    return None


@each_store
def test_its_webhook_is_still_posted_to_and_signed_with_its_secret(serve, stored, release):
    kept = RELEASES[release]["store"]
    hook, expected = kept["webhook"], kept["games"]["by-post"]
    with closing(eventually(lambda: listen_at(hook["port"]))) as receiver:
        server = serve(stored, allow_webhooks=[receiver.url])
        try:
            owner = server.client(token_for("by-post", "Blue"))
            assert [each.id for each in owner.webhooks()] == [hook["id"]]
            play_to_the_end(*sit(server, "by-post", expected), expected)
            eventually(lambda: any("prompt" not in post.data for post in receiver.posts))
        finally:
            server.stop()
    for post in receiver.posts:
        assert Webhook(hook["secret"]).verify(post.body, post.headers)["data"] == post.data


@pytest.fixture(
    scope="module",
    params=[*(folder for folder, kept in RELEASES.items() if "restored-store" in kept), None],
    ids=lambda folder: folder.name if folder else "next",
)
def restored_store(request, tmp_path_factory):
    """Its folder, and what is expected. The next release's is written now, and dated long ago."""
    if release := request.param:
        return release / "restored-store", RELEASES[release]["restored-store"]
    scratch = tmp_path_factory.mktemp("next")
    with pytest.MonkeyPatch.context() as then:
        Clock(then).jump(-365 * DAY)
        return scratch / "restored-store", write_restored_store(scratch, scratch)


@pytest.fixture
def served_again(restored_store, serve, tmp_path):
    """A server on it, and what is expected."""
    folder, kept = restored_store
    return serve(unpacked(folder, tmp_path)), kept


def test_a_restored_game_plays_on_and_verifies_under_both_its_seeds(served_again):
    server, kept = served_again
    host, seats = sit(server, "restored", expected := kept["restored"])
    check_as_left(host, seats, expected)
    assert [each.number for each in host.history(kinds=["game-restored"])] == [expected["event"]]
    play_to_the_end(host, seats, expected)
    assert len(list(host.history(kinds=["dice-changed"]))) == 1
    assert not [line for line in host.verify(deep=True).unchecked if "roll" in line]


def test_an_open_vote_keeps_its_time_and_is_finished_with_a_recovery_code(served_again):
    server, kept = served_again
    host, _ = sit(server, "vote", expected := kept["vote"])
    eventually(lambda: next(host.disputes()).dispute.closes.seconds > time.time())
    (view,) = host.disputes()
    assert (view.yet_to_vote, totals(host.standings())) == (["Red", "Gold"], expected["standings"])
    server.client().join(expected["recovery_code"]).vote(view.dispute.id, expected["proposal"])
    assert totals(host.standings()) == expected["if_upheld"] != expected["standings"]
    assert host.verify(deep=True).ok


def test_a_request_keeps_its_time_and_its_code_works_once_the_last_seat_agrees(served_again):
    server, kept = served_again
    expected = kept["request"]
    blue = server.client(token_for("request", "Blue")).game(expected["id"])
    eventually(lambda: blue.state().game.requests[0].closes.seconds > time.time())
    with refused("IMPOSSIBLE", "once Blue agrees"):
        server.client().join(expected["invitation"], "Pat")
    blue.consent(expected["request"])
    referee = server.client().join(expected["invitation"], "Pat")
    assert [each.seat for each in referee.board().lockers] == ["Red", "Blue"]
    referee.end()
    assert referee.verify(deep=True).ok


@each_of("sheets")
def test_a_score_sheet_scores_the_same(file, expected):
    assert totals(score_sheet(file.read_bytes(), "Sheet", {}).score().standings) == expected


@each_of("ships")
def test_a_ship_file_gives_the_same_designs(file, expected):
    if file.parts[-3:] == ("0.1.0", "ships", "ship-builder.json"):
        expected = [each | {"systems": list(map(armed, each["systems"]))} for each in expected]
    assert holds(designs_in(file.read_bytes()), expected)


def armed(system):
    """A scattergun was inert in 0.1.0. One that a file itself calls inert still is."""
    scattergun = {"name": "scattergun-1", "kind": "scattergun", "arcs": list(ARCS)}
    return scattergun if system.get("label") == "scatterGun" else system
