"""The verifier: as a page that is opened from disk, and as the Disputes tab's audit."""

import gzip
import json
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

from starledger import v1 as pb
from starledger.app.verifying.verification import verify_export
from starledger.client.facts import hit, launch
from starledger.common.contradictions import flaw_in
from starledger.formats.export import ExportReader
from starledger.formats.proofs import read_proofs
from tests.support.browser import PHONE, catch_up, overflows
from tests.support.browser_engines import firefox, webkit
from tests.support.browser_night import HAS_KEPT
from tests.support.browser_verifier import PAGE, answer_to, verdict
from tests.support.browser_window import Window
from tests.support.forms import downloaded
from tests.support.network import club_network
from tests.support.signed_games import SignedGame, server_key
from tests.support.signing import Signer
from tests.support.vectors import MANIFEST, VECTORS, name_of

TESTS = Path(__file__).parents[1]
STORED = sorted([*TESTS.glob("releases/*/archives/*"), *TESTS.glob("games/*.starledger")])
TABLE = (VECTORS / "table.starledger").read_text()


@pytest.fixture
def page(profiles):
    with profiles.visit(PAGE, PHONE) as page:
        yield page


@pytest.mark.parametrize("vector", MANIFEST, ids=name_of)
def test_the_page_gives_the_published_verdict(page, vector):
    answer = answer_to(page, vector["file"], *vector.get("heads", ()), key=vector.get("key", ""))
    assert verdict(answer) == vector["page"], answer.inner_text()
    if vector["page"] == "unsound":
        assert int(answer.get_attribute("data-event")) == vector["event"], answer.inner_text()
    assert not overflows(page)


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.name)
def test_every_stored_game_is_sound(page, path):
    answer = answer_to(page, path.read_bytes())
    assert verdict(answer) == "sound", answer.inner_text()


def test_it_says_who_signed_and_what_it_leaves_to_verify(page):
    # Red joined, launched and hit. The hit's two events are the last, and Red saw all before them.
    reader = ExportReader(TABLE.encode())
    seen = pb.CommitBody.FromString(list(reader.commits())[-1].body).first_event - 1
    answer = answer_to(page, "table.starledger")
    expect(answer).to_contain_text(
        "Red (player) signed 3 of 3 commands, with 1 device, "
        f"and vouched for the history up to event {seen}."
    )
    expect(answer).to_contain_text('"starledger verify" does that')
    expect(answer_to(page, "rewritten.starledger")).to_contain_text(
        f"In Red's name, but not signed: event {seen + 1}."
    )
    expect(answer_to(page, "usurped.starledger")).to_contain_text(
        f"In Red's name, but sent by somebody else: event {seen + 1}."
    )


def test_what_was_sent_before_anybody_could_sign_is_no_doubt(page, host):
    game = host.import_game((VECTORS / "release-0.1.0.starledger.gz").read_bytes())
    game.talk("Good game.")
    answer = answer_to(page, game.export())
    expect(answer).to_contain_text("signed 1 of")
    expect(answer).to_contain_text("This record holds")


def test_sheets_forks_and_further_devices_are_sound_as_a_server_records_them(page, server, sample):
    host = Signer(server.address)
    host.send("CreateGame", setup={"title": "Sheet"}, sheet=sample)
    games = [host.head.game_id]
    host.send("ForkGame", game_id=games[0])
    other = Signer(server.address, host.token)
    other.head = host.head
    other.submit(talk={"text": "Hello"})
    for game_id in (*games, host.head.game_id):
        export = server.client(host.token).game(game_id).export()
        answer, findings = answer_to(page, export), verify_export(export, [], "")
        expect(answer).to_contain_text(findings.senders[0].text)
        assert findings.signed_commands
    expect(answer).to_contain_text("A new device began to sign")


@pytest.mark.parametrize("scenario", ["fleet-battle", "spring-cleaning", "grave-yard"])
def test_what_a_server_fills_in_from_its_catalogue_still_fits(page, server, scenario):
    game = server.client().create_game("Signed", scenario=scenario, refereed=True)
    name = server.client().catalogue("thrust").thrust_designs[0].name
    fleet = {
        "fleet-battle": {"hex": {"ships": [{"catalogue": "Architrave"}]}},
        "grave-yard": {"thrust": {"ships": [{"catalogue": name}]}},
    }.get(scenario)
    code = game.invite()
    for player in ("Red", "Blue"):
        (seat := Signer(server.address)).send("JoinGame", code=code, name=player)
        if fleet:
            seat.submit(muster=fleet)
    game.start()
    assert verdict(answer_to(page, game.export())) == "sound"
    game.end()
    answer = answer_to(page, export := game.export())
    for sender in verify_export(export, [], "").senders:
        expect(answer).to_contain_text(sender.text)
        assert (sender.unsigned, sender.sealed) == (0, 0)


def test_one_false_signature_among_hundreds_is_found(page):
    game = SignedGame("long", title="Long")
    game.send("Red", report=launch("Red", "Anvil", 140))
    for turn in range(2, 300):
        game.send("Host", set_clock={"turn": turn})
    assert verdict(answer_to(page, game.export(server_key()))) == "sound"
    signed = game.signed("Host", set_clock={"turn": 300})
    signed.signature.signature = game.signed("Host", end={}).signature.signature
    event = game.take("Host", signed)
    game.send("Host", end={})
    expect(answer_to(page, game.export(server_key()))).to_contain_text(f"Event {event}: its sender")


