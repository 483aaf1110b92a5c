"""Nothing that somebody put in a sheet is dropped or changed without their being told."""

import io
import zipfile
from datetime import date

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from starledger.app.offline.files import score_sheet
from starledger.formats.sheet import MAX_NOTICES
from tests.support.sheets import SHEETS, problems, read_sheet, saved, scored
from tests.support.table import CLUB_NIGHT, refused

HEADER = "turn,event,player,ship,bpv,shields,internals"
LAUNCHES = "1,launch,Red,Anvil,140\n1,launch,Blue,Bishop,130"
HIT = [1, "hit", "Red", "Bishop", None, 8, 3]


def sheet(rows, header=HEADER):
    """The given rows start at row 4."""
    return f"{header}\n{LAUNCHES}\n{rows}".encode()


def book(*rows):
    made = openpyxl.Workbook()
    for row in [*(line.split(",") for line in (HEADER, *LAUNCHES.split("\n"))), *rows]:
        made.active.append(row)
    return made


def sample_file(name):
    return (SHEETS / name).read_bytes()


@pytest.mark.parametrize(
    ("name", "places", "saying"),
    [
        ("misspelt-header.csv", [(1, "sheilds")], '"sheilds" is probably "shields"'),
        ("destroyed-with-boxes.csv", [(4, "shields"), (4, "internals")], '"10" would be lost'),
        ("formula-cached-zero.xlsx", [(4, "shields")], "Cell F4 has a formula with no result"),
        ("date-as-ship.xlsx", [(2, "ship"), (4, "ship")], "Cell D2 was made a date"),
    ],
)
def test_a_sheet_that_would_score_wrongly_is_refused(name, places, saying):
    found = problems(sample_file(name))
    assert [(each.row, each.field) for each in found] == places
    assert saying in found[0].message


class TestHeadings:
    @pytest.mark.parametrize(
        ("heading", "meant", "cell"),
        [
            ("shield", "shields", "8"),
            ("Shield boxes", "shields", "8"),
            ("internals2", "internals", "8"),
            ("dmg", "damage", "8"),
            ("wpns", "weapons", "1"),
            ("Imp.", "impulse", "8"),
            ("attacker", "player", "Red"),
            ("vollye", "volley", "a"),
        ],
    )
    def test_one_that_is_nearly_ours_is_refused_once(self, heading, meant, cell):
        data = f"turn,event,ship,internals,{heading}\n" + f"1,hit,Bishop,,{cell}\n" * 2
        (problem,) = read_sheet(data.encode()).problems
        assert problem.row == 1
        assert f'"{heading}" is probably "{meant}"' in problem.message

    def test_so_is_any_that_may_hold_the_missing_boxes(self):
        header = "turn,event,player,ship,bpv,Schirme,internals"
        (problem,) = problems(sheet("1,hit,Red,Bishop,,8,3", header))
        assert '"Schirme" has numbers for hits, and there is no column "shields"' in problem.message

    @pytest.mark.parametrize(
        ("heading", "cell"),
        [("weapon", "phaser"), ("shields left", "22"), ("ship class", "CA"), ("total points", "6")],
    )
    def test_a_column_of_ones_own_is_ignored_with_a_notice(self, heading, cell):
        data = sheet(f"1,hit,Red,Bishop,,,3,{cell}", f"{HEADER},{heading}")
        assert scored(data)["Red"] == 6
        assert read_sheet(data).notices == [f'The column "{heading}" is ignored (row 4).']

    def test_an_empty_column_loses_nothing_whatever_it_is_called(self):
        read = read_sheet(sheet("1,hit,Red,Bishop,,,3", f"{HEADER},sheilds"))
        assert (read.problems, read.notices) == ([], [])

    def test_notes_are_notes(self):
        read = read_sheet(b"turn,event,player,Notes\n1,join,Red,late")
        assert read.lines[0].fact.note == "late"

    def test_a_column_cannot_be_there_twice(self):
        (problem,) = problems(sheet("", f"{HEADER},Shields"))
        assert 'two columns called "shields"' in problem.message

    def test_a_number_under_none_is_refused_unless_it_numbers_the_rows(self):
        (problem,) = problems(sheet("1,hit,Red,Bishop,,8,3", HEADER.replace("shields", "")))
        assert "Cell F4 has a number, under no heading" in problem.message
        assert scored(b",turn,event,player\n1,1,join,Red\n2,1,join,Blue") == {"Red": 0, "Blue": 0}

    def test_happenings_above_the_header_are_refused(self):
        (problem,) = problems(b"Club night\n1,join,Gold\n" + sheet(""))
        assert "above the header: row 2" in problem.message


