"""Every exported game in this folder. Add to them freely, and never regenerate one."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

from starledger import v1 as pb
from tests.support.table import totals

GAMES = sorted(Path(__file__).parent.glob("*.starledger"))

pytestmark = pytest.mark.parametrize("file", GAMES, ids=lambda path: path.stem)


def recorded(file):
    last_line = json.loads(file.read_bytes().splitlines()[-1])
    return last_line["head"], {
        name: Decimal(total) for name, total in last_line["standings"].items()
    }


def test_it_verifies_and_replays_to_its_recorded_standings(cli, file):
    head, standings = recorded(file)
    findings = cli.json(f"verify '{file}'")
    assert (findings["ok"], findings["events"]) == (True, head["events"])
    Path("sheet.csv").write_text(cli(f"sheet '{file}'"))
    for line in (f"replay '{file}'", f"replay '{file}' --corrected", "score sheet.csv"):
        assert cli.totals(line) == {name: float(total) for name, total in standings.items()}


@pytest.mark.usefixtures("store_url")
def test_it_imports_with_the_same_hashes_and_every_event_can_be_read(host, file):
    head, standings = recorded(file)
    game = host.import_game(file.read_bytes())
    assert game.head().head == pb.Head(game_id=game.id, **head)
    assert totals(game.standings()) == standings
    assert sum(bool(entry.text) for entry in game.history()) == head["events"]