def test_a_rewrite_gives_a_proof_that_convinces_both_verifiers(page):
    answer_to(page, "rewritten.starledger", "late.head.json")
    proof = downloaded(page, "Download the proof").read_bytes()
    assert flaw_in(read_proofs(proof.decode())[0]) == ""
    assert verdict(answer_to(page, proof)) == "proved"
    both = json.loads(proof)
    heads = [json.dumps(both[each]).encode() for each in ("kept", "shown")]
    assert verdict(answer_to(page, *heads)) == "proved"


def test_files_are_read_as_people_save_them(page):
    head = (VECTORS / "late.head.json").read_text()
    for export, saved in (
        (gzip.compress(TABLE.encode()), head.encode("utf-16")),
        (TABLE.replace("\n", "\r\n").encode("utf-16"), head.encode("utf-8-sig")),
        (TABLE.encode("utf-16-be"), ("Here it is:\n" + head).replace("\n", "\n> ").encode()),
        (TABLE.replace("\n", "\r").encode("utf-8-sig"), head.replace('"', "\u201d").encode()),
        (TABLE.rstrip().encode(), (VECTORS / "late.head").read_bytes().upper()),
        (f"{TABLE}\n \n\x1a".encode(), head.encode()),
    ):
        expect(answer_to(page, export, saved)).to_contain_text("history of a head saved earlier")


def test_bad_input_is_refused_with_its_cause(page):
    head = (VECTORS / "late.head.json").read_bytes()
    for given, cause in (
        ([b""], "file-1 is empty"),
        ([random.Random(1).randbytes(500)], "not an exported game"),
        ([gzip.compress(TABLE.encode())[:-50]], "damaged or cut short"),
        ([b'{"format":"starledger-game"'], "first line"),
        ([head], "Add the exported game"),
        (["table.starledger", head[:-30]], "file-2 is not a whole head"),
        (["table.starledger", head.replace(b'"events": ', b'"events": 1')], "is false"),
        (["release-0.1.0.starledger.gz", head], "is of game table"),
        (["table.starledger", "erased.starledger"], "one exported game at a time"),
    ):
        expect(answer := answer_to(page, *given)).to_contain_text(cause)
        assert verdict(answer) == "refused"
    expect(answer_to(page, "table.starledger", key="abc")).to_contain_text("64 hexadecimal digits")


def test_names_stay_text_and_the_page_asks_for_nothing(page):
    game, name, asked = SignedGame("names", title="Names"), "<img src=x>", []
    game.send("Host", report=launch(name, "Anvil", 140))
    page.on("request", note := lambda request: asked.append(request.url))
    expect(answer_to(page, game.export(server_key())).get_by_text(name)).to_be_visible()
    page.remove_listener("request", note)
    assert [url for url in asked if not url.startswith("blob:")] == [PAGE]
    policy = page.locator("meta[http-equiv]").get_attribute("content")
    assert policy.startswith("default-src 'none';")
    assert "connect-src" not in policy


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_file_can_be_dropped_on_it_in_other_browsers(engine, tmp_path):
    drop = """const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(arguments[0])], "game.gz"));
    document.dispatchEvent(Object.assign(new Event("drop"), {dataTransfer}))"""
    with club_network() as (laptop, _), engine(laptop, tmp_path) as send:
        (window := Window(send)).open(PAGE)
        window.shows("Choose files")
        window.run(drop, list(gzip.compress((VECTORS / "duel.starledger").read_bytes())))
        window.shows("The seed that was promised beforehand gives")
        assert window.faults == []


def test_the_audit_checks_in_the_browser_and_its_downloads_check_elsewhere(visit, host, tmp_path):
    game = host.create_game("Audited")
    for fact in (launch("Red", "Anvil", 140), launch("Blue", "Bishop", 140)):
        game.report(fact)
    game.report(hit("Bishop", "Red", shields=8, internals=3))
    page = visit(f"#/game/{game.id}/disputes", PHONE)
    catch_up(page, game)
    page.wait_for_function(HAS_KEPT, arg=[game.id, game.head().head.commits])
    page.get_by_role("button", name="Check the record").click()
    # Between equals, a shield box is worth 1 point and an internal 2.
    expect(page.get_by_label("Totals")).to_have_text("Red14Blue0")
    expect(page.locator(".answer")).to_contain_text("history of a head saved earlier")
    page.get_by_role("button", name="Ask the server").click()
    expect(page.get_by_text("The server's word: This record holds")).to_be_visible()
    assert not overflows(page)

    page.get_by_text("The signed head").click()
    export, head = (downloaded(page, f"Download the {x}").read_bytes() for x in ("game", "head"))
    assert read_proofs(head.decode()) == [game.head()]
    (saved := tmp_path / "saved.html").write_bytes(
        downloaded(page, "Download the verifier").read_bytes()
    )
    answer = answer_to(visit(saved.as_uri()), export, head)
    expect(answer).to_contain_text("signed by a key that you know")
