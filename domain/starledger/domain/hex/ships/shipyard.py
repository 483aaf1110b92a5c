"""Checking a design that somebody wrote, and making its refits."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import count

from starledger import v1 as pb
from starledger.common.amounts import spelled, typed_amount
from starledger.common.messages import copied
from starledger.common.refusal import Refusal, bad_value, require_within
from starledger.common.words import A_SLIP, clean_name, clean_text, fold, listed, suggestion
from starledger.domain.hex.movement.turn_modes import CATEGORIES
from starledger.domain.hex.ships.boxes import AIDS, COUNTED, SHIELDS, Box
from starledger.domain.hex.ships.design import PF
from starledger.domain.hex.ships.own_weapons import check_own_weapons, kinds_of
from starledger.domain.hex.ships.weapon_kinds import (
    CADET_DRONE,
    DISRUPTOR,
    DRONES,
    FUSION,
    KINDS,
    USUAL_DRONE,
    Family,
    Hit,
    Kind,
    Rack,
)
from starledger.domain.hex.space.arcs import ARCS, arc_names, arc_of

MOST_BOXES = 200
"""Of any one kind."""
MOST_WEAPONS = 100
MOST_REFITS = 8
MOST_INERT_KINDS = 28
LONGEST_TRACK = 20
USUAL_DISRUPTOR_RANGE = 22
USUAL_ROUNDS = 6
FIGHTERS_CARRY = "A fighter carries phasers, fusion beams and drones."
EARLY_FIGHTER = (
    pb.Mount(kind="phaser-3", arc="FA"),
    pb.Mount(kind="rack-a", drones=[USUAL_DRONE] * 2),
)

_WEAPON_NAME = re.compile(r"[a-z][a-z0-9-]{0,19}")
_LIMITS = {
    "bpv": (1, 10_000),
    "size_class": (1, PF),
    "breakdown": (1, 6),
    "crew": (1, 1_000),
    "boarding_parties": (0, 1_000),
    "explosion": (0, 200),
    "cloak": (0, 200),
    "ecm": (0, 6),
    "flotilla": (0, 6),
}
_TRACKS = {"sensor": 6, "scanner": 9, "damage_control": 20}


def checked_design(asked: pb.HexDesign) -> pb.HexDesign:
    """The design with its words tidied and its blanks filled, or a refusal naming the field."""
    design = _checked_hull(asked)
    require_within(len(design.refits), 0, MOST_REFITS, "refits", "The number of refits")
    _name_refits(design.refits)
    names = [mount.name for mount in design.weapons]
    for index, refit in enumerate(design.refits, 1):
        field = f"refits[{index}]"
        if len(refit.shields) not in (0, 6):
            raise bad_value(f"{field}.shields", "A refit adds to all six shields, or to none.")
        for number in (refit.bpv, *refit.shields, *refit.boxes.values()):
            require_within(number, -10_000, 10_000, field, "What a refit adds")
        _require_boxes(refit.boxes, f"{field}.boxes")
        refit.remove[:] = [_one_of(each, names, f"{field}.remove") for each in refit.remove]
        _fit_out(refit.weapons, names, design, f"{field}.weapons")
        try:
            refitted(design, [refit.name])
        except Refusal as refusal:
            raise bad_value(f"{field}.{refusal.field}", refusal.message) from None
    return design


def refitted(design: pb.HexDesign, chosen: Iterable[str]) -> pb.HexDesign:
    """A checked design with some of its refits made, and none left to make."""
    offered = [refit.name for refit in design.refits]
    taken = {_one_of(name, offered, "refits") for name in chosen}
    refits = [refit for refit in design.refits if refit.name in taken]
    removed = {name for refit in refits for name in refit.remove}
    mounts = [*design.weapons, *(mount for refit in refits for mount in refit.weapons)]
    ship = copied(design)
    del ship.refits[:], ship.weapons[:]
    ship.weapons.extend(mount for mount in mounts if mount.name not in removed)
    for refit in refits:
        ship.bpv += refit.bpv
        for shield, boxes in enumerate(refit.shields):
            ship.shields[shield] += boxes
        for box, boxes in refit.boxes.items():
            ship.boxes[box] += boxes
    return _checked_hull(ship)


def _name_refits(refits: Sequence[pb.Refit]) -> None:
    """This comes before any is tried, since a refit is chosen by its name."""
    for index, refit in enumerate(refits):
        field = f"refits[{index + 1}].name"
        try:
            refit.name = clean_name(refit.name, "refit's name")
        except Refusal as refusal:
            raise bad_value(field, refusal.message) from None
        if fold(refit.name) in (fold(each.name) for each in refits[:index]):
            raise bad_value(field, f'Two refits are called "{refit.name}".')


def _checked_hull(asked: pb.HexDesign) -> pb.HexDesign:
    design = copied(asked)
    design.name = clean_name(design.name, "name")
    design.navy = design.navy and clean_name(design.navy, "navy")
    design.notes = clean_text(design.notes, "notes")
    for field, (least, most) in _LIMITS.items():
        what = f"The {field.replace('_', ' ').replace('bpv', 'BPV')}"
        require_within(getattr(design, field), least, most, field, what)
    cost = typed_amount(design.move_cost, "move_cost")
    if not 0 < cost <= 10:
        raise bad_value("move_cost", "The move cost is more than 0 and at most 10, such as 2/3.")
    design.move_cost = spelled(cost)
    design.turn_mode = _one_of(design.turn_mode, CATEGORIES, "turn_mode")
    if len(design.shields) != 6:
        raise bad_value("shields", f"A ship has six shields, not {len(design.shields)}.")
    for boxes in design.shields:
        require_within(boxes, 0, MOST_BOXES, "shields", "A shield")
    _require_boxes(design.boxes, "boxes")
    require_within(
        len(design.inert), 0, MOST_INERT_KINDS, "inert", "The number of kinds of inert box"
    )
    for field in ("boxes", "inert"):
        for box, boxes in sorted(getattr(design, field).items()):
            place = f"{field}.{clean_name(box, field)}"
            require_within(boxes, 0, MOST_BOXES, place, f"The number of {box} boxes")
    for field, most in _TRACKS.items():
        _require_track(getattr(design, field), field, most)
    check_own_weapons(design.own_weapons)
    _fit_out(design.weapons, [], design, "weapons")
    if design.size_class != PF and (design.flotilla or design.boxes.get(Box.PACK)):
        field = "flotilla" if design.flotilla else f"boxes.{Box.PACK}"
        raise bad_value(field, "Only PFs come in flotillas, and have booster packs.")
    _check_fighters(design)
    return design


def _check_fighters(design: pb.HexDesign) -> None:
    boxes = design.boxes.get(Box.SHUTTLE, 0)
    for index, squadron in enumerate(design.fighters, 1):
        place = f"fighters[{index}]"
        if not 1 <= squadron.count <= boxes:
            message = f"Each fighter takes a shuttle box, and {boxes} are left for these."
            raise bad_value(f"{place}.count", message)
        boxes -= squadron.count
        squadron.speed, squadron.damage = squadron.speed or 8, squadron.damage or 8
        for field in ("speed", "damage"):
            require_within(
                getattr(squadron, field), 1, 30, f"{place}.{field}", f"A fighter's {field}"
            )
        if not squadron.weapons:
            squadron.weapons.extend(EARLY_FIGHTER)
        require_within(len(squadron.weapons), 1, 4, f"{place}.weapons", "A fighter's weapons")
        _fit_out(squadron.weapons, [], pb.HexDesign(), f"{place}.weapons")
        if any(
            KINDS[each.kind].family not in (Family.PHASER, Family.RACK) or each.rounds
            for each in squadron.weapons
            if each.kind != FUSION.name
        ):
            raise bad_value(f"{place}.weapons", FIGHTERS_CARRY)


def _one_of(word: str, known: Collection[str], field: str) -> str:
    for each in known:
        if fold(each) == fold(word[:200]):
            return str(each)
    hint = suggestion(word, known, A_SLIP) or f" The choices are {listed(list(known)) or 'none'}."
    raise bad_value(
        field, (f'"{word[:40]}" is not known here.' if word else "It is missing.") + hint
    )


def _require_boxes(boxes: Iterable[str], field: str) -> None:
    for box in sorted(boxes):
        if (known := _one_of(box, COUNTED, field)) != box:
            raise bad_value(field, f'Write "{box}" as "{known}".')


def _require_track(track: Sequence[int], field: str, most: int) -> None:
    require_within(len(track), 1, LONGEST_TRACK, field, "The length of a track")
    for number in track:
        require_within(number, 0, most, field, "Each box of this track")
    if list(track) != sorted(track, reverse=field != "scanner"):
        raise bad_value(field, "A track is written from its best box to its worst.")


def _fit_out(
    mounts: Sequence[pb.Mount], names: list[str], design: pb.HexDesign, field: str
) -> None:
    """Complete each mount, and add its name to `names`."""
    require_within(len(mounts), 0, MOST_WEAPONS, field, "The number of weapons")
    given = {fold(mount.name[:200]) for mount in mounts}
    kinds = kinds_of(design)
    for index, mount in enumerate(mounts, 1):
        mount.kind = _one_of(mount.kind, kinds, f"{field}[{index}].kind")
    aboard = (fold(each.kind) for each in (*design.weapons, *mounts))
    reserved = {*Box, *SHIELDS, *aboard} - {aid for aid in AIDS if aid not in design.boxes}
    for index, mount in enumerate(mounts, 1):
        place, kind = f"{field}[{index}]", kinds[mount.kind]
        arcs = (_one_of(name, ARCS, f"{place}.arc") for name in arc_names(mount.arc[:200]))
        mount.arc = "+".join(dict.fromkeys(arcs))
        numbered = (f"{kind.tag}{number}" for number in count(1))
        name = fold(mount.name[:200]) or next(
            n for n in numbered if n not in {*names, *given, *reserved}
        )
        if not _WEAPON_NAME.fullmatch(name) or name in reserved:
            message = "A weapon's name is a short word such as ph1, and not a kind of box."
            raise bad_value(f"{place}.name", message)
        if name in names:
            raise bad_value(f"{place}.name", f'Two weapons are called "{name}".')
        mount.name = name
        names.append(name)
        _load(mount, kind, design, place)


def _load(mount: pb.Mount, kind: Kind, design: pb.HexDesign, place: str) -> None:
    family = kind.family
    takes = {
        "range": kind is DISRUPTOR,
        "drones": kind.rack and kind.rack.drones != (),
        "rounds": family is Family.ANTI_DRONE or (kind.rack and kind.rack.round),
    }
    for field, is_taken in takes.items():
        if getattr(mount, field) and not is_taken:
            raise bad_value(f"{place}.{field}", f"The {field} cannot be given for {mount.kind}.")
    if kind is DISRUPTOR:
        mount.range = mount.range or USUAL_DISRUPTOR_RANGE
        require_within(mount.range, 8, 40, f"{place}.range", "A disruptor's range")
    elif family is Family.ANTI_DRONE:
        mount.rounds = mount.rounds or USUAL_ROUNDS
        require_within(mount.rounds, 1, 30, f"{place}.rounds", "An anti-drone's rounds")
    elif kind.rack:
        _load_rack(mount, kind.rack, design, place)
    if design.size_class == PF:
        usual = {Hit.TORP: "A", Hit.DRONE: "B", Hit.PHASER: "C"}[kind.hit]
        mount.group = _one_of(mount.group or usual, ("A", "B", "C"), f"{place}.group")
    elif mount.group:
        raise bad_value(f"{place}.group", "Only a PF's weapons have a group.")


def _load_rack(mount: pb.Mount, rack: Rack, design: pb.HexDesign, place: str) -> None:
    if not mount.drones and not mount.rounds:
        mount.rounds = rack.usual_rounds
        if rack.drones != ():
            usual = rack.drones[0] if rack.drones else CADET_DRONE if design.cadet else USUAL_DRONE
            room = rack.spaces - mount.rounds * rack.round_spaces
            mount.drones[:] = [usual] * (room // DRONES[usual].spaces)
    most = rack.spaces // rack.round_spaces
    require_within(mount.rounds, 0, most, f"{place}.rounds", "The number of its rounds")
    asked = mount.drones[: 2 * rack.spaces + 1]
    mount.drones[:] = [_one_of(each, DRONES, f"{place}.drones") for each in asked]
    if rack.drones and not set(mount.drones) <= set(rack.drones):
        takes = listed(rack.drones, "or")
        raise bad_value(f"{place}.drones", f"A {mount.kind} takes only {takes} drones.")
    drones = sum(DRONES[each].spaces for each in mount.drones)
    if drones + mount.rounds * rack.round_spaces > rack.spaces:
        load = "drones and rounds" if mount.rounds else "drones"
        raise bad_value(f"{place}.drones", f"These {load} need more than its {rack.spaces} spaces.")
    if rack.drones == () and len(arc_of(mount.arc)) > len(ARCS["FH"]):
        message = f"A {mount.kind} covers at most 180 degrees. Give it an arc such as LS."
        raise bad_value(f"{place}.arc", message)
