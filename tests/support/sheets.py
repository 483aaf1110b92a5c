"""Score sheets, as files and as what comes of them."""

import io
from pathlib import Path

from starledger.app.offline.files import score_sheet
from starledger.app.writing.sheets import sheet_for
from starledger.scenarios.spring_cleaning import SPRING_CLEANING
from tests.support.table import refused, totals

SHEETS = Path(__file__).parents[1] / "formats/sheets"


def read_sheet(data):
    return sheet_for(SPRING_CLEANING, data)


def scored(data, **rulings):
    return totals(score_sheet(data, "Sheet", rulings).score().standings)


def problems(data):
    with refused("BAD_SHEET") as caught:
        score_sheet(data, "Sheet", {})
    return caught.value.problems


def saved(workbook):
    workbook.save(file := io.BytesIO())
    return file.getvalue()
