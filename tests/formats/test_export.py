import base64
import gzip
import hashlib
import json
from random import Random

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from starledger import v1 as pb
from starledger.app.signing import SigningKey
from starledger.app.verifying.verification import examine_export
from starledger.client.facts import hit, launch
from starledger.common.refusal import Refusal
from starledger.formats import export
from starledger.formats.export import ExportReader
from tests.support.forgery import bodies_of, exported, rechained
from tests.support.table import Table, refused

KEY = SigningKey(Ed25519PrivateKey.from_private_bytes(bytes(32)))
OTHER_KEY = SigningKey(Ed25519PrivateKey.from_private_bytes(b"x" * 32))


def game_of(*volleys):
    """Events 1 and 2 begin it, 3 and 4 are launches, and each volley makes two more."""
    table = Table()
    table.report(launch("Red", "Anvil", 140), launch("Blue", "Bishop", 130))
    table.heads = []
    for shields in volleys:
        table.report(hit("Bishop", "Red", shields=shields))
        table.heads.append(table.game.head)
    return table


@pytest.fixture
def table():
    return game_of(5, 6, 7)


@pytest.fixture
def file(table):
    return exported(table.commits, KEY)


def verify(data, *heads, key=""):
    return examine_export(ExportReader(data), heads, key, deep=True).findings


def first_bad_event(data, *heads, key=""):
    findings = verify(data, *heads, key=key)
    assert not findings.ok
    return findings.problems[0].event


def test_an_outsider_can_check_the_chain_and_signature_from_the_docs_alone(file):
    header, *commits, last = map(json.loads, file.splitlines())
    link = bytes(32)
    for commit in commits:
        link = hashlib.sha256(
            link + hashlib.sha256(base64.b64decode(commit["body"])).digest()
        ).digest()
        assert link.hex() == commit["hash"]
    statement = f"starledger-head-1 {header['game']} {len(commits)} 10 {link.hex()} 0"
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(last["public_key"]))
    key.verify(bytes.fromhex(last["signature"]), statement.encode())
    assert last["standings"] == {"Red": "18", "Blue": "0"}
    digest = hashlib.sha256(b"Blue\t0\nRed\t18\n").hexdigest()
    statement = f"starledger-standings-1 {header['game']} {len(commits)} {link.hex()} {digest}"
    key.verify(bytes.fromhex(last["standings_signature"]), statement.encode())


def test_standings_without_their_signature_are_not_taken_as_signed(file):
    *lines, last = file.splitlines(keepends=True)
    start, ending = b"".join(lines), json.loads(last)
    older = start.replace(b'"version":2', b'"version":1')
    emptied = json.dumps(ending | {"standings_signature": ""}).encode()
    del ending["standings_signature"], ending["handovers"]
    stripped = json.dumps(ending).encode()
    assert not verify(file).notices
    assert not verify(start + stripped).ok
    assert not verify(older + last).ok
    for findings in (verify(start + emptied), verify(older + stripped)):
        assert findings.ok
        assert "not signed" in findings.notices[0]


def test_verify_says_who_vouches_and_what_it_could_not_check(table, file):
    unsigned, self_signed = verify(table.export()), verify(file)
    trusted = verify(file, key=KEY.public_key)
    assert [(each.ok, each.events, each.trust) for each in (unsigned, self_signed, trusted)] == [
        (True, 10, pb.TRUST_UNSIGNED),
        (True, 10, pb.TRUST_SELF_SIGNED),
        (True, 10, pb.TRUST_TRUSTED),
    ]
    assert "from event 1 on was rewritten" in self_signed.unchecked[0]
    assert "from event 9 on" in verify(file, table.heads[1]).unchecked[0]
    assert not trusted.unchecked