class TestCellsThatTheEventDoesNotUse:
    @pytest.mark.parametrize(
        ("row", "column"),
        [
            ("1,hit,Red,Bishop,,8,,5", "points"),
            ("1,hit,Red,Bishop,,8,,,5", "boxes"),
            ("1,launch,Gold,Dart,40,,20", "internals"),
            ("1,launch,Gold,Dart,40,,,,,gold7", "player_id"),
            ("1,chop,Red,Bishop", "player"),
        ],
    )
    def test_one_that_may_have_been_meant_to_count_is_refused(self, row, column):
        (problem,) = problems(sheet(row, f"{HEADER},points,boxes,player_id"))
        assert (problem.row, problem.field) == (4, column)

    def test_one_that_only_describes_gets_a_notice(self):
        read = read_sheet(sheet("1,chop,Blue,Bishop\n1,chop,red,Anvil"))
        assert not read.problems
        assert read.notices == ['The event "chop" does not use its player (rows 4 and 5).']

    def test_a_zero_or_a_dash_is_as_good_as_empty(self):
        read = read_sheet(sheet("1,destroyed,-,Bishop,0,0.0,-"))
        assert (read.problems, read.notices) == ([], [])

    def test_a_note_on_its_own_gets_a_notice(self):
        notices = read_sheet(b"turn,event,note\n,,Pizza arrived").notices
        assert notices == ["A note with no happening is not kept (row 2)."]

    def test_notices_that_are_not_shown_are_counted(self):
        notices = read_sheet(sheet("1,hit,Red,Bishop,,,,5\n" * 30, f"{HEADER},damage")).notices
        assert notices[MAX_NOTICES:] == [f"There are {30 - MAX_NOTICES} more."]


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
class TestAsLibreOfficeSavedIt:
    def test_a_title_merged_cells_formulas_a_comment_and_a_hidden_row_and_tab(self, kind, sample):
        data = sample_file(f"libreoffice/club-night.{kind}")
        assert scored(data) == CLUB_NIGHT
        read = read_sheet(data)
        assert [each.fact for each in read.lines] == [
            each.fact for each in read_sheet(sample).lines
        ]
        assert read.notices == [
            "Hidden rows count like any others: row 15.",
            "Pop-up comments are not read: cell E4.",
            'The hidden tab "Draft" is not read.',
        ]

    def test_each_cell_that_is_not_what_was_meant_is_named(self, kind):
        causes = [
            "Cell F4 has the error #DIV/0!",
            "Cell D5 was made a date",
            "Cell D6 was made a time",
            "Cell G7 is formatted as a percentage",
            "Cell C8 has the error #N/A",
            '"True" is not a number',
        ]
        found = problems(sample_file(f"libreoffice/spoiled.{kind}"))
        assert [p.message[: len(cause)] for p, cause in zip(found, causes, strict=True)] == causes

    def test_what_is_struck_through_is_refused_unless_it_is_a_note(self, kind):
        """All of row 4, a word of C5, the note in H6, and G8 by its column's style."""
        data = sample_file(f"libreoffice/struck.{kind}")
        assert [(each.row, each.message.partition(".")[0]) for each in problems(data)] == [
            (4, "This row is struck through"),
            (5, "Cell C5 is struck through"),
            (8, "Cell G8 is struck through"),
        ]
        comment, note = read_sheet(data).notices
        assert comment == "Pop-up comments are not read: cell F7."
        assert note.startswith("Cell H6 is struck through")


@pytest.mark.parametrize("row", ["1,launch,Gold,Dart,1.000", "1,hit,Red,Bishop,,12.000"])
def test_a_count_that_may_be_thousands_is_refused(row):
    (problem,) = problems(sheet(row))
    assert "could be thousands or a fraction" in problem.message


@pytest.mark.parametrize(
    ("ship", "is_noticed"),
    [(name, True) for name in ("01-Mar", "Mar-01", "3/1/2027", "2027-03-01", "10:30:00 AM")]
    + [(name, False) for name in ("Mars-01", "D-7", "1-2", "May")],
)
def test_a_name_in_a_csv_that_looks_like_a_date_gets_a_notice(ship, is_noticed):
    read = read_sheet(sheet(f"1,launch,Gold,{ship},40"))
    notice = f'The ship "{ship}" may be a date or time that a spreadsheet made of a name (row 4).'
    assert (read.problems, read.notices) == ([], [notice] if is_noticed else [])


def test_errors_are_errors_still_when_saved_as_csv():
    found = problems(sample_file("libreoffice/spoiled.csv"))
    assert [problem.row for problem in found] == [4, 7, 8, 9]
    assert "Cell C8 has the error #N/A" in found[2].message


