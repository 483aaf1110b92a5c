"""An operator cheats Red on a phone, Blue at the command line and Gold in Python, all at once.

None has taken a precaution. What each is left with must convince somebody who has nothing else.
"""

import json
from pathlib import Path

import pytest

from starledger import v1 as pb
from starledger.cli.main import run
from starledger.client import Client, Device, facts
from starledger.formats.proofs import read_proofs
from tests.support.browser_night import Night, hit
from tests.support.browser_verifier import PAGE, answer_to, verdict
from tests.support.dishonest import Operator
from tests.support.forms import downloaded
from tests.support.shell import Shell

TWO_HISTORIES = "cannot both be true"


class Club(Night):
    """Each player has signed a command, and has seen the game up to its last hit."""

    def __init__(self, visit, operator, blue, python):
        super().__init__(visit, operator)
        self.blue, self._python = blue, python
        blue(f"join {self.game.invite()} Blue")
        self.gold = python.join(self.game.invite(), "Gold")
        self.gold.report(facts.launch("Gold", "Cutlass", 100))
        self.next_impulse()
        self.first_hit = self.game.report(hit(7)).head.commits
        self.report(hit(2))
        blue("status")
        self.gold.head()

    def evidence(self, headline, warning, kind):
        """Each is warned as they carry on. Gives their files, with the game if a head needs it."""
        dialog = self.alarm(headline)
        red = [downloaded(dialog, "Download the evidence")]
        assert warning in self.blue.attempt("report hit Anvil --by Blue --shields 1").err
        self.gold.report(facts.hit("Anvil", by="Gold", shields=1))
        (blues,), (golds,) = self.blue.json("alarms")["alarms"], self._python.alarms()
        assert (blues["kind"], golds.kind) == (kind, kind)
        blue, gold = [Path(blues["evidence"])], [Path(golds.evidence)]
        if kind != "loss":
            red.insert(0, downloaded(dialog, "Download the game"))
            blue.insert(0, Path("blue.starledger"))
            self.blue(f"export {blue[0]}")
            gold.insert(0, Path("gold.starledger"))
            gold[0].write_bytes(self.gold.export())
        return {"Red": red, "Blue": blue, "Gold": gold}


@pytest.fixture
def false_alarms():
    return lambda page: []


@pytest.fixture
def club(visit, server, serve, online, capsys, tmp_path):
    blue = Shell(lambda words: run([*words, "--profile", "blue"]), capsys)
    with Client(server.address, device=Device(tmp_path / "gold")) as python:
        yield Club(visit, Operator(server, serve), blue, python)


@pytest.fixture
def elsewhere(club, cli, visit, monkeypatch, tmp_path_factory):
    """What `verify` finds in files and what the page shows, with no server and nothing kept."""
    page = visit(PAGE)

    def check(file, *heads):
        club.operator.server.stop()
        monkeypatch.setenv("STARLEDGER_HOME", str(tmp_path_factory.mktemp("stranger")))
        result = cli.attempt(f"verify {file} --json" + "".join(f" --head {x}" for x in heads))
        found = json.loads(result.out)
        assert result.status == (0 if found["ok"] else 1)
        return found, answer_to(page, *(Path(each).read_bytes() for each in (file, *heads)))

    return check


def assert_proved(found, answer):
    assert (TWO_HISTORIES in found["summary"], verdict(answer)) == (True, "proved")


@pytest.mark.parametrize(
    ("cheat", "headline"),
    [
        (lambda club: club.operator.rewrite_a_hit(club.id), "has rewritten"),
        (lambda club: club.operator.drop(club.id, club.first_hit), "has rewritten"),
        (lambda club: club.operator.roll_back(club.id), "rolled this game back"),
    ],
    ids=["rewritten hit", "dropped command", "rollback"],
)
def test_a_changed_history_leaves_each_player_a_proof(club, elsewhere, cheat, headline):
    cheat(club)
    for files in club.evidence(headline, "rolled back or rewritten", "loss").values():
        assert_proved(*elsewhere(*files))


def test_a_forged_command_is_found_by_its_victim_and_shows_as_unsigned(club, elsewhere):
    events = {}
    for name, ship in ("Red", "Brand"), ("Blue", "Anvil"), ("Gold", "Anvil"):
        forged = pb.Command(report=facts.hit(ship, by=name, shields=1))
        receipt = club.operator.forge(club.id, name, forged)
        events[name] = receipt.entries[0].number
    for name, files in club.evidence("in your name", "in your name", "forgery").items():
        found, answer = elsewhere(*files)
        assert any(name in x["message"] and x["event"] == events[name] for x in found["doubts"])
        assert f"In {name}'s name, but not signed: event {events[name]}." in answer.inner_text()


def test_a_swapped_key_fails_against_each_players_last_head(club, elsewhere):
    club.operator.swap_the_key()
    for files in club.evidence("has not vouched", "has not vouched", "key").values():
        found, answer = elsewhere(*files)
        assert (found["ok"], verdict(answer)) == (False, "unsound")
        for words in found["summary"], answer.inner_text():
            assert "not signed by the server that you know" in words


def test_two_histories_are_proved_once_the_players_compare_heads(club, elsewhere, visit):
    other = club.operator.copy()
    club.next_impulse()
    club.page.get_by_role("link", name="Disputes").click()
    club.page.get_by_text("The signed head").click()
    reds_head = downloaded(club.page, "Download the head")
    club.expect_calm()
    club.page.goto("about:blank")

    club.operator.restart(other)
    assert club.blue.attempt("report hit Anvil --by Blue --shields 1").err == ""
    Path("blue.json").write_text(club.blue("head --json"))
    blue = json.loads(club.blue.attempt(f"verify --json --head {reds_head}").out)
    (gold,) = club.gold.witness(*read_proofs(reds_head.read_text()))
    answer_to(page := visit(PAGE), reds_head.read_bytes(), Path("blue.json").read_bytes())
    for proof in downloaded(page, "Download the proof"), blue["contradiction_file"], gold.evidence:
        assert_proved(*elsewhere(proof))
