import csv
import io
import zipfile
from decimal import Decimal
from importlib.resources import files
from random import Random

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from starledger.app.offline.files import ExportedGame, score_sheet
from starledger.formats import grid
from tests.support.random_play import random_game
from tests.support.sheets import problems, read_sheet, saved, scored
from tests.support.table import CLUB_NIGHT, refused, totals

HEADER = "turn,impulse,event,player,ship,bpv,shields,internals,weapons,damage,volley,points,ruling"
START = "1,1,launch,Red,Anvil,140\n,,launch,Blue,Bishop,130\n,,launch,Green,Cinder,145\n"


def sheet(rows):
    """The given rows start at row 5."""
    return f"{HEADER}\n{START}{rows}".encode()


def facts(data):
    return [line.fact for line in read_sheet(data).lines]


def rewritten(text, change=lambda row: row, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(map(change, csv.reader(io.StringIO(text))))
    return out.getvalue()


def workbook(*tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(tabs, 1):
        tab = book.create_sheet(f"Tab {number}")
        for row in rows:
            tab.append([float(cell) if cell.isdigit() else cell or None for cell in row])
    return saved(book)


def test_the_sample_earns_the_awards_that_were_worked_out_by_hand(sample):
    score = score_sheet(sample, "Club night", {}).score()
    awards = [view.award for view in score.awards]
    assert [(a.at.turn, a.at.impulse, a.player, a.rule, int(a.points)) for a in awards] == [
        (1, 14, "Red", "SG.511", 22),
        (1, 20, "Red", "SG.515", 25),
        (1, 20, "Blue", "SG.515", 19),
        (1, 28, "Red", "SG.514", 26),
        (1, 30, "Gold", "SG.52", 21),
        (2, 3, "Green", "SG.531", 48),
        (2, 9, "Blue", "SG.51", 0),
        (2, 13, "Blue", "SG.51", 0),
        (2, 13, "Blue", "SG.533", 19),
        (2, 17, "Gold", "SG.513", 2),
        (3, 6, "Green", "SG.52", -18),
        (3, 11, "Gold", "SG.52", 45),
        (3, 19, "Green", "SG.534", 35),
        (3, 19, "Red", "SG.531", 19),
        (4, 8, "Blue", "SG.52", 63),
    ]
    assert list(totals(score.standings).items()) == list(CLUB_NIGHT.items())
    assert score.awards[3].explanation == (
        "1.28 Red +26 (SG.514): 12 shield boxes and 20 internals on Dart 1 (11 more were overkill);"
        " 12 x 1 + 20 x 2 = 52 basic; CA on DD, so 52 x 0.5 = 26."
    )


def test_the_package_carries_the_same_sample(sample):
    assert (
        files("starledger.scenarios.spring_cleaning").joinpath("club-night.csv").read_bytes()
        == sample
    )


SAVED_AS = {
    "semicolons": lambda text: rewritten(text, delimiter=";").encode(),
    "tabs in UTF-16": lambda text: rewritten(text, delimiter="\t").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "all quoted": lambda text: rewritten(text, quoting=csv.QUOTE_ALL).encode(),
    "title": lambda text: f"Club night; turn by turn,,\n\n{text}".encode(),
    "sep line": lambda text: ("sep=;\n" + rewritten(text, delimiter=";")).encode(),
    "empty rows": lambda text: text.replace("\n", "\n,,,\n\n").encode(),
    "spaces": lambda text: rewritten(text, lambda row: [f" {c}\u00a0" for c in row]).encode(),
    "columns reversed": lambda text: rewritten(text, reversed).encode(),
    "capital header": lambda text: text.replace(
        "turn,impulse,event", "Turn,IMPULSE,Event"
    ).encode(),
    "Self destruct": lambda text: text.replace("self-destruct", "Self destruct").encode(),
    "12.0": lambda text: rewritten(
        text, lambda row: [f"{int(c)}.0" if c.isdigit() else c for c in row]
    ).encode(),
    "12,0": lambda text: rewritten(
        text, lambda row: [f"{int(c)},0" if c.isdigit() else c for c in row], delimiter=";"
    ).encode(),
    "xlsx": lambda text: workbook(
        [["Notes"]], [["Club night"], [], *csv.reader(io.StringIO(text))]
    ),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_sheet_reads_the_same_however_it_was_saved(sample, way):
    text = sample.decode().replace("Anvil", "L\u2019Enclume é")
    assert facts(SAVED_AS[way](text)) == facts(text.encode())
    assert scored(SAVED_AS[way](text)) == CLUB_NIGHT


def test_names_match_whatever_their_case_and_keep_their_first_spelling():
    assert scored(sheet(",,HIT, red ,BISHOP,,5")) == {"Red": 5, "Blue": 0, "Green": 0}


def test_empty_times_repeat_the_row_above_and_a_new_turn_starts_at_impulse_one():
    rows = ",9,shuttle,Red\n1,,shuttle,Red\n2,,shuttle,Red\n,,shuttle,Red"
    times = [(fact.at.turn, fact.at.impulse) for fact in facts(sheet(rows))[3:]]
    assert times == [(1, 9), (1, 9), (2, 1), (2, 1)]


def test_an_unknown_column_is_ignored_with_a_notice():
    notices = read_sheet(b"turn,event,player,club\n1,join,Red,Leeds\n1,join,Blue,York").notices
    assert notices == ['The column "club" is ignored (rows 2 and 3).']


@pytest.mark.parametrize(
    ("rows", "saying"),
    [
        (",,hit,Red,Bishop,,,,,22", "Row 5 has damage but no shields or internals"),
        (",,hit,Red,Cinder,,4,,,9,a\n,,shuttle,Red\n,,hit,Blue,Cinder,,4,,,9,a", "Rows 5 and 7"),
        (",,hit,Red,Bishop,,4\n,,hit,,Bishop,,4", "counts for nobody, not for the one above"),
        ("turn,event,,player\n,join,late,Gold", "no heading"),
    ],
)
def test_points_that_might_be_lost_by_a_slip_get_a_notice(rows, saying):
    (notice,) = read_sheet(sheet(rows)).notices
    assert saying in notice


def test_a_second_header_rules_the_rows_below_it():
    assert scored(sheet("turn,event,ship,player,internals\n2,hit,Bishop,Red,10"))["Red"] == 20


def test_a_ruling_rows_time_never_turns_the_clock_back():
    rows = "2,,shuttle,Red\n1,,ruling,,,,,,,,,,bpv-100=cl\n,,shuttle,Red"
    assert facts(sheet(rows))[-1].at.turn == 2


def test_a_workbook_is_read_as_its_owner_sees_it(sample):
    rows = list(csv.reader(io.StringIO(sample.decode())))
    book = openpyxl.load_workbook(io.BytesIO(workbook(rows[:1], rows[:3], [["=1+1"]], rows)))
    book["Tab 2"].sheet_state = "hidden"
    book["Tab 4"].merge_cells("D15:D16")  # Blue's two raids.
    book.save(out := io.BytesIO())
    assert scored(out.getvalue()) == CLUB_NIGHT
    assert read_sheet(out.getvalue()).notices == [
        'The hidden tab "Tab 2" is not read.',
        'The tab "Tab 3" is not a score sheet, and is not read.',
    ]


def test_a_ruling_row_holds_for_the_whole_sheet_and_a_flag_outranks_it():
    data = sheet(",,hit,Red,Bishop,,4,1\n,,ruling,,,,,,,,,,Damage-Points = worked-examples")
    assert scored(data)["Red"] == 1
    assert scored(data, damage_points="rule-text")["Red"] == 6


@pytest.mark.parametrize(
    ("first", "second"), [("8,18", ","), (",", "8,18"), ("8,18", "8,18"), ("8,18", "0,0")]
)
def test_a_shared_volleys_totals_are_on_one_row_or_on_each(first, second):
    rows = f",,hit,Red,Cinder,,{first},,15,a\n,,hit,Blue,cinder,,{second},,11,A"
    assert scored(sheet(rows)) == {"Red": 25, "Blue": 19, "Green": 0}


def test_a_label_joins_only_consecutive_rows_of_one_ship_and_impulse():
    rows = [
        ",,hit,Red,Cinder,,4,,,9,a",
        ",,hit,Green,Bishop,,4,,,9,a",
        ",2,hit,Red,Bishop,,4,,,9,a",
    ]
    assert scored(sheet("\n".join(rows))) == {"Red": 8, "Green": 4, "Blue": 0}


def test_adjustments_are_exact():
    rows = ",,adjust,Red,,,,,,,,0.1\n,,adjust,Red,,,,,,,,0.2\n,,adjust,Blue,,,,,,,,\u22122.5"
    assert scored(sheet(rows)) == {"Red": Decimal("0.3"), "Green": 0, "Blue": -2.5}


@pytest.mark.parametrize(
    ("rows", "row", "column", "saying"),
    [
        (",,hit,Red,Bishp,,1", 5, "ship", 'Did you mean "Bishop"?'),
        (",,hti,Red,Bishop", 5, "event", 'Did you mean "hit"?'),
        (",,,Red,Bishop,,4", 5, "event", "needs its event"),
        (",,hit,Red,Bishop,,-1", 5, "shields", "negative"),
        (",,hit,Red,Bishop,,1.5", 5, "shields", "whole number"),
        (",,hit,Red,Bishop,,many", 5, "shields", "not a number"),
        (',,hit,Red,Bishop,,"1,000"', 5, "shields", "thousands or a fraction"),
        (",,hit,,Bishop,,5,,,4", 5, "damage", "cannot mark 5"),
        (",,launch,Gold,Dart,0", 5, "bpv", "at least 1"),
        (",,launch,Gold,Dart,20/", 5, "bpv", "split"),
        (",33,shuttle,Red", 5, "impulse", "1 to 32"),
        ("0,,shuttle,Red", 5, "turn", "first turn is 1"),
        (",9,shuttle,Red\n,8,shuttle,Red", 6, "impulse", "backwards"),
        (",,hit,Red,Cinder,,8,,,15,a\n,,hit,Blue,Cinder,,9,,,11,a", 6, "shields", "8 on row 5"),
        (",,hit,Red,Cinder,,8,,,15,a\n,,hit,Blue,Cinder,,,,,,a", 6, "damage", "above 0"),
        (",,hit,Red,Cinder,,8,,,15,a\n,,hit,,Cinder,,,,,3,a", 6, "player", "needs its player"),
        (",,hit,Red,Cinder,,8,,,15,a\n,,hit,Bleu,Cinder,,,,,3,a", 6, "player", '"Blue"'),
        (",,hit,Red,Cinder,,8,,,3,a\n,,hit,Blue,Cinder,,,,,3,a", 5, "damage", "cannot mark 8"),
        (",,ruling,,,,,,,,,,luck", 5, "ruling", "NAME=VALUE"),
        (",,ruling,,,,,,,,,,bpv-100=ca", 5, "ruling", "dd or cl"),
        (",,shuttle,Red,,,,,,,,,,extra", 5, "ruling", "more cells"),
        (',,shuttle,"Red\n,,shuttle,Red', 5, "", "quotation mark"),
        (',,shuttle,Red,"\n,,shuttle,Red,"', 5, "", "stray quotation mark"),
        (",,hit,Red,Cinder,,,,,5,a\n,,hit,Blue,Cinder,,,2,3,5,a", 6, "weapons", "in 2 internals"),
        (",,lanch,Gold,Dart,38\n,,hit,Gold,Anvil,,1\n,,chop,,Dart", 5, "event", '"launch"'),
        (",33,shuttle,Red\n,,shuttle,Red\n,5,shuttle,Red", 5, "impulse", "1 to 32"),
        (",,hit,Rde,Bishop,,4\n,,repair,,Bishop,,4", 5, "player", '"Red"'),
        (",,join,Gold\n,,launch,Gold,Dart,0\n,,shuttle,Gold", 6, "bpv", "at least 1"),
    ],
)
def test_a_bad_row_gets_its_number_column_and_cause(rows, row, column, saying):
    (problem,) = problems(sheet(rows))
    assert (problem.row, problem.field) == (row, column)
    assert saying in problem.message


def test_every_bad_row_is_reported_and_none_is_blamed_for_another():
    rows = [
        ",,launch,Gold,Dart,lots",
        ",,hit,Gold,Anvil,,1",
        ",,hit,Red,Dart,,1",
        "12,,shuttle,Red",
        "2,,shuttle,Red",
        "2,5,shuttle,Red",
        ",,hit,Gold,Zephyr",
    ]
    assert [problem.row for problem in problems(sheet("\n".join(rows)))] == [5, 9, 11]


@pytest.mark.parametrize("row", [",,hit,Red,Bishp,,1", ",,shuttle,Rde"])
def test_every_mistyped_name_is_reported_and_the_first_hundred_get_a_suggestion(row):
    found = problems(sheet("\n".join([row] * 103)))
    assert ["Did you mean" in each.message for each in found] == [True] * 100 + [False] * 3
    assert "Did you mean" in problems(sheet(row))[0].message


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    rows = [["Title"], [], ["turn", "event", "note"], ["", "", "two\nlines"], ["1", "chop"]]
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    assert problems(out.getvalue().encode())[0].row == problems(workbook(rows))[0].row == 5


def a_zip():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("content.xml", "<nothing/>")
    return out.getvalue()


@pytest.mark.parametrize(
    ("data", "saying"),
    [
        (b" \n", "empty"),
        (b"name,score\nRed,4", '"turn" and "event"'),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)), "not text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls"),
        (a_zip(), "not an .xlsx or .ods workbook"),
        ("turn,event".encode("utf-16")[:-1], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_sheet_is_refused(data, saying):
    with refused("BAD_SHEET", saying):
        read_sheet(data)


def test_a_sheet_has_limits():
    with refused("OVER_LIMIT", "100,000 rows"):
        read_sheet(b"turn,event\n" + b"1,x\n" * (grid.MAX_ROWS + 1))
    with refused("OVER_LIMIT", "bytes for a sheet"):
        read_sheet(bytes(grid.MAX_BYTES + 1))


@settings(max_examples=25)
@given(seed=st.integers(0, 2**32))
def test_a_game_written_as_a_sheet_scores_the_same_and_has_no_formulas(seed):
    table = random_game(Random(seed), 80)
    text = ExportedGame(table.export()).sheet()
    assert scored(text.encode()) == table.totals
    names = [row[key] for row in csv.DictReader(io.StringIO(text)) for key in ("player", "ship")]
    assert not [name for name in names if name.startswith(("=", "+", "-", "@"))]
