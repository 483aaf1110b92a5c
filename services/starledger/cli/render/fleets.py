"""The ships of a scorecard, as a table."""

from collections.abc import Sequence
from typing import Literal

from starledger import v1 as pb
from starledger.cli.render.terminal import say, table
from starledger.common.clock import Time

_FATES = {
    pb.FATE_SHOT_TO_PIECES: "destroyed",
    pb.FATE_SELF_DESTRUCTED: "self-destructed",
}
_NAMING = 4
"""How many columns say which ship it is. The last one holds remarks."""

Row = dict[str, object]


def _of(marked: int, ship: pb.Ship, capacity: Literal["boxes", "weapons"]) -> str:
    return f"{marked}/{getattr(ship, capacity)}" if ship.HasField(capacity) else str(marked)


def _fate(ship: pb.Ship) -> str:
    if not (fate := ship.departure.fate):
        return ""
    how = _FATES.get(fate) or pb.Fate.Name(fate).removeprefix("FATE_").lower()
    return f"{how} at {Time.of(ship.departure.at)}"


def _remarks(*remarks: str) -> str:
    return ", ".join(filter(None, remarks))


def _hex_row(ship: pb.Ship) -> Row:
    captured = f"captured from {ship.owner}" if ship.controller != ship.owner else ""
    return {
        ">Id": ship.id,
        "Ship": ship.name,
        "Player": ship.controller,
        ">BPV": ship.bpv,
        "Hex": f"{ship.hex} {ship.facing}",
        ">Shields hit": ship.marked.shields,
        ">Internals": _of(ship.marked.internals, ship, "boxes"),
        ">Weapons hit": _of(ship.marked.weapons, ship, "weapons"),
        "": _remarks("PF" * ship.pf, captured, _fate(ship)),
    }


def _status_row(ship: pb.Ship) -> Row:
    status = ship.status
    tug = f"towing {status.towing}" if status.towing else "tug" * ship.tug
    towed = ship.towed_by and f"towed by {ship.towed_by}"
    return {
        ">Id": ship.id,
        "Ship": ship.name,
        "Player": ship.controller,
        ">Points": ship.bpv,
        ">Hull lost": _of(ship.marked.internals, ship, "boxes"),
        ">Row": status.now.row if ship.salvage.HasField("hold") and not _fate(ship) else "",
        ">Thrust": status.now.thrust if status.now.HasField("thrust") else "",
        "": _remarks(status.kind, tug, towed, _fate(ship)),
    }


def _row(ship: pb.Ship) -> Row:
    return _status_row(ship) if ship.HasField("status") else _hex_row(ship)


def _table(rows: Sequence[Row]) -> None:
    table(list(rows[0]), (list(row.values()) for row in rows))


def show(ships: Sequence[pb.Ship]) -> None:
    _table([_row(ship) for ship in ships])
    for ship in ships:
        if ship.HasField("salvage") and (ship.status.notes or ship.controller) and not _fate(ship):
            _show_status(ship.name, ship.status)


def _show_status(name: str, status: pb.ShipStatus) -> None:
    say(f"\n{name} may use {status.now.text}.")
    if status.next.text != status.now.text:
        say(f"  Next turn: {status.next.text}.")
    for note in status.notes:
        say(f"  {note}")


def show_changes(changes: Sequence[pb.ShipChange]) -> None:
    _table([_change(change) for change in changes])


def _change(change: pb.ShipChange) -> Row:
    before, after = _row(change.before), _row(change.after)
    if not change.HasField("after"):
        return before | dict.fromkeys(list(before)[_NAMING:], "") | {"": "left play"}
    if not change.HasField("before"):
        arrival = "launched" if change.after.owner else "dealt"
        return after | {"": _remarks(arrival, str(after[""]))}
    changed = (key for key in after if key and before[key] != after[key])
    return after | {key: f"{before[key]} -> {after[key]}".strip() for key in changed}
