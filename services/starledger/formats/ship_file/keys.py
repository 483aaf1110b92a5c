"""A ship's table, read by our own words for its keys."""

import re
from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction

from starledger.common.refusal import bad_value
from starledger.common.words import A_SLIP, fold, nearest, tidy
from starledger.domain.hex.ships.boxes import COUNTED
from starledger.formats.ship_file.words import (
    KEYS,
    OPTIONAL_EQUIPMENT,
    OR_INERT,
    OWN_WEAPON_KEYS,
    SHARED_OUT,
    WEAPON_KINDS,
)
from starledger.formats.ship_text.values import BIGGEST, Field, Fields, short, slug

# A key that has strayed under [inert] is a slip. Equipment may be put there to leave it unused.
_NEVER_INERT = {*KEYS.values()} - {*OWN_WEAPON_KEYS, "own_weapon", *OPTIONAL_EQUIPMENT} | {"name"}
_FRACTIONS = str.maketrans(
    {"½": " 1/2", "⅓": " 1/3", "⅔": " 2/3", "¼": " 1/4", "¾": " 3/4", "⅕": " 1/5", ",": "."}
)


def require_shareable(shared: dict[str, object]) -> None:
    """In TOML, a [[refit]] that follows a [[ship]] belongs to the file and not to the ship."""
    for key in map(short, shared):
        if (known := KEYS.get(slug(key))) in ("name", "refit", "inert", "boxes", "fighters"):
            heading = {
                "name": "it under [[ship]]",
                "refit": "[[ship.refit]]",
                "fighters": "it under [[ship]], or as [[ship.fighters]]",
            }
            advice = heading.get(known, f"[ship.{known}]")
            raise bad_value(key, f"With [[ship]], {key} belongs to one ship. Write {advice}.")


def read_fields(table: Field, allowed: Collection[str]) -> Fields:
    """A table's values, by our own words for their keys."""
    fields: Fields = {}
    for written, value in table.table().items():
        field = table.part(written, value)
        key = KEYS.get(slug(written), "")
        if key not in allowed:
            raise field.refusal(_not_a_key(written, allowed))
        if key == "weapons" and any(isinstance(each.value, dict) for each in field.tables()):
            raise field.refusal("It must be a list of lines. A new kind goes under [[own_weapon]].")
        if key == "boxes":
            found = read_fields(field, (*COUNTED, *SHARED_OUT))
        else:
            found = _share_out(key, field) if key in SHARED_OUT else {key: field}
        if twice := fields.keys() & found.keys():
            raise field.refusal(f"This is already given, as {fields[min(twice)].path}.")
        fields |= found
    return fields


def _not_a_key(written: str, allowed: Collection[str]) -> str:
    word = slug(written)
    if word in WEAPON_KINDS:
        return f'Weapons go in a list, such as weapons = ["2 {WEAPON_KINDS[word]} FA"].'
    if KEYS.get(word) == "remove":
        return "Only a refit can remove weapons."
    if KEYS.get(word) in ("count", "speed", "damage"):
        return "Only fighters have this, under [[fighters]]."
    if KEYS.get(word) in OWN_WEAPON_KEYS:
        return "Only a weapon of the file's own has this, under [[own_weapon]]."
    if word in KEYS:
        return "It does not belong in this table. A ship's own keys go above any [heading]."
    if word in ("arc", "arcs") and "chart" in allowed:
        return 'Its arcs go where it is mounted, as in weapons = ["2 custard cannon FA"].'
    near = nearest(word, (each for each in KEYS if KEYS[each] in allowed), A_SLIP)
    hint = f' Did you mean "{KEYS[near].replace("-", "_")}"?' if near else OR_INERT
    return f"There is no such field.{hint}"


def _share_out(key: str, field: Field) -> Fields:
    first, centre, last = SHARED_OUT[key]
    match field.numbers():
        case [boxes] if key == "hull":
            shares = {first: 0, centre: boxes, last: 0}
        case [boxes] if boxes % 2 == 0:
            shares = {first: boxes // 2, centre: 0, last: boxes // 2}
        case [one, other]:
            shares = {first: one, last: other}
        case [one, middle, other]:
            shares = {first: one, centre: middle, last: other}
        case _:
            raise field.refusal(f"Write it as [{first}, {last}] or [{first}, {centre}, {last}].")
    return {box: replace(field, value=boxes) for box, boxes in shares.items()}


def read_shields(field: Field) -> list[int]:
    match field.numbers():
        case [all_round]:
            return [all_round] * 6
        case [front, bow, quarter, rear]:
            return [front, bow, quarter, rear, quarter, bow]
        case six if len(six) == 6:
            return six
        case others:
            raise field.refusal(
                f"Give shields #1 to #6, or #1 to #4, or one number for all; not {len(others)}."
            )


def read_fraction(field: Field) -> str:
    value = field.value
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < BIGGEST:
        value = str(value)
    text = tidy(value.translate(_FRACTIONS)) if isinstance(value, str) else ""
    if match := re.fullmatch(r"(?:([0-9]) )?([0-9]{1,2}) ?/ ?([1-9][0-9]?)", text):
        return str(int(match[1] or 0) + Fraction(int(match[2]), int(match[3])))
    # Sheets print a third as 0.33, which is not the same after 30 hexes.
    if match := re.fullmatch(r"([0-9]?)\.(?:(33+)|6+[67])", text):
        return str(int(match[1] or 0) + Fraction(1 if match[2] else 2, 3))
    if not text:
        raise field.refusal('It must be a number or a fraction, such as 1.5 or "2/3".')
    return text


def read_inert(fields: Fields) -> dict[str, int]:
    inert: dict[str, int] = {}
    for written, value in fields["inert"].table().items() if "inert" in fields else ():
        field, name = fields["inert"].part(written, value), fold(written.replace("_", " "))
        if KEYS.get(slug(written)) in _NEVER_INERT:
            raise field.refusal(f"The referee knows this. {_not_a_key(written, ())}")
        if name in inert:
            raise field.refusal("This is already given.")
        inert[name] = field.number()
    return {name: boxes for name, boxes in inert.items() if boxes}
