"""Writing a game as a clean score sheet."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal

from starledger import v1 as pb
from starledger.domain.game.basics.facts import kind_of, named_players, named_ship
from starledger.fileio.spreadsheet import Cell, write_csv
from starledger.formats.sheet_facts import BOXES
from starledger.formats.sheet_header import COLUMNS

Row = dict[str, Cell]


def write_sheet(rulings: Mapping[str, str], facts: Iterable[pb.Fact]) -> str:
    rows: list[Row] = [
        {"event": "ruling", "ruling": f"{name}={value}"} for name, value in sorted(rulings.items())
    ]
    for fact in facts:
        rows += _rows(fact)
    columns = [
        name for name in COLUMNS if name != "player_id" or any(row.get(name) for row in rows)
    ]
    return write_csv(columns, ([row.get(name) for name in columns] for row in rows))


def _rows(fact: pb.Fact) -> Iterator[Row]:
    common: Row = {
        "turn": fact.at.turn,
        "impulse": fact.at.impulse,
        "event": kind_of(fact),
        "ship": named_ship(fact),
    }
    first = common | {"player": next(iter(named_players(fact)), ""), "note": fact.note}
    attackers = fact.hit.attackers
    if len(attackers) < 2:
        yield first | _details(fact)
        return
    label: Row = {"volley": f"v{fact.id}"}
    yield first | _details(fact) | label | {"damage": attackers[0].damage}
    for attacker in attackers[1:]:
        yield common | label | {"player": attacker.player, "damage": attacker.damage}


def _details(fact: pb.Fact) -> Row:
    match kind_of(fact):
        case "launch":
            launch = fact.launch
            return {
                "bpv": launch.bpv,
                "kind": "pf" if launch.pf else "ship",
                "weapons": launch.weapons if launch.HasField("weapons") else None,
                "boxes": launch.boxes if launch.HasField("boxes") else None,
                "hex": launch.hex,
                "facing": launch.facing,
            }
        case "move":
            return {"hex": fact.move.hex, "facing": fact.move.facing}
        case "hit":
            damage = sum(attacker.damage for attacker in fact.hit.attackers)
            counted = fact.hit.internals - fact.hit.overkill  # A sheet has no column for that.
            return _boxes(fact.hit) | {"internals": counted or None, "damage": damage or None}
        case "repair":
            return _boxes(fact.repair)
        case "adjust":
            return {"points": Decimal(fact.adjust.points)}
        case "join":
            return {"player_id": fact.join.player_id}
    return {}


def _boxes(boxes: pb.Hit | pb.Repair) -> Row:
    return {name: getattr(boxes, name) or None for name in BOXES}
