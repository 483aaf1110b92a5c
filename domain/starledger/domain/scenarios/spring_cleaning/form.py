"""Whether a fact is filled in properly, whatever the state of the game."""

import re

from starledger import v1 as pb
from starledger.domain.game import limits
from starledger.domain.game.refusal import bad_value, impossible, over_limit
from starledger.domain.game.words import check_name, count

_HEX = re.compile(r"(?!00)[0-9]{2}(?!00)[0-9]{2}")
_FACINGS = ("", "A", "B", "C", "D", "E", "F")


def _check_count(number: int, field: str, least: int = 0) -> None:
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
    _check_count(launch.bpv, "bpv", least=1)
    _check_count(launch.weapons, "weapons")
    if launch.HasField("boxes"):
        _check_count(launch.boxes, "boxes", least=1)
    check_place(launch, needs_hex=False)


def check_boxes(boxes: pb.Hit | pb.Repair) -> None:
    _check_count(boxes.shields, "shields")
    _check_count(boxes.internals, "internals")
    _check_count(boxes.weapons, "weapons")
    if boxes.weapons > boxes.internals:
        weapons, internals = count(boxes.weapons, "weapon"), count(boxes.internals, "internal")
        raise impossible(
            "weapons", f"Weapons are internals, so {weapons} cannot be in {internals}."
        )


def check_hit(hit: pb.Hit) -> None:
    check_boxes(hit)
    attackers = hit.attackers
    if len(attackers) > limits.ATTACKERS:
        raise over_limit("attackers in a volley", limits.ATTACKERS, "attackers")
    for attacker in attackers:
        check_name(attacker.player, "player")
        _check_count(attacker.damage, "damage")
        if len(attackers) > 1 and not attacker.damage:
            message = f"In a shared volley, {attacker.player} needs a damage above 0."
            raise bad_value("damage", message, "SG.515")
    stated, marked = sum(attacker.damage for attacker in attackers), hit.shields + hit.internals
    if 0 < stated < marked:
        raise impossible("damage", f"{stated} damage cannot mark {marked} boxes.", "SG.515")
