"""Telling which game or league is meant by an id, the start of one, or a name."""

from collections.abc import Iterable
from typing import TypeVar

from starledger.common.refusal import bad_value, not_found
from starledger.common.words import fold, suggestion

T = TypeVar("T")


def one_called(
    given: str, known: Iterable[tuple[str, str, T]], noun: str, which: str, listing: str
) -> T:
    """Each of `known` is an id, a name and the thing. `listing` is the command that shows them."""
    names, found = [], []
    for its_id, name, thing in known:
        if its_id == given:
            return thing
        names.append(name)
        if given and (its_id.startswith(given) or fold(name) == fold(given)):
            found.append(thing)
    if not found:
        raise not_found(noun, f'No {noun} {which} is called "{given}".{suggestion(given, names)}')
    if len(found) > 1:
        raise bad_value(noun, f'{len(found)} {noun}s match "{given}". `{listing}` has their ids.')
    return found[0]
