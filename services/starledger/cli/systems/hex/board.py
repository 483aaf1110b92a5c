"""A hex game's map, units and sheets."""

from collections.abc import Mapping, Sequence

from starledger import v1 as pb
from starledger.cli.render.sheet_lines import WIDTH
from starledger.cli.render.terminal import emit, say, table
from starledger.cli.systems.hex import battlefield, hex_map, scenery, ship_sheet
from starledger.cli.systems.interface import Vantage
from starledger.common.refusal import bad_value, not_found
from starledger.common.words import fold, suggestion
from starledger.domain.hex.field import Field, Ship, is_ship
from starledger.domain.hex.space.map import HEXES, within

NEAR_A_TRAIL = 8

_FACINGS = "A unit shows its facing: A is up, and B to F go clockwise."


def fleets(musters: Sequence[pb.Muster]) -> None:
    rows = [
        (each.side, each.player, s.name, s.design.name, s.design.bpv, f"{s.hex} {s.facing}")
        for each in musters
        for s in each.hex.ships
    ]
    table(["Side", "Player", "Ship", "Class", ">BPV", "Starts"], rows)


def scene(view: pb.BoardView, headline: str, vantage: Vantage) -> None:
    field = battlefield.field_of(view)
    mine = next(iter(field.ships_of(vantage.seat)), None) if vantage.seat else None
    viewer = _find(field, vantage.ship) if vantage.ship else mine
    frame = _frame(field, viewer, vantage.around)
    say(headline + "\n")
    if keys := battlefield.keys(field):
        battlefield.list_units(field, viewer, keys)
    else:
        say("No ship is on the map.")
    scenery.describe(field, viewer)
    if vantage.with_map:
        draw_map(field, frame)


def sheet(view: pb.BoardView, name: str, json: bool) -> None:
    """Of a ship, or of the design that waits in a berth."""
    field = battlefield.field_of(view)
    berth = field.board.parts(pb.Berth).get(fold(name))
    if berth and berth.HasField("design"):
        if json:
            emit(berth)
        else:
            say(ship_sheet.draw(berth.design))
    elif json:
        emit(_sheet_json(_find(field, name)))
    else:
        _sheet(_find(field, name))


def _find(field: Field, name: str) -> Ship:
    for ship in field.vessels:
        if fold(ship.name) == fold(name):
            return ship
    hint = suggestion(name, (ship.name for ship in field.vessels))
    raise not_found("ship", f'No ship on the map is called "{name[:40]}".{hint}')


def draw_map(field: Field, frame: Sequence[str], trail: Mapping[str, str] | None = None) -> None:
    """A `trail` covers the ground, and the map is then of it and of the units near it."""
    keys, ground = battlefield.keys(field), {**scenery.ground(field), **(trail or {})}
    if trail:
        near = {place.label for label in trail for place in within(HEXES[label], NEAR_A_TRAIL)}
        frame = [*trail, *(helm.hex for x in keys if (helm := field.helms[x]).hex in near)]
    marks = [(field.helms[name].hex, key + field.helms[name].facing) for name, key in keys.items()]
    if not (lines := list(hex_map.draw(marks, ground, frame))):
        return
    meanings = {**battlefield.MEANINGS, **scenery.MEANINGS, hex_map.CROWD: "several units"}
    drawn = [f"{mark} {text}" for mark, text in meanings.items() if any(mark in x for x in lines)]
    say("\n".join(["", *lines, _FACINGS, *(["   ".join(drawn)] if drawn else [])]))


def _frame(field: Field, viewer: Ship | None, around: int | None) -> list[str]:
    if around is None:
        return list(HEXES) if field.space.barrier else []
    if viewer is None or around < hex_map.MARGIN:
        message = f"--around takes {hex_map.MARGIN} or more, and a ship of yours or --from SHIP."
        raise bad_value("around", message)
    return [place.label for place in within(viewer.hex, around - hex_map.MARGIN)]


def _sheet_json(ship: Ship) -> dict[str, object]:
    return {
        "name": ship.name,
        "seat": ship.seat,
        "design": ship.design.sheet,
        "helm": ship.helm,
        "damage": ship.damage,
        "readiness": ship.readiness,
        "stores": ship.stores if battlefield.is_known(ship) else None,
    }


def _sheet(ship: Ship) -> None:
    if is_ship(ship):
        say(ship_sheet.draw(ship.design.sheet, ship.damage, ship.name))
    else:
        say("\n".join([ship.name, *ship_sheet.weapons(ship.design.sheet, ship.damage)]))
    if battlefield.is_known(ship):
        say("\n" + "-- Secret stores ".ljust(WIDTH, "-"))
        for label, text in battlefield.stores(ship):
            say(f"{label:<21} {text}")
    say(f"\n{battlefield.whereabouts(ship)}")
