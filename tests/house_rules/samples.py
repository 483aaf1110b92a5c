"""The sample files, and the results that are worked out for them by hand."""

from tests.support.programs import EXAMPLES

TUESDAY, CONVOY = (
    (EXAMPLES / f"house-rules/{name}.toml").read_text() for name in ("tuesday", "convoy")
)
CONVOY_SHEET = (EXAMPLES / "house-rules/convoy.csv").read_bytes()

AS_WRITTEN = {"Blue": 101, "Red": 92, "Gold": 68, "Green": 65}
ON_TUESDAY = {"Blue": 101 + 10, "Red": 92 + 10, "Gold": 68 - 2 + 5, "Green": 65}
CONVOY_RESULT = {"Blue": 7 + 12, "Red": 9 * 5 - 61 / 2}

PAINTED = """
[happenings.paint]
says = "{player} shows {models} painted models"
numbers = ["models"]

[[awards]]
rule = "P1"
on = "paint"
per = "models"
points = 2
"""
