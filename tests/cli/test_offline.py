import csv
import io
import json
import os
import pty
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from starledger.cli import session
from tests.support.servers import STARLEDGER
from tests.support.table import CLUB_NIGHT

SHEET = "examples/club-night.csv"
BY_EXAMPLES = {"Green": 79, "Red": 39, "Blue": 36, "Gold": 2}


@pytest.fixture
def file(cli):
    cli(f"score {SHEET} --export night.starledger")
    return Path("night.starledger")


def test_score_gives_json_in_the_fixed_form(cli):
    players = cli.json(f"score {SHEET}")["players"]
    assert [(each["name"], each["total"]) for each in players] == list(CLUB_NIGHT.items())
    for player in players:
        assert sum(award["points"] for award in player["awards"]) == player["total"]
        assert all(award["rule"] in award["explanation"] for award in player["awards"])


def test_score_takes_rulings_and_the_turns_length(cli):
    assert cli.totals(f"score {SHEET} --ruling damage-points=worked-examples") == BY_EXAMPLES
    assert "row 9, column impulse: Impulses run from 1 to 16" in cli.refusal(
        f"score {SHEET} --impulses 16"
    )


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("score nowhere.csv", "Cannot read nowhere.csv: No such file"),
        ("score examples", "Is a directory"),
        (f"score {SHEET} --ruling luck", "NAME=VALUE"),
        (f"score {SHEET} --ruling tough-guy=never", "all-damage or internals-only"),
        (f"score {SHEET} --export nowhere/game", "Cannot write"),
        (f"score {SHEET} --export {SHEET}", "would replace the sheet"),
        (f"replay {SHEET}", "not an exported Starledger game"),
        (f"sheet {SHEET}", "not an exported Starledger game"),
        ("replay night.starledger --at 41", "has 40 events"),
        ("replay night.starledger --at soon", "event number"),
        ("verify night.starledger --public-key abc", "64 hexadecimal digits"),
        ("verify night.starledger --head abc", "GAME:COMMITS:EVENTS:HASH"),
        ("verify --store sqlite:///nothing.sqlite", "no database"),
        ("replay night.starledger --csv awards --json", "either --csv or --json"),
        ("standings --csv --json", "either --csv or --json"),
        ("standings", "No game is chosen"),
        ("standings --game abc --profile ../x", "letters, digits and dashes"),
        ("report hit Anvil -s 99999999999 --game abc", "out of range"),
    ],
)
def test_bad_input_gets_its_cause(cli, file, line, saying):
    assert saying in cli.refusal(line)


def test_a_refused_sheet_writes_no_export(cli):
    Path("bad.csv").write_text("turn,event,ship\n1,chop,Anvil\n1,chop,Bishop")
    assert cli.refusal("score bad.csv --export game").count("column ship") == 2
    assert not Path("game").exists()


def test_replay_to_any_point_under_any_rulings(cli, file):
    assert (cli.totals(f"replay {file}"), cli.json(f"replay {file}")["events"]) == (CLUB_NIGHT, 40)
    assert cli.json(f"replay {file} --at 12")["events"] == 12
    assert (
        cli.totals(f"replay {file} --at 12")["Red"]
        == cli.totals(f"replay {file} --at 1.20")["Red"]
        == 47
    )
    assert cli.totals(f"replay {file} --ruling damage-points=worked-examples") == BY_EXAMPLES
    assert (
        cli.totals(f"replay {file} --at 1.end --ruling damage-points=worked-examples")["Red"] == 20
    )


def test_verify_gives_json_in_the_fixed_form_and_fails_with_status_one(cli, file):
    good = cli.json(f"verify {file}")
    assert (good["ok"], good["events"], good["problems"]) == (True, 40, [])
    file.write_bytes(file.read_bytes()[:-300])
    for bad in (file, SHEET, "nowhere"):
        result = cli.attempt(f"verify {bad} --json")
        findings = json.loads(result.out)
        assert (result.status, findings["ok"], len(findings["problems"])) == (1, False, 1)
    assert "does not verify" in cli.refusal(f"replay {file}")


def test_a_name_like_a_formula_stays_text_and_comes_back_unchanged(cli):
    rows = ["1,launch,=1+1,@A,320,", ",launch,[bold]x,-B,20,", ",hit,=1+1,-B,,3"]
    Path("odd.csv").write_text("\n".join(["turn,event,player,ship,bpv,shields", *rows]))
    standings = list(csv.reader(io.StringIO(cli("score odd.csv --csv standings --export game"))))
    assert standings == [["rank", "player", "points"], ["1", "[bold]x", "0"], ["2", "'=1+1", "-3"]]
    (award,) = csv.DictReader(io.StringIO(cli("replay game --csv awards")))
    assert (award["player"], award["ship"], award["points"]) == ("'=1+1", "'-B", "-3")
    Path("again.csv").write_text(cli("sheet game"))
    assert cli.totals("score again.csv") == {"[bold]x": 0, "=1+1": -3}
    assert "[bold]x" in cli("score again.csv")


def test_a_terminal_gets_a_progress_bar_and_the_result_stays_clean(cli):
    ours, theirs = pty.openpty()
    command = [STARLEDGER, "score", SHEET, "--json"]
    environment = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=theirs, env=environment
    ) as process:
        os.close(theirs)
        drawn = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                drawn += chunk
        os.close(ours)
        assert json.load(process.stdout)["events"] == 40
    assert b"Scoring" in drawn
    assert cli.attempt(f"score {SHEET}").err == ""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="There is no /dev/full.")
def test_a_full_disk_gets_one_line(cli):
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([STARLEDGER, "score", SHEET], stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (1, b"Error: No space left on device.\n")


def test_with_no_server_a_command_says_how_to_start_one(cli, monkeypatch):
    monkeypatch.setattr(session, "PATIENCE_SECONDS", 0)
    refusal = cli.refusal("games")
    assert "No Starledger server answers" in refusal
    assert "starledger serve" in refusal
