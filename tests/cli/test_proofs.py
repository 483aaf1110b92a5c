"""`verify` with signed heads and contradictions, and no server."""

import json
from pathlib import Path

import pytest
from google.protobuf.json_format import MessageToJson

from starledger import v1 as pb
from starledger.client.facts import hit
from starledger.common.contradictions import flaw_in
from starledger.common.signed_heads import handover_text
from starledger.formats.proofs import read_proofs, write_proof
from tests.formats.test_export import KEY, OTHER_KEY, game_of
from tests.support.forgery import bodies_of, exported, rechained, resealed


@pytest.fixture
def told(cli):
    """Red was told of a hit for 6, and Blue of one for 60, after which Blue's game went on."""
    true = game_of(5, 6)
    bodies = bodies_of(true.commits)[:4] + bodies_of(game_of(5, 60, 7).commits)[4:]
    false = rechained(bodies)
    at_eight = pb.Head(game_id=true.game.id, commits=5, events=8, hash=false[4].hash.hex())
    Path("true").write_bytes(exported(true.commits, KEY))
    Path("false").write_bytes(exported(false, KEY))
    Path("red.json").write_bytes(write_proof(KEY.sign(true.game.head, 0)))
    Path("blue.json").write_bytes(write_proof(KEY.sign(at_eight, 0)))
    return true


def found(cli, line):
    result = cli.attempt(f"verify --json {line}")
    findings = json.loads(result.out)
    assert result.status == (0 if findings["ok"] else 1)
    return findings


def test_the_answer_begins_with_a_sentence(cli, told):
    first, *rest = cli("verify true --head red.json").splitlines()
    assert first.startswith("This record holds: Red leads with 11 points, by the rules")
    assert f"trusted key {KEY.public_key}" in rest[1]


def test_events_that_do_not_follow_from_their_command_pass_only_a_quick_check(cli, told):
    def misquote(body, envelopes):
        if body.number == 5:
            body.command.report.hit.CopyFrom(hit("Bishop", "Red", shields=1).hit)

    Path("forged").write_bytes(exported(resealed(told.commits, misquote), KEY))
    assert found(cli, "forged --quick")["ok"]
    assert "as event 7 shows" in found(cli, "forged")["summary"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: f"Mine {{sic}}:\n```json\n{text}```\nThanks".encode(),
        lambda text: text.replace('"', "\u201d").replace(" ", "\u00a0").encode(),
        lambda text: "".join(f"> {text[x : x + 40]}\n" for x in range(0, len(text), 40)).encode(),
        lambda text: MessageToJson(read_proofs(text)[0]).encode(),
        lambda text: f'{{"signedHead": {text}}}'.encode(),
    ],
    ids=["PowerShell", "Notepad", "chat", "word processor", "mail", "camelCase", "curl"],
)
def test_a_head_is_read_however_it_was_kept(cli, told, saved):
    Path("kept").write_bytes(saved(Path("red.json").read_text()))
    assert found(cli, "true --head kept")["trust"] == "TRUST_TRUSTED"


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ('"events": 8', '"events": 9', "signature is false"),
        ('"signature": "', '"signature": "z', "signature is false"),
        ('"signature"', '"other"', "signature is false"),
        ('"commits": 5', '"commits": []', "wrong kind"),
        ('"hash"', '"other"', "not a whole head"),
        ("}", "", "cut short"),
    ],
)
def test_a_malformed_head_is_refused(cli, told, old, new, saying):
    Path("kept").write_text(Path("red.json").read_text().replace(old, new))
    assert saying in cli.refusal("verify true --head kept")


def test_a_signed_head_pins_the_key_through_handovers_and_imports(cli, told):
    def signed_by_another(**how):
        Path("moved").write_bytes(exported(told.commits, OTHER_KEY, **how))
        return found(cli, "moved --head red.json")

    assert "not signed by the server that you know" in signed_by_another()["summary"]
    assert not signed_by_another(imported=4)["ok"]
    copy = signed_by_another(imported=5)
    assert (copy["ok"], copy["trust"]) == (True, "TRUST_SELF_SIGNED")
    assert "another server imported" in copy["notices"][0]

    handover = pb.KeyHandover(old_key=KEY.public_key, new_key=OTHER_KEY.public_key)
    handover.signature = OTHER_KEY.sign_text(handover_text(handover))
    assert not signed_by_another(handovers=[handover])["ok"]
    handover.signature = KEY.sign_text(handover_text(handover))
    assert signed_by_another(handovers=[handover])["trust"] == "TRUST_TRUSTED"
    assert found(cli, f"moved --public-key {KEY.public_key}")["trust"] == "TRUST_TRUSTED"


@pytest.mark.parametrize("line", ["false --head red.json", "--head red.json --head blue.json"])
def test_two_histories_make_a_file_that_convinces_by_itself(cli, told, line):
    other = Path(f"{told.game.id}-contradiction.json")
    other.write_text("Earlier evidence")
    path = found(cli, line)["contradiction_file"]
    assert (other.read_text(), found(cli, line)["contradiction_file"]) == ("Earlier evidence", path)
    (proof,) = read_proofs(Path(path).read_text())
    assert flaw_in(proof) == ""
    for check in (path, f"true --head {path}"):
        findings = found(cli, check)
        assert "cannot both be true" in findings["summary"]
        assert KEY.public_key in findings["problems"][-1]["message"]
        assert "contradiction_file" not in findings
    assert "NOT the key" in found(cli, f"{path} --public-key {OTHER_KEY.public_key}")["notices"][0]


def test_an_honest_server_is_not_accused(cli, told):
    Path("older").write_bytes(exported(told.commits[:-1], KEY))
    findings = found(cli, "older --head red.json")
    assert "unless this copy is older" in findings["problems"][0]["message"]
    assert "contradiction" not in findings
    early, late = (KEY.sign(head, 0) for head in told.heads)
    Path("libel").write_bytes(write_proof(pb.Contradiction(kept=late, shown=early)))
    assert "proves nothing" in found(cli, "libel")["summary"]
    assert "proves nothing" in cli.refusal("verify true --head libel")
    assert "with --head" in cli.refusal("verify red.json")