class TestWorkbooks:
    def test_merged_cells_are_found_whatever_the_xml_calls_them(self):
        assert scored(sample_file("merged-prefixed-xml.xlsx"))["Red"] == 2 * (8 + 2 * 3)

    def test_merged_boxes_count_in_each_hit_with_a_notice_but_once_in_a_shared_volley(self):
        made = book(HIT, HIT)
        made.active.merge_cells("F4:F5")
        assert scored(saved(made))["Red"] == 2 * (8 + 2 * 3)
        assert read_sheet(saved(made)).notices == [
            "A merged cell of shields counts again in each row that it covers (row 5)."
        ]
        for row, values in {1: ("volley", "damage"), 4: ("a", 6), 5: ("a", 5)}.items():
            made.active[f"H{row}"], made.active[f"I{row}"] = values
        assert read_sheet(saved(made)).notices == []

    def test_a_struck_word_or_heading_is_refused_and_a_struck_empty_cell_is_nothing(self):
        made = book(HIT)
        made.active["E4"].font, made.active["F4"].font = Font(strike=True), Font(strike=False)
        assert scored(saved(made))["Red"] == 14
        made.active["C4"] = CellRichText(TextBlock(InlineFont(strike=True), "Blue"), "Red")
        assert "Cell C4 is struck through" in problems(saved(made))[0].message
        made.active["F1"].font = Font(strike=True)
        assert 'The column "shields" is struck through' in problems(saved(made))[0].message

    def test_a_formula_with_no_result_is_refused_only_where_it_matters(self):
        made = book([*HIT[:-1], "=1+2"])
        made.calculation.fullCalcOnLoad = False
        assert "Cell G4 has a formula with no result" in problems(saved(made))[0].message
        made.active["G4"], made.active["H1"], made.active["H4"] = 3, "sum", "=F4+G4"
        assert scored(saved(made))["Red"] == 14

    def test_a_date_in_a_note_is_kept_with_a_notice(self):
        made = book([*HIT, date(2027, 3, 1)])
        made.active["H1"] = "note"
        read = read_sheet(saved(made))
        assert read.lines[-1].fact.note == "2027-03-01"
        assert "Cell H4 was made a date" in read.notices[0]

    def test_a_long_id_is_whole_or_refused(self):
        made = book([1, "join", "Gold", *[None] * 4, 123456789012345])
        made.active["H1"] = "player_id"
        assert read_sheet(saved(made)).lines[-1].fact.join.player_id == "123456789012345"
        made.active["H4"] = 123456789012345678
        for data in (saved(made), b"turn,event,player,player_id\n1,join,Gold,1.23457E+17"):
            assert "the spreadsheet rounded it" in problems(data)[0].message

    def test_a_value_under_a_merged_cell_is_refused(self):
        made = book(HIT, [*HIT[:2], "Blue", *HIT[3:]])
        made.active.merged_cells.add("C4:C5")  # Unlike merge_cells, it empties nothing.
        assert 'Cell C5 has "Blue" out of sight' in problems(saved(made))[0].message

    @pytest.mark.parametrize(
        ("rows", "saying"),
        [([HEADER.split(","), HIT], "Several tabs"), ([HIT], "happenings under no header")],
    )
    def test_a_second_tab_of_rows_is_refused_until_it_is_hidden(self, rows, saying):
        made = book(HIT)
        second = made.create_sheet("Turn 2")
        for row in rows:
            second.append(row)
        with refused("BAD_SHEET", saying):
            read_sheet(saved(made))
        second.sheet_state = "hidden"
        assert scored(saved(made))["Red"] == 14

    def test_a_far_off_cell_is_refused_before_room_is_made_for_it(self):
        made = book()
        made.active["Z1000000"] = 1
        with refused("OVER_LIMIT", "cells in a workbook"):
            read_sheet(saved(made))

    def test_entities_are_not_expanded(self):
        with zipfile.ZipFile(SHEETS / "libreoffice/turn2.ods") as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        parts["content.xml"] = parts["content.xml"].replace(
            b"?>", b'?><!DOCTYPE a [<!ENTITY b "c">]>', 1
        )
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
        with refused("BAD_SHEET", "damaged"):
            read_sheet(file.getvalue())


class TestEncodings:
    @pytest.mark.parametrize(
        ("name", "encoding", "players"),
        [
            (
                "cp1251.csv",
                "Windows-1251",
                ["\u0418\u0432\u0430\u043d", "\u041e\u043b\u0435\u0433"],
            ),
            ("macroman.csv", "Mac Roman", ["Zoë", "François"]),
        ],
    )
    def test_a_code_page_is_named_with_what_it_gave(self, name, encoding, players):
        assert scored(sample_file(name)) == dict(zip(players, (5 + 2 * 2, 1), strict=True))
        (notice,) = score_sheet(sample_file(name), "Sheet", {}).notices
        assert f'read as {encoding}, which gives "{players[0]}", "{players[1]}"' in notice

    @pytest.mark.parametrize("name", ["Søren", "Hélène", "Muñoz", "João", "Müller", "Guðrún"])
    def test_windows_1252_is_not_taken_for_another(self, sample, name):
        assert name in scored(sample.decode().replace("Gold", name).encode("cp1252"))

    def test_a_mixture_is_refused(self):
        with refused("BAD_SHEET", "mixes encodings: line 2 is in UTF-8, and line 6 is not"):
            read_sheet(sample_file("mixed.csv"))
