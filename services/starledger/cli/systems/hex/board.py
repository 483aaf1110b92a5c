"""A hex game's map, units and sheets."""

from collections.abc import Mapping, Sequence
from functools import partial

from starledger import v1 as pb
from starledger.cli.render.sheet_lines import WIDTH
from starledger.cli.render.terminal import emit, say, table
from starledger.cli.systems.hex import hex_map, ship_sheet
from starledger.cli.systems.hex.battlefield import MEANINGS, Battlefield
from starledger.cli.systems.interface import Vantage
from starledger.common.refusal import bad_value

NEAR_A_TRAIL = 8


def fleets(musters: Sequence[pb.Muster]) -> None:
    rows = [
        (each.side, each.player, s.name, s.design.name, s.design.bpv, f"{s.hex} {s.facing}")
        for each in musters
        for s in each.hex.ships
    ]
    table(["Side", "Player", "Ship", "Class", ">BPV", "Starts"], rows)


def scene(view: pb.BoardView, headline: str, vantage: Vantage) -> None:
    field = Battlefield(view)
    viewer = view.vantage.ship if view.vantage.ship in field.keys else ""
    if vantage.ship and not viewer:
        raise bad_value("ship", f"{view.vantage.ship} is a berth, and has no ship on the map yet.")
    check_around(vantage, viewer)
    say(headline + "\n")
    if field.keys:
        field.list_units(viewer)
    else:
        say("No ship is on the map.")
    field.list_scenery()
    draw_scene(field, vantage, viewer)


def check_around(vantage: Vantage, viewer: str) -> None:
    if vantage.around is not None and (not viewer or vantage.around < hex_map.MARGIN):
        message = f"--around takes {hex_map.MARGIN} or more, and a ship of yours or --from SHIP."
        raise bad_value("around", message)


def draw_scene(field: Battlefield, vantage: Vantage, viewer: str) -> None:
    grid = field.view.hex_grid
    if vantage.with_map and vantage.around:
        _draw_map(field, {}, [field.pieces[viewer].helm.hex], vantage.around)
    elif vantage.with_map:
        _draw_map(field, {}, hex_map.corners(grid) if grid.boundary == pb.BOUNDARY_BARRIER else [])


def draw_trail(field: Battlefield, trail: Mapping[str, str]) -> None:
    """The map of some marked hexes, and of the units near them."""
    places = (field.pieces[name].helm.hex for name in field.keys)
    is_near = partial(hex_map.is_near, field.view.hex_grid, hexes=NEAR_A_TRAIL)
    near = [x for x in places if any(is_near(x, each) for each in trail)]
    _draw_map(field, trail, [*trail, *near])


def _draw_map(
    field: Battlefield, trail: Mapping[str, str], frame: Sequence[str], margin: int = hex_map.MARGIN
) -> None:
    helms = {name: field.pieces[name].helm for name in field.keys}
    marks = [(helm.hex, field.keys[name] + helm.facing) for name, helm in helms.items() if helm.hex]
    grid = field.view.hex_grid
    rings = (x for brief in field.briefs.values() for ring in brief.rings for x in ring.hexes)
    frame = frame or [*(label for label, _ in marks), *rings]
    if not (lines := list(hex_map.draw(grid, marks, {**field.ground(), **trail}, frame, margin))):
        return
    meanings = {**MEANINGS, hex_map.CROWD: "several units"}
    drawn = [f"{mark} {text}" for mark, text in meanings.items() if any(mark in x for x in lines)]
    up, second, *_, last = (each.name for each in grid.facings)
    facings = f"A unit shows its facing: {up} is up, and {second} to {last} go clockwise."
    say("\n".join(["", *lines, facings, *(["   ".join(drawn)] if drawn else [])]))


def sheet(view: pb.BoardView, _: str, json: bool) -> None:
    """Of the view's vantage: a ship, a craft, or the design that waits in a berth."""
    field, name, layout = Battlefield(view), view.vantage.ship, view.hex_brief.layout
    piece, brief = field.pieces[name], field.briefs[name]
    if json:
        emit(piece.berth if piece.HasField("berth") else _sheet_json(view, piece))
        return
    if piece.HasField("berth"):
        say(ship_sheet.draw(piece.berth.design, layout))
        return
    design = piece.ship.design if piece.HasField("ship") else piece.craft.design
    if piece.HasField("ship"):
        say(ship_sheet.draw(design, layout, piece.damage, name))
    else:
        say("\n".join([name, *ship_sheet.weapons(design, piece.damage)]))
    if brief.stores:
        say("\n" + "-- Secret stores ".ljust(WIDTH, "-"))
        loads = [(x.name, brief.weapons[x.name]) for x in design.weapons if x.name in brief.weapons]
        for label, text in [*((each.label, each.text) for each in brief.stores), *loads]:
            say(f"{label:<21} {text}")
    say(f"\n{field.whereabouts(name)}")


def _sheet_json(view: pb.BoardView, piece: pb.Piece) -> dict[str, object]:
    vessel = piece.ship if piece.HasField("ship") else piece.craft
    secrets = (x for locker in view.lockers for x in locker.contents.pieces if x.name == piece.name)
    return {
        "name": piece.name,
        "seat": vessel.seat,
        "design": vessel.design,
        "helm": piece.helm,
        "damage": piece.damage,
        "readiness": piece.readiness,
        "stores": next((each.stores for each in secrets if each.HasField("stores")), None),
    }
