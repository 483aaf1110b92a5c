"""The pages of Full Thrust and the Grave Yard, held to the code."""

import re

from starledger.scenarios.grave_yard import GRAVE_YARD
from tests.support.manual import rules_of, text_of

PAGES = ("thrust-rules.md", "grave-yard-rules.md")
ROWS = rules_of(*PAGES)


def test_a_house_rule_marks_what_is_not_printed():
    house_ruled = [row for row in ROWS if row.status == "house-ruled"]
    assert [row.name for row in house_ruled if not re.search("[†‡]", row.text)] == []


def test_every_ruling_is_listed_with_its_values_and_the_default_first():
    settings = "".join(text_of(page).split("## Settings")[1].split("\n## ")[0] for page in PAGES)
    lines = (re.findall(r"`([\w-]+)`", line) for line in settings.splitlines() if line[:3] == "| `")
    rulings = (*GRAVE_YARD.rulings, *GRAVE_YARD.refereeing.rulings)
    offered = {each.name: [option.value for option in each.options] for each in rulings}
    assert {name: values for name, *values in lines} == offered
    in_sight = re.findall(
        r"^\| `([\w-]+)`", re.sub(r"(?s)<details>.*?</details>", "", settings), re.M
    )
    assert set(in_sight) == {each.name for each in rulings if each.prominent}
