"""Whether a fact is filled in properly, whatever the state of the game."""

import re

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import bad_value, impossible, over_limit
from starledger.common.words import check_name, count

_HEX = re.compile(r"(?!00)[0-9]{2}(?!00)[0-9]{2}")
_FACINGS = ("", "A", "B", "C", "D", "E", "F")


def check_count(number: int, field: str, least: int = 0) -> None:
    if number < least:
        raise bad_value(field, f"The {field} must be at least {least}, not {number}.")
    if number > limits.COUNT:
        raise over_limit(f"for the {field}", limits.COUNT, field)


def check_place(place: pb.Launch | pb.Move, *, needs_hex: bool) -> None:
    if needs_hex and not place.hex:
        raise bad_value("hex", "The hex is missing.")
    if place.hex and not _HEX.fullmatch(place.hex):
        raise bad_value("hex", f'"{place.hex[:20]}" is not a hex: write column and row, as 0203.')
    if place.facing not in _FACINGS:
        raise bad_value("facing", f'A facing is a letter from A to F, not "{place.facing[:20]}".')


def check_launch(launch: pb.Launch) -> None:
    check_name(launch.ship, "ship")
    check_count(launch.bpv, "bpv", least=1)
    check_count(launch.weapons, "weapons")
    if launch.HasField("boxes"):
        check_count(launch.boxes, "boxes", least=1)
    check_place(launch, needs_hex=False)


def checked_overkill(hit: pb.Hit) -> int:
    if not 0 <= hit.overkill <= hit.internals - hit.weapons:
        raise impossible(
            "overkill", "Overkill is some of the internals that marked no box.", "SG.514"
        )
    return hit.overkill


def checked_boxes(boxes: pb.Hit | pb.Repair) -> tuple[int, int, int]:
    """Its shields, internals and weapons."""
    shields, internals, weapons = boxes.shields, boxes.internals, boxes.weapons
    check_count(shields, "shields")
    check_count(internals, "internals")
    check_count(weapons, "weapons")
    if weapons > internals:
        message = f"{count(weapons, 'weapon')} cannot be in {count(internals, 'internal')}"
        raise impossible("weapons", f"Weapons are internals, so {message}.")
    return shields, internals, weapons
