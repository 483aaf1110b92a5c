"""How the units of a Full Thrust table are typed."""

import re
from collections.abc import Collection

from starledger.common.refusal import not_found
from starledger.common.words import fold, suggestion


def squeezed(name: str) -> str:
    return re.sub("[ -]", "", fold(name))


def unit_called(names: Collection[str], typed: str) -> str:
    """Spaces and hyphens may be left out, and "d3" is Derelict 3. Empty if there is none."""
    short = re.sub("^d(?=[0-9]+$)", "derelict", squeezed(typed))
    for spelling, wanted in ((fold, fold(typed)), (squeezed, squeezed(typed)), (squeezed, short)):
        if len(found := [each for each in names if spelling(each) == wanted]) == 1:
            return found[0]
    return ""


def find_unit(names: Collection[str], typed: str) -> str:
    if name := unit_called(names, typed):
        return name
    hint = suggestion(typed[:200], names)
    raise not_found("ship", f'Nothing on the table is called "{typed[:40]}".{hint}')
