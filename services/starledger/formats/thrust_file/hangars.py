"""Putting a file's fighter groups into hangars."""

from collections.abc import Sequence
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.words import listed
from starledger.domain.thrust.ships.design import FIGHTERS_IN_A_GROUP
from starledger.domain.thrust.ships.fighter_types import FAST, TYPES, types_in
from starledger.formats.ship_text.values import short
from starledger.formats.thrust_file.reading import Draft

Hangars = list[tuple[str, pb.ThrustSystem]]
"""Each with the file's id for it."""

_SPELLINGS = {name: name for name in TYPES} | dict.fromkeys(
    ("longRange", "long_range"), "long-range"
)


class Group(NamedTuple):
    hangar: str
    traits: Sequence[str]
    """Its type and any modifications, in the file's words."""
    craft: int = FIGHTERS_IN_A_GROUP


def embark(draft: Draft, hangars: Hangars, groups: Sequence[Group]) -> None:
    """A group takes the hangar that it names, or else any that is left."""
    free, homeless = list(hangars), []
    for group in groups:
        if (at := next((n for n, h in enumerate(free) if h[0] == group.hangar), None)) is None:
            homeless.append(group)
        else:
            _load(draft, free.pop(at)[1], group)
    for (_, hangar), group in zip(free, homeless, strict=False):
        _load(draft, hangar, group)
    if (spare := len(homeless) - len(free)) > 0:
        draft.notice(f"There is no hangar for {spare} of its fighter groups: left out.")


def _load(draft: Draft, hangar: pb.ThrustSystem, group: Group) -> None:
    traits = [each for each in dict.fromkeys(group.traits) if each != "standard"]
    types = [_SPELLINGS[each] for each in traits if each in _SPELLINGS]
    hangar.rating, hangar.improved = min(group.craft, FIGHTERS_IN_A_GROUP), FAST in types
    hangar.fighter_types.extend(each for each in TYPES if each in types and each != FAST)
    if group.craft > hangar.rating:
        draft.notice(f"A group of {group.craft} fighters is played as {hangar.rating}.")
    if others := [short(each) for each in traits if each not in _SPELLINGS][:6]:
        hangar.label = short(" ".join(others))
        played = " ".join(types_in(hangar)) or "standard"
        called = listed([f'"{each}"' for each in others])
        draft.notice(f"Its {called} fighters are played as {played} ones.")
