"""Two processes must find what one does, wherever the fault lies."""

import pytest

from starledger.app.verifying import halves
from starledger.app.verifying.verification import examine_export
from starledger.client.facts import hit, launch
from starledger.formats.export import ExportReader
from tests.support.forgery import bodies_of, exported, rechained
from tests.support.table import Table, rule


@pytest.fixture
def table(monkeypatch):
    """Commit 7 is the first of 20 volleys, after a changed ruling. The file splits among them."""
    monkeypatch.setattr(halves, "WORTH_SPLITTING_BYTES", 0)
    table = Table()
    table.report(launch("Red", "Anvil", 140), launch("Blue", "Bishop", 130))
    table.report(hit("Bishop", "Red", shields=1))
    table.amend(rule("damage-points", "worked-examples"))
    table.early_head = table.game.head
    table.report(*[hit("Bishop", "Red", internals=1)] * 20)
    return table


def alone(file, heads=()):
    return examine_export(ExportReader(file), heads).findings


def test_a_sound_file_passes_with_each_process_checking_its_share(table, monkeypatch):
    file, heads, stretches = table.export(), [table.early_head], []

    def spy(*arguments, **options):
        stretches.append(options.get("stretch"))
        return examine_export(*arguments, **options)

    monkeypatch.setattr(halves, "examine_export", spy)
    monkeypatch.setattr(halves.os, "cpu_count", lambda: 2)
    findings = halves.verify_export(file, heads, "")
    assert (findings.ok, findings) == (True, alone(file, heads))
    assert stretches == [range(int(len(file) * halves.FIRST_SHARE))]


@pytest.mark.parametrize("commit", [7, 16, 17, 18, 19, 26])
def test_a_forged_award_is_named_on_either_side_of_the_split(table, commit):
    bodies = bodies_of(table.commits)
    bodies[commit - 1].events[1].points_awarded.points = "99"
    file = exported(rechained(bodies))
    findings = halves.verify_export(file, [], "")
    assert findings == alone(file)
    assert findings.problems[0].event == bodies[commit - 1].first_event + 1


def test_a_cut_file_fails(table):
    assert "cut short" in halves.verify_export(table.export()[:-50], [], "").problems[0].message
