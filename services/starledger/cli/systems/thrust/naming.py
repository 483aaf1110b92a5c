"""How the units and the points of a Full Thrust table are typed."""

import re
from collections.abc import Sequence

from starledger.common.refusal import bad_value, not_found
from starledger.common.words import fold, suggestion
from starledger.domain.thrust.field import Field, Unit
from starledger.domain.thrust.space.geometry import Point

_NUMBER = r"[+-]?(?:[0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+)"


def units(field: Field) -> list[Unit]:
    return [*field.ships, *field.groups, *field.salvos]


def squeezed(name: str) -> str:
    return re.sub("[ -]", "", fold(name))


def unit_called(field: Field, typed: str) -> Unit | None:
    """Spaces and hyphens may be left out, and "d3" is Derelict 3."""
    short = re.sub("^d(?=[0-9]+$)", "derelict", squeezed(typed))
    for spelling, wanted in ((fold, fold(typed)), (squeezed, squeezed(typed)), (squeezed, short)):
        if len(found := [each for each in units(field) if spelling(each.name) == wanted]) == 1:
            return found[0]
    return None


def find_unit(field: Field, typed: str) -> Unit:
    if unit := unit_called(field, typed):
        return unit
    hint = suggestion(typed, (each.name for each in units(field)))
    raise not_found("ship", f'Nothing on the table is called "{typed[:40]}".{hint}')


def leading_unit(field: Field, words: Sequence[str]) -> tuple[str, Sequence[str]]:
    """The unit that the first words name, if any, and the other words.

    Of several words only the very name will do, since "Wren -2" is an order for Wren.
    """
    names = {fold(each.name): each.name for each in units(field)}
    for length in range(min(len(words), max(map(len, names), default=0)), 1, -1):
        if name := names.get(fold(" ".join(words[:length]))):
            return name, words[length:]
    unit = unit_called(field, words[0]) if words else None
    return (unit.name, words[1:]) if unit else ("", words)


def short_name(field: Field, name: str) -> str:
    """For an example, which is easier to read without quotation marks."""
    short = re.sub("^Derelict ", "d", name)
    return short if (unit := unit_called(field, short)) and unit.name == name else name


def distance(text: str, what: str) -> float:
    if not re.fullmatch(_NUMBER, text.strip()):
        raise bad_value(what, f'The {what} is a number of MU, like -12 or 4.5, not "{text[:40]}".')
    return float(text)


def point_in(text: str) -> Point | None:
    match = re.fullmatch(rf"\(?({_NUMBER}),({_NUMBER})\)?", text.replace(" ", ""))
    return Point(float(match[1]), float(match[2])) if match else None


def typed_point(point: Point) -> str:
    return str(point).strip("()").replace(" ", "")
