import csv
import json
import shlex
from pathlib import Path

import pytest

from starledger.cli.main import parser
from tests.house_rules.samples import (
    AS_WRITTEN,
    CONVOY,
    CONVOY_RESULT,
    ON_TUESDAY,
    PAINTED,
    TUESDAY,
)

NIGHT = "examples/club-night.csv"
BY_TUESDAY = "--rules examples/house-rules/tuesday.toml"
RAID = "examples/house-rules/convoy.csv"
BY_CONVOY = "--rules examples/house-rules/convoy.toml"


def saved(text, name="ours.toml"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def rows(printed):
    return [line.split() for line in printed.splitlines()]


def own(text, head=""):
    return saved(f'name = "Ours"\nextends = "table"\n{head}\n{text}')


@pytest.fixture
def raid(online):
    online(f"new Raid {BY_CONVOY} --sheet {RAID}")
    (entry,) = online.json("history --kind deliver")["entries"]
    online.delivery = entry["number"]
    return online


def test_the_samples_are_scored_with_no_server(cli):
    assert cli.totals(f"score {NIGHT} {BY_TUESDAY}") == ON_TUESDAY
    assert cli.totals(f"score {RAID} {BY_CONVOY}") == CONVOY_RESULT
    assert cli.totals(f"score {RAID} {BY_CONVOY} --value C3=0") == {"Red": 45, "Blue": 19}


def test_an_export_replays_under_any_rules_and_gives_its_own_back(cli):
    cli(f"score {NIGHT} {BY_TUESDAY} --export night.starledger")
    assert "This record holds" in cli("verify night.starledger")
    assert cli.totals("replay night.starledger") == ON_TUESDAY
    assert cli.totals("replay night.starledger --no-rules") == AS_WRITTEN
    dearer = saved(cli("house-rules show night.starledger").replace("= 5", "= 50"))
    assert cli.totals(f"replay night.starledger --rules {dearer}")["Gold"] == 66 + 50
    assert "either" in cli.refusal(f"replay night.starledger --rules {dearer} --no-rules")
    assert "would replace the rules" in cli.refusal(
        f"score {NIGHT} --rules {dearer} --export {dearer}"
    )


def test_a_games_sheet_is_never_scored_without_its_rules_by_mistake(cli):
    cli(f"score {NIGHT} {BY_TUESDAY} --value fighter=8 --export night.starledger")
    saved(cli("sheet night.starledger"), "again.csv")
    assert 'for the rules "Tuesday rules"' in cli.refusal("score again.csv")
    assert cli.totals(f"score again.csv {BY_TUESDAY}") == ON_TUESDAY | {"Gold": 74}
    assert (
        "fighter=8, where the rules file has 5" in cli.attempt(f"score again.csv {BY_TUESDAY}").err
    )


@pytest.mark.parametrize(
    "command",
    [
        f"score {NIGHT} --rules",
        "new --rules",
        "what-if --rules",
        "fork --rules",
        "house-rules check",
    ],
)
def test_problems_have_their_file_line_key_and_hint(night, command):
    saved(TUESDAY.replace("fighter", "fihgter").replace('"game"', '"gaem"'))
    assert night.refusal(f"{command} ours.toml").splitlines() == [
        "Error: ours.toml has 2 problems.",
        '  ours.toml, line 6, values.fihgter: There is no value called "fihgter" here. '
        'Did you mean "fighter"?',
        '  ours.toml, line 13, awards[1].once: There is no scope called "gaem" here. '
        'Did you mean "game"?',
    ]


def test_a_file_is_checked(cli):
    told = cli("house-rules check examples/house-rules/tuesday.toml").splitlines()
    assert (
        told[0]
        == '"Tuesday rules" extends spring-cleaning, and can be played at a table or refereed.'
    )
    assert "fighter is 5, not 2." in told
    assert told[-1].startswith("T1, First blood: on hit with at least 1 internals, 10")
    assert cli.json("house-rules check tally")["ok"]
    result = cli.attempt(f"house-rules check {saved(CONVOY.replace('says', 'say'))} --json")
    (problem,) = json.loads(result.out)["problems"]
    assert (result.status, problem["line"], problem["key"]) == (1, 6, "happenings.deliver.say")
    assert "The ready ones are" in cli.refusal("house-rules check taly")
    assert "is empty" in cli.refusal(f"score {NIGHT} --rules {saved('')}")
    assert "no file called" in cli.refusal(f"score {NIGHT} --rules ''")


def test_rulings_lists_a_files_values(cli):
    assert ["fighter=2"] in [row[:1] for row in rows(cli("rulings --scenario spring-cleaning"))]
    assert {"fighter=5", "t1=10"} <= set(cli(f"rulings {BY_TUESDAY}").split())


def test_a_what_if_says_who_would_have_won(night):
    assert night(f"what-if {BY_TUESDAY}").endswith("Blue would win, as now.\n")
    assert night(f"what-if {BY_TUESDAY} --value fighter=50").endswith(
        "Gold would win, instead of Blue.\n"
    )
    assert "no rules file" in night.refusal("house-rules show")
    night(f"fork {BY_TUESDAY}")
    assert (night.totals("standings"), night("house-rules show")) == (ON_TUESDAY, TUESDAY)
    assert 'Its rules are "Tuesday rules"' in night("status")
    assert "Tuesday rules" in next(line for line in night("games").splitlines() if "*" in line)
    night("fork --no-rules --value fighter=3")
    assert night.totals("standings") == AS_WRITTEN | {"Gold": 69}


def test_a_remedy_brings_another_file_with_a_happening_of_its_own(night):
    saved(TUESDAY + PAINTED)
    night("dispute open 'We agreed' --rules ours.toml --add 'paint Green --models 30'")
    assert '    says = "{player} shows {models} painted models"' in night("dispute show")
    assert night("dispute preview").endswith("Green would win, instead of Blue.\n")
    night("dispute uphold")
    night("report paint Gold --models 1")
    assert night.totals("standings") == ON_TUESDAY | {"Green": 125, "Gold": 73}


def test_a_games_own_happening_is_reported_corrected_and_undone(raid):
    assert "4.1 Blue delivers 2 crates." in raid("report deliver Blue --crates 2")
    assert raid.totals("standings")["Blue"] == 29
    raid("undo")
    raid(
        f"dispute open Miscounted --fix {raid.delivery}.crates=3 --fix {raid.delivery}.player=Blue"
    )
    raid("dispute uphold")
    assert raid.totals("standings") == {"Blue": 19 + 15, "Red": -30.5}
    assert "It has player, ship, crates" in raid.refusal(f"what-if --fix {raid.delivery}.crate=3")
    assert "Give --crates" in raid.attempt("report deliver Red").err
    assert "Did you mean 'deliver'" in raid.attempt("report delivr Red").err


def test_a_late_one_comes_back_as_a_dispute_to_paste(raid):
    told = raid.refusal("report deliver Red --crates 1 --at 1.5")
    raid(told.splitlines()[-1].strip().removeprefix("starledger "))
    raid("dispute uphold")
    assert raid.totals("standings")["Red"] == 19.5


def test_help_offers_the_happenings_of_the_game_that_is_meant(raid):
    game = raid.json("status")["game"]["game_id"]
    assert "--crates" in raid("report deliver --help")
    raid("new Plain")
    offered = raid(f"report --help --game {game}")
    assert ("PLAYER delivers CRATES crates" in offered, "stuff" in offered) == (True, False)
    assert "deliver" not in raid("report --help")
    assert "Red delivers 1 crates" in raid(f"report deliver --game {game} Red --crates 1")
    away = f"--game {game} --server unix:nowhere"
    assert "stuff" in raid(f"report --help {away}")


def test_a_files_names_may_be_those_of_other_scenarios_or_of_python(online):
    rules = PAINTED.replace("paint", "board").replace("models", "class")
    online(f"new --rules {own(rules)}")
    online("report join Red")
    online("report board Red --class 4")
    assert online.totals("standings") == {"Red": 8}


def test_no_number_can_take_the_place_of_an_option(cli):
    options = parser("report", "fighter").commands["report"].commands["fighter"].params
    for flag in {flag[2:] for each in options for flag in each.opts if flag.startswith("--")}:
        assert "is taken" in cli.refusal(
            f"house-rules check {own(PAINTED.replace('models', flag))}"
        )


def test_its_text_stays_text(online):
    text = "=SUM(A1) [/red][link=x] :star:"
    rules = PAINTED.replace("{player} shows", f"{text} {{player}}") + f'title = "{text}"\n'
    saved(f'name = "{text}"\nextends = "table"{rules}')
    online("new --rules ours.toml")
    online(f"report join {shlex.quote(text)}")
    online(f"report paint {shlex.quote(text)} --models 1")
    online("export ours.starledger")
    for line in (
        "report -h",
        "report paint -h",
        "history",
        "standings",
        "awards",
        "games",
        "status",
    ):
        assert text in online(line), line
    for line in ("sheet ours.starledger", "awards --csv", "standings --csv"):
        cells = [cell for row in csv.reader(online(line).splitlines()) for cell in row]
        assert (f"'{text}" in cells, [x for x in cells if x.startswith("=")]) == (True, [])
    saved(online("sheet ours.starledger"), "ours.csv")
    assert online.totals("score ours.csv --rules ours.toml") == {text: 2}


@pytest.mark.parametrize(
    "line",
    [
        'description = "\\u001b[2J"',
        '"\\u001b[2J" = 1',
        "# \x9b2J",
        'off = ["\\u009b2J"]',
    ],
    ids=ascii,
)
def test_a_terminals_escapes_are_refused_and_not_echoed(cli, line):
    told = cli.refusal(f"house-rules check {own('', line)}")
    assert ("line 3" in told, "\x1b" in told, "\x9b" in told) == (True, False, False)


def test_a_fleet_battle_on_hexes_is_scored_at_a_table(online):
    online("new --rules hex-fleet-battle --value crippled-share=60")
    for line in (
        *("join Red --side North", "join Gold --side North", "join Blue --side South"),
        *("launch Red Anvil 140", "launch Blue Bolt 100", "launch Blue Brand 80"),
        *("hit Bolt --by Red -i 9 --at 1.8", "crippled Bolt", "disengage Anvil", "destroyed Brand"),
    ):
        online(f"report {line}")
    result = {"Red": 60 + 80, "Gold": 60 + 80, "Blue": 140 / 4}
    assert online.totals("standings") == result
    assert "60% of BPV 100, less the 10% scored before" in online("explain Gold")
    online("export fleets.starledger")
    assert "Red and Gold lead with 140 points each" in online("verify fleets.starledger")
    saved(online("sheet fleets.starledger"), "fleets.csv")
    assert online.totals("score fleets.csv --rules hex-fleet-battle") == result


def test_a_fleet_battle_for_full_thrust_goes_to_the_side_that_loses_least(online):
    online("new --rules thrust-fleet-battle")
    for line in (
        *("join Red --side North", "join Gold --side North", "join Blue --side South"),
        *("launch Red Anvil 140", "launch Gold Dart 30", "launch Blue Bolt 100"),
        *("capture Blue Dart --at T2", "destroyed Dart", "destroyed Bolt"),
        "fighters-lost Red --fighters 4",
    ):
        online(f"report {line}")
    told = online("end")
    assert [["1", "North", str(30 + 4 * 3)], ["2", "South", "100"]] == rows(told)[-6:-4]
    assert "The side with the fewest points wins. Won by: Red and Gold.\n\nFinal. At T2" in told
    assert online("what-if --value F2=20").endswith("Blue would win, instead of Red and Gold.\n")


def test_a_plain_tally_has_whole_turns_and_no_ships(online):
    sheet = "turn,event,player,points\n1,join,Ann,\n,join,Bob,\n,score,Ann,7\n2,lose,Ann,2\n"
    assert online.totals(f"score {saved(sheet, 't.csv')} --rules tally") == {"Ann": 5, "Bob": 0}
    target = saved("target = 10\n" + online("house-rules show tally"))
    online(f"new --rules {target}")
    online("import t.csv")
    assert "most points wins, if that is at least 10. Winning: nobody." in online("standings")
    assert "T2 Bob +10 (P1): Points scored; 10 points x 1 = 10." in online(
        "report score Bob --points 10"
    )
    assert "Winning: Bob." in online("standings")
    assert "launch" not in online("report --help").partition("Plain tally")[2]
    assert 'no happening called "launch"' in online.refusal("report launch Ann Anvil 100")
    assert [each["name"] for each in online.json("house-rules list")["ready"]][-1] == "tally"


def test_bots_play_by_a_file(cli):
    saved(
        'name = "Dear"\nextends = "grave-yard"\n[[awards]]\nrule = "L"\non = "launch"\npoints = -7'
    )
    assert set(cli.totals("simulate --rules ours.toml --turns 1 --ships 2").values()) == {-14}
    assert "must extend that" in cli.refusal("simulate fleet-battle --rules ours.toml")
    assert "can only be a table game" in cli.refusal("simulate --rules tally")


WEIGHTS = """
name = "Two weights"
extends = "spring-cleaning"
values = { internal = 3, fighter = 2.5, stuffing-share = -1 }
size = { classes = ["Light", "Heavy"], up_to = [120], factors = [[1, 0.5], [4, 1]] }
"""


def test_the_charts_are_shown_as_a_file_has_them(cli):
    shown = rows(cli(f"rules spring-cleaning/ --rules {saved(WEIGHTS)}"))
    for row in ("Light 0-120", "Heavy 121+", "Heavy 4 1", "fighter 2.5", "shuttle 1"):
        assert row.split() in shown
    shares = saved('name = "Ours"\nextends = "fleet-battle"\nvalues = { crippled-share = 60 }')
    assert ["crippled", "60"] in rows(cli(f"rules shares --rules {shares}"))


def test_an_explanation_names_no_class_or_value_that_the_file_has_replaced(online):
    online(f"new --rules {saved(WEIGHTS)}")
    for line in (
        *("launch Red Anvil 100", "launch Blue Bolt 160", "hit Bolt --by Red -s 1 -i 2"),
        *("fighter Red", "stuff Red Bolt"),
    ):
        online(f"report {line}")
    told = online("explain Red")
    assert "The rules file's chart: Light on Heavy is x4." in told
    assert "damage-points=rule-text gives shield=1" in told
    assert "with the Light row as defender" in told
    assert "-160 x 4 = -640, but never below 0" in told
    assert not [each for each in ("DD", "PF", "SG.521", "2 for an internal") if each in told]


def test_help_gives_each_meaning_of_a_field_once(cli):
    told = " ".join(cli("report launch --help").split())
    assert (told.count("It is a PF"), told.count("Or: BPV"), told.count("Or: Points")) == (1, 0, 1)
