"""`starledger data`, and reading what it writes."""

import csv
import sys
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import duckdb
import pytest

from starledger.client.facts import adjust, hit, launch
from starledger.fileio.tables import TABLES
from tests.support.forgery import bodies_of, exported, rechained
from tests.support.manual import text_of
from tests.support.table import CLUB_NIGHT, Table

BATTLE = (
    Path(__file__).parents[1] / "releases/0.1.0/archives/grave-yard-live-finished.starledger.gz"
)
NAMES = ["=1+1", "'=quoted", '-a, "b"', "007", "@Grün", "\uff0bwide", "null"]


def opened(folder):
    database = duckdb.connect()
    database.execute(Path(folder, "views.sql").read_text(encoding="utf-8"))
    return lambda query: database.execute(query).fetchall()


def saved(table, name="game.starledger"):
    Path(name).write_bytes(table.export())
    return name


@pytest.fixture
def skirmish():
    table = Table()
    table.report(launch("Red", "Anvil", 140), launch("Blue", "Brand", 140))
    table.report(hit("Brand", "Red", shields=5))
    return table


def test_both_formats_read_back_alike_with_exact_points_and_every_name_as_typed(cli):
    table = Table()
    for name in NAMES:
        table.report(launch(name, name, 100))
    for points in ("0.1", "0.2", "-1000000"):
        table.send(report={"adjust": adjust(NAMES[0], points).adjust, "note": "=x"})
    read = []
    for form in ("csv", "parquet"):
        cli(f'data {saved(table)} {BATTLE} --to "it\'s/{form}" --format {form}')
        ask = opened(f"it's/{form}")
        assert ask("SELECT ship FROM ships WHERE game_id = 'test'") == [(x,) for x in NAMES]
        assert ask("SELECT sum(points) FROM awards WHERE player = '=1+1'") == [
            (Decimal("-999999.7"),)
        ]
        assert isinstance(ask("SELECT created FROM games")[0][0], datetime)
        read.append([(ask(f"FROM {x}"), ask(f"DESCRIBE {x}")) for x in TABLES])
    assert read[0] == read[1]
    for file in Path("it's/csv").glob("*.csv"):
        rows = csv.DictReader(file.read_text(encoding="utf-8").splitlines())
        texts = [x.name for x in TABLES[file.stem] if x.type == "VARCHAR"]
        assert not [row for row in rows for x in texts if row[x].startswith(tuple("=+-@\uff0b"))]


def test_a_server_gives_what_the_caller_may_read_or_one_game(online, server):
    server.client().create_game("Public")
    server.client().create_game("Hidden", private=True)
    online("new First")
    online("new Night --sheet examples/club-night.csv")

    def titles(flags):
        online(f"data --to out {flags}")
        return [title for (title,) in opened("out")("SELECT title FROM games")]

    assert titles("") == ["Public", "First", "Night"]
    assert titles("--mine") == ["First", "Night"]
    assert titles("--current") == ["Night"]
    assert dict(opened("out")("SELECT player, sum(points) FROM awards GROUP BY 1")) == CLUB_NIGHT
    assert online.json("data --to out")["rows"]["games"] == 3
    assert "only one of" in online.refusal("data x --mine --to out")


def test_a_league_gives_members_and_dates_and_leaves_out_what_is_void(online):
    online("league new Club")
    ids = []
    for night in ("One", "Two"):
        online(f"new {night}")
        online("report launch Red Anvil 100")
        online("report launch Blue Brand 100")
        online("report hit Brand --by Red -s 5")
        ids.append(online.json("status")["game"]["game_id"])
        online(f"league add {ids[-1]} --date 2026-03-0{len(ids)}")
    online("new Friendly")
    online(f"league void {ids[0]} --reason Practice")
    online("league rename Red Rosa")
    for form in ("csv", "parquet"):
        online(f"data --league Club --to out --format {form}")
        query = "SELECT title, played, player, member FROM games JOIN players USING (game_id)"
        assert opened("out")(query + " ORDER BY place") == [
            ("Two", date(2026, 3, 2), "Red", "Rosa"),
            ("Two", date(2026, 3, 2), "Blue", "Blue"),
        ]


def test_a_failure_leaves_the_folder_as_it_was(cli, skirmish):
    good = saved(skirmish)
    Path("short").write_bytes(skirmish.export()[:-200])
    cli(f"data {BATTLE} --to out")
    before = {file: file.read_bytes() for file in Path("out").iterdir()}
    for folder in ("out", "new/folder --format parquet"):
        cli.refuses(
            {
                f"{good} short": "short: This exported game does not verify",
                f"{good} {good}": "It would count twice",
                f"{good} absent": "Cannot read absent",
                f"{good} examples/club-night.csv": "not an exported Starledger game",
            },
            f"data --to {folder}",
        )
    assert {file: file.read_bytes() for file in Path("out").iterdir()} == before
    assert sorted(x.name for x in Path().iterdir()) == ["examples", good, "out", "short"]
    assert "Cannot write to short" in cli.refusal(f"data {good} --to short")


@pytest.mark.parametrize("command", ["data --to out", "stats", "summary"])
def test_an_award_that_was_made_up_is_refused_though_the_chain_fits(cli, skirmish, command):
    bodies = bodies_of(skirmish.commits)
    bodies[-1].events[-1].points_awarded.points = "500"
    Path("forged").write_bytes(exported(rechained(bodies)))
    assert "does not verify" in cli.refusal(f"{command} forged")


def test_parquet_without_its_extra_says_what_to_install(cli, skirmish, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, "starledger.fileio.tables.as_parquet", raising=False)
    assert "starledger[parquet]" in cli.refusal(f"data {saved(skirmish)} --to out --format parquet")
    assert not Path("out").exists()


def test_statistics_and_what_is_behind_them_are_the_same_from_a_file_and_a_server(online):
    online(f"import {BATTLE}")
    for line in ("stats", "facts --damage --by red", "rolls --weighed --purpose fire"):
        assert online(line) == online(f"{line} {BATTLE}")
        assert online.json(line) == online.json(f"{line} {BATTLE}")
    figures = online.json("stats")
    assert {"by", "to", "shields", "internals"} <= set(figures["damage"][0])
    luck = figures["luck"][0]
    assert len(online.json(f"rolls --weighed --player {luck['player']}")["rolls"]) == luck["rolls"]
    assert "(secret)" in online("rolls")


@pytest.mark.parametrize("table", TABLES)
def test_the_manual_names_every_column(table):
    section = text_of("data.md").partition(f"### {table}\n")[2].partition("\n#")[0]
    named = {
        x.strip(" `") for row in section.splitlines() for x in row[1:].split("|")[0].split(",")
    }
    assert {column.name for column in TABLES[table]} - named <= {"game_id"}
