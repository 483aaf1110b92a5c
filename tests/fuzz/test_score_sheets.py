import csv
import io
import zipfile
from datetime import date, time, timedelta

import openpyxl
from hypothesis import strategies as st

from starledger.app.offline.files import score_sheet
from tests.support.fuzzing import fuzz, result_of, spliced
from tests.support.programs import EXAMPLES
from tests.support.sheets import SHEETS

CSV = (EXAMPLES / "club-night.csv").read_bytes()
ROWS = list(csv.reader(io.StringIO(CSV.decode())))
WORDS = st.sampled_from(sorted({cell for row in ROWS for cell in row}))
ODDITIES = st.sampled_from(
    [
        *("-1", "1.5", "1,5", "1e9", "1e999999", "NaN", "inf", "9" * 5000, "\u00b2", "\u0663"),
        *("1/0", "=A1", "'", '"', "x" * 9000, "adjust", "ruling", "move", "repair", "leave", "yes"),
    ]
)
TEXTS = WORDS | ODDITIES | st.integers(-5, 500).map(str) | st.text(max_size=5)
PRINTABLE = WORDS | ODDITIES | st.text(st.characters(categories=["L", "N", "P"]), max_size=5)
TYPED = st.sampled_from([True, 1e300, -0.5, date(2020, 1, 14), time(1, 14), timedelta(days=2)])
XML = st.sampled_from([b"<", b'"', b"9" * 12, b"ZZZZ", b"-1", b"</row>", b"<c/>", b"&x;", b""])


def with_cells(values):
    cell = st.tuples(st.integers(0, len(ROWS) - 1), st.integers(0, len(ROWS[0]) - 1), values)

    def apply(changes):
        rows = [[*row, *[""] * (len(ROWS[0]) - len(row))] for row in ROWS]
        for row, column, value in changes:
            rows[row][column] = value
        return rows

    return st.lists(cell, min_size=1, max_size=4).map(apply)


def as_csv(rows, delimiter, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, escapechar="\\").writerows(rows)
    return text.getvalue().encode(encoding, "replace")


def as_workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


with zipfile.ZipFile(io.BytesIO(as_workbook(ROWS))) as whole:
    # The rest has the time of writing, which would make runs differ.
    PARTS = {name: whole.read(name) for name in whole.namelist() if "docProps" not in name}


with zipfile.ZipFile(SHEETS / "libreoffice/club-night.ods") as whole:
    ODS_PARTS = {name: whole.read(name) for name in whole.namelist()}


def with_a_part_damaged(name, parts=PARTS):
    return spliced(parts[name], XML).map(lambda content: zipped(parts | {name: content}))


def check(data):
    if sheet := result_of(score_sheet, data, "Sheet", {}):
        assert all(award.explanation for award in sheet.score().awards)


def test_the_unchanged_sheets_score_alike():
    scores = [score_sheet(data, "Sheet", {}).score().standings for data in (CSV, zipped(PARTS))]
    assert scores[0].players == scores[1].players


@fuzz(200, st.binary() | spliced(CSV))
def test_any_bytes_give_a_score_or_a_refusal(data):
    check(data)


@fuzz(
    150, with_cells(TEXTS), st.sampled_from(",;\t"), st.sampled_from(["utf-8", "utf-16", "cp1252"])
)
def test_any_cells_of_a_csv_file_do(rows, delimiter, encoding):
    check(as_csv(rows, delimiter, encoding))


@fuzz(25, with_cells(PRINTABLE | TYPED | st.integers()))
def test_any_cells_of_a_workbook_do(rows):
    check(as_workbook(rows))


@fuzz(
    60,
    spliced(zipped(PARTS))
    | st.sampled_from(sorted(PARTS)).flatmap(with_a_part_damaged)
    | with_a_part_damaged("xl/worksheets/sheet1.xml")
    | with_a_part_damaged("content.xml", ODS_PARTS),
)
def test_any_damage_to_a_workbook_does(data):
    check(data)
