"""From a score sheet's rows to facts."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from starledger import v1 as pb
from starledger.common.words import fold, listed, suggestion
from starledger.formats.cells import Cells

BOXES = ("shields", "internals", "weapons")


def _launch(cells: Cells) -> pb.Launch:
    kind = fold(cells.text("kind"))
    if kind not in ("", "ship", "pf"):
        cells.complain("kind", f'The kind is "ship" or "pf", not "{kind[:40]}".')
    return pb.Launch(
        player=cells.needed("player"),
        ship=cells.needed("ship"),
        bpv=cells.bpv(),
        pf=kind == "pf",
        weapons=cells.count("weapons"),
        boxes=cells.count("boxes"),
        hex=cells.hex(),
        facing=cells.text("facing").upper(),
    )


def _move(cells: Cells) -> pb.Move:
    return pb.Move(ship=cells.needed("ship"), hex=cells.hex(), facing=cells.text("facing").upper())


def _boxes(cells: Cells) -> list[int]:
    return [cells.count(column) or 0 for column in BOXES]


def _hit(cells: Cells) -> pb.Hit:
    hit = pb.Hit(ship=cells.needed("ship"))
    hit.shields, hit.internals, hit.weapons = _boxes(cells)
    damage = cells.count("damage") or 0
    if player := cells.text("player"):
        hit.attackers.add(player=player, damage=damage)
    elif damage and damage < hit.shields + hit.internals:
        cells.complain(
            "damage", f"{damage} damage cannot mark {hit.shields + hit.internals} boxes."
        )
    return hit


def _repair(cells: Cells) -> pb.Repair:
    repair = pb.Repair(ship=cells.needed("ship"))
    repair.shields, repair.internals, repair.weapons = _boxes(cells)
    return repair


def _kill(cells: Cells) -> pb.Kill:
    return pb.Kill(player=cells.needed("player"))


def _seizure(cells: Cells) -> pb.Seizure:
    return pb.Seizure(player=cells.needed("player"), ship=cells.needed("ship"))


def _loss(cells: Cells) -> pb.Loss:
    return pb.Loss(ship=cells.needed("ship"))


HAPPENINGS: dict[str, Callable[[Cells], Any]] = {
    "launch": _launch,
    "move": _move,
    "hit": _hit,
    "repair": _repair,
    "shuttle": _kill,
    "fighter": _kill,
    "capture": _seizure,
    "chop": _loss,
    "stuff": _seizure,
    "destroyed": _loss,
    "self-destruct": _loss,
    "join": lambda cells: pb.Join(player=cells.needed("player"), player_id=cells.text("player_id")),
    "leave": lambda cells: pb.Leave(player=cells.needed("player")),
    "adjust": lambda cells: pb.Adjust(player=cells.needed("player"), points=cells.points()),
}
EVENTS = (*HAPPENINGS, "ruling")

_OWN_COLUMNS = {
    "launch": ("player", "ship", "bpv", "kind", "weapons", "boxes", "hex", "facing"),
    "move": ("ship", "hex", "facing"),
    "hit": ("player", "ship", *BOXES, "damage", "volley"),
    "repair": ("ship", *BOXES),
    **dict.fromkeys(("shuttle", "fighter", "leave"), ("player",)),
    **dict.fromkeys(("capture", "stuff"), ("player", "ship")),
    **dict.fromkeys(("chop", "destroyed", "self-destruct"), ("ship",)),
    "join": ("player", "player_id"),
    "adjust": ("player", "points"),
}
COLUMNS_OF = {
    event: frozenset(("turn", "impulse", "event", "note", *own))
    for event, own in _OWN_COLUMNS.items()
} | {"ruling": frozenset(("turn", "impulse", "event", "ruling"))}
"""The columns that each event reads."""

_BY_LETTERS = {name.replace("-", ""): name for name in EVENTS}


def event_called(text: str) -> str:
    """The event as this module spells it, or nothing if there is no such event."""
    if text in HAPPENINGS:
        return text
    return _BY_LETTERS.get(re.sub(r"[\s_\-\u2010-\u2015]", "", fold(text[:100])), "")


def event_of(cells: Cells) -> str:
    text = cells.needed("event")
    event = event_called(text)
    if text and not event:
        hint = suggestion(text, EVENTS) or f" The events are {listed(EVENTS)}."
        cells.complain("event", f'There is no event called "{text[:40]}".{hint}')
    return event


def fact_of(event: str, cells: Cells) -> pb.Fact:
    if not event:
        # Only a launch has a BPV. Later rows should not be blamed for its misspelling.
        return pb.Fact(launch=_launch(Cells(0, cells.values))) if cells.text("bpv") else pb.Fact()
    happening = {event.replace("-", "_"): HAPPENINGS[event](cells)}
    return pb.Fact(note=cells.text("note"), **happening)


def shared_volley(rows: Sequence[tuple[Cells, pb.Fact]]) -> pb.Fact:
    """One hit from several rows. Its totals are on one of them, or the same on each."""
    notes = dict.fromkeys(fact.note for _, fact in rows if fact.note)
    volley = pb.Fact(at=rows[0][1].at, note="; ".join(notes), hit=pb.Hit(ship=rows[0][1].hit.ship))
    totals: dict[str, tuple[int, int]] = {}
    for cells, fact in rows:
        hit = fact.hit
        if cells.problems:
            continue
        if not hit.attackers:
            cells.complain("player", "Each row of a shared volley needs its player.")
        elif not hit.attackers[0].damage:
            cells.complain("damage", "Each row of a shared volley needs a damage above 0.")
        volley.hit.attackers.extend(hit.attackers)
        if not (hit.shields or hit.internals or hit.weapons):
            continue
        for column in filter(cells.text, BOXES):
            stated = getattr(hit, column)
            total, row = totals.setdefault(column, (stated, cells.row))
            setattr(volley.hit, column, total)
            if stated != total:
                message = f"The volley's total is {total} on row {row}, but {stated} here."
                cells.complain(column, message)
    return volley
