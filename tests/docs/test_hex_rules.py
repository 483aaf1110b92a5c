"""docs/hex-rules.md, held to the code."""

import re

from starledger.scenarios.fleet_battle import FLEET_BATTLE
from tests.support.manual import text_of

PAGE = "hex-rules.md"


def test_every_ruling_is_listed_with_its_values():
    lines = text_of(PAGE).splitlines()
    for ruling in FLEET_BATTLE.rulings:
        line = next(each for each in lines if each.startswith(f"| `{ruling.name}` |"))
        listed = re.findall(r"`([\w-]+)`|(\d+)", line)[1:]
        assert ["".join(each) for each in listed] == [each.value for each in ruling.options]
