"""The events and columns of a score sheet, as a scenario's forms give them."""

import re
from collections.abc import Sequence

from starledger import v1 as pb
from starledger.common.words import fold

_IN_EVERY_ROW = ("turn", "impulse", "event")
_USUAL_ORDER = (
    *(*_IN_EVERY_ROW, "player", "ship", "bpv", "kind", "weapons", "boxes", "damage"),
    *("shields", "internals", "volley", "hex", "facing", "points", "ruling", "player_id"),
)
_AMOUNTS = (
    *(pb.FIELD_TYPE_NUMBER, pb.FIELD_TYPE_OPTIONAL_NUMBER),
    *(pb.FIELD_TYPE_COUNT, pb.FIELD_TYPE_POINTS),
)


def event_name(happening: str) -> str:
    return happening.replace("_", "-")


def _columns(field: pb.FormField) -> tuple[str, ...]:
    is_volley = field.type == pb.FIELD_TYPE_ATTACKERS
    return (field.column, "damage", "volley") if is_volley else (field.column,)


class Layout:
    def __init__(self, forms: Sequence[pb.HappeningForm]) -> None:
        self.forms = {event_name(form.name): form for form in forms}
        self.fields = {
            event_name(form.name): [field for field in form.fields if field.column]
            for form in forms
        }
        """By event, those that have a column."""
        self.columns_of = {
            event: {*_IN_EVERY_ROW, "note", *(name for each in fields for name in _columns(each))}
            for event, fields in self.fields.items()
        } | {"ruling": {*_IN_EVERY_ROW, "ruling"}}
        """By event, the columns that it reads."""
        self.by_another = {
            event_name(form.name): event_name(form.by_another) for form in forms if form.by_another
        }
        """By event, the one to write instead if the ship's own player did not bring it about."""
        used = set[str]().union(*self.columns_of.values())
        others = sorted(used - {*_USUAL_ORDER, "note"})
        self.columns = [*(name for name in _USUAL_ORDER if name in used), *others, "note"]
        self.amounts = self._holding(*_AMOUNTS) | {"damage"}
        """The columns whose numbers may count towards the score."""
        self.numbers = self.amounts | self._holding(pb.FIELD_TYPE_BPV) | {"turn", "impulse"}
        self._events = {event.replace("-", ""): event for event in self.columns_of}
        self._headings = {
            name.replace("_", gap): name for name in self.columns for gap in "_- "
        } | {"notes": "note"}

    def _holding(self, *types: pb.FieldType.ValueType) -> set[str]:
        return {each.column for own in self.fields.values() for each in own if each.type in types}

    def event_called(self, text: str) -> str:
        """The event in its usual spelling, or nothing if there is no such event."""
        if text in self.fields:
            return text
        return self._events.get(re.sub(r"[\s_\-\u2010-\u2015]", "", fold(text[:100])), "")

    def column_called(self, heading: str) -> str:
        return self._headings.get(fold(heading[:100]).strip('"'), "")

    def is_header(self, cells: list[str]) -> bool:
        return {"turn", "event"} <= set(map(self.column_called, cells))