@pytest.mark.parametrize(
    ("order", "event"),
    [
        ([0, 1, 2, 3, 4, 6, 7], 7),
        ([0, 1, 2, 3, 4, 5, 7], 9),
        ([0, 1, 2, 3, 5, 4, 6, 7], 5),
        ([0, 1, 2, 3, 4, 5, 6, 6, 7], 11),
        ([0, 1, 2, 3, 4, 5, 6, 7, 6], 11),
        ([0, 1, 2, 3, 4, 5, 6], 11),
        ([0, 7], 1),
    ],
    ids=["drop", "drop the last", "reorder", "repeat", "after the head", "no head", "nothing"],
)
def test_moving_lines_about_is_caught(file, order, event):
    lines = file.splitlines(keepends=True)
    assert first_bad_event(b"".join(lines[index] for index in order)) == event


def test_a_changed_event_is_named(table, file):
    body = pb.CommitBody.FromString(table.commits[4].body)
    body.events[0].fact_recorded.fact.note = "changed"
    old, new = (base64.b64encode(b) for b in (table.commits[4].body, body.SerializeToString()))
    assert first_bad_event(file.replace(old, new)) == 7


def test_a_well_made_commit_after_the_signed_head_is_named(table, file):
    table.report(hit("Bishop", "Red", shields=50))
    *lines, last = file.splitlines(keepends=True)
    extra = table.export().splitlines(keepends=True)[-2]
    assert first_bad_event(b"".join([*lines, extra, last])) == 11


def passes(data):
    try:
        return verify(data).ok
    except Refusal:
        return False


@pytest.mark.parametrize("signed", [True, False])
def test_no_changed_byte_and_no_cut_passes(signed):
    file, dice = exported(game_of(5).commits, KEY if signed else None), Random(1)
    for place in range(len(file)):
        changed = bytearray(file)
        changed[place] ^= 1 << dice.randrange(7)
        assert not passes(bytes(changed)), place
    assert not any(passes(file[:length]) for length in range(0, len(file) - 1, 7))


class TestAHistoryRewrittenWithAllHashesRecomputed:
    @pytest.fixture
    def forgery(self, table):
        bodies = bodies_of(table.commits)
        bodies[4] = bodies_of(game_of(5, 60).commits)[4]
        bodies[5] = bodies_of(game_of(5, 60, 7).commits)[5]
        return rechained(bodies)

    def test_passes_when_there_is_nothing_to_hold_it_to(self, forgery):
        assert verify(exported(forgery, OTHER_KEY)).ok

    def test_is_caught_by_saved_heads_even_if_the_server_signed_it(self, table, forgery):
        assert first_bad_event(exported(forgery, KEY), *table.heads, key=KEY.public_key) == 7

    @pytest.mark.parametrize("key", [None, OTHER_KEY])
    def test_is_caught_by_the_servers_public_key(self, forgery, key):
        assert first_bad_event(exported(forgery, key), key=KEY.public_key) == 1

    def test_is_named_at_a_lone_saved_head_and_otherwise_found_sound(self, table, forgery):
        saved = table.heads[-1]
        findings = verify(exported(forgery, KEY), saved)
        (problem,) = findings.problems
        assert (findings.ok, problem.event) == (False, saved.events)
        assert "here or earlier" in problem.message
        assert "What remains is sound" in findings.notices[0]

    def test_that_stops_short_of_a_saved_head_is_caught(self, table):
        assert first_bad_event(exported(table.commits[:-1], KEY), table.heads[-1]) == 9


@pytest.mark.parametrize(
    "carried",
    [
        gzip.compress,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data + b"\n",
        lambda data: data.decode().encode("utf-16"),
    ],
)
def test_a_file_survives_mail_and_windows(file, carried):
    assert verify(carried(file)).ok


def test_a_foreign_newer_or_oversized_file_is_refused(file, sample, monkeypatch):
    for foreign in (sample, b"\x00" * 99, b"[1]", b'{"format": "other"}', b"[" * 5000):
        with refused("BAD_EXPORT", "not an exported Starledger game"):
            verify(foreign)
    with refused("TOO_NEW", "format 3"):
        verify(file.replace(b'"version":2', b'"version":3'))
    with refused("BAD_EXPORT", "cut short"):
        verify(gzip.compress(file)[:-9])
    monkeypatch.setattr(export, "MAX_BYTES", len(file) - 1)
    for big in (file, gzip.compress(file)):
        with refused("OVER_LIMIT"):
            verify(big)
