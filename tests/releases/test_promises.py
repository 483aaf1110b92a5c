"""The guards of the API, the Python surface, the command line and the schema can fail."""

import shutil
from pathlib import Path
from urllib.request import urlopen

import pytest

from starledger.cli.main import parser
from starledger.client import Game, facts
from starledger.store import schema
from tools import release
from tools.surface import breaches, surface

FIRST = release.RELEASES / "0.1.0"


@pytest.fixture(scope="module")
def released():
    return set((FIRST / release.SURFACE).read_text(encoding="utf-8").splitlines())


@pytest.mark.skipif(not shutil.which("buf"), reason="buf comes with `make lint`.")
@pytest.mark.parametrize(
    ("was", "now", "complaint"),
    [
        ("string cause = 2;", "string cause = 2;\n  string epitaph = 99;", ""),
        ("string cause = 2;", "string why = 2;", 'changed name from "cause" to "why"'),
        ("string cause = 2;", "", 'field "2" with name "cause" on message "GameEnded" was deleted'),
    ],
    ids=["added", "renamed", "deleted"],
)
def test_a_field_can_only_be_added(tmp_path, was, now, complaint):
    shutil.copy(release.ROOT / "buf.yaml", tmp_path)
    shutil.copytree(release.ROOT / "proto/starledger", tmp_path / "proto/starledger")
    events = Path(tmp_path, "proto/starledger/v1/events.proto")
    events.write_text(events.read_text().replace(was, now, 1))
    broken = release.broken_promises(FIRST, tmp_path)
    assert complaint in "".join(broken)
    assert bool(broken) == bool(complaint)


def test_a_python_name_cannot_go(released, monkeypatch):
    monkeypatch.setattr(Game, "undo", None)
    assert breaches(released, surface()) == ["Gone: starledger.client.Game.undo"]


@pytest.mark.parametrize(
    ("now", "found"),
    [
        (lambda player, ship, gently=False: None, []),
        (lambda player, ship="": None, []),
        (lambda player, ship, why: None, ["New: {}: requires why"]),
        (
            lambda ship, player: None,
            ["Gone: {}: takes player as argument 1", "Gone: {}: takes ship as argument 2"],
        ),
    ],
    ids=["a new option", "one less demand", "a new demand", "another order"],
)
def test_a_signature_can_only_grow(released, monkeypatch, now, found):
    monkeypatch.setattr(now, "__module__", facts.__name__)
    monkeypatch.setattr(facts, "capture", now)
    owner = "starledger.client.facts.capture"
    assert breaches(released, surface()) == [each.format(owner) for each in found]


def test_a_command_cannot_go_nor_its_flags(released, monkeypatch):
    monkeypatch.setattr(parser(), "commands", dict(parser().commands))  # Undoing would reorder it.
    del parser().commands["score"]
    gone = breaches(released, surface())
    assert {"Gone: starledger score", "Gone: starledger score: takes --ruling VALUE"} <= set(gone)


def test_the_attributes_that_no_signature_shows_are_there(host):
    game = host.create_game("Game night")
    assert (len(host.token) >= 32, game.id) == (True, game.receipt.head.game_id)


@pytest.mark.parametrize("route", ["/", "/healthz", "/metrics"])
def test_the_routes_that_are_not_calls_answer(server, route):
    with urlopen(server.site + route) as answer:
        assert answer.status == 200


def test_a_new_database_starts_as_it_did_in_every_release():
    for each in release.RELEASES.glob("*/expected.json"):
        assert release.schema_changes(each.parent) == []


@pytest.mark.parametrize(
    ("module", "name"),
    [(schema, "_SETTINGS"), (schema, "_TABLES")],
)
def test_what_only_a_new_database_gets_cannot_change(monkeypatch, module, name):
    monkeypatch.setattr(module, name, getattr(module, name).replace(" NULL", " NULL /**/", 1))
    with pytest.raises(SystemExit, match=r"Write a migration:\n- .*\n\+ .*NULL /\*\*/"):
        release.check()


def test_a_release_is_never_written_over():
    with pytest.raises(SystemExit, match="stays as it is"):
        release.write(FIRST)
