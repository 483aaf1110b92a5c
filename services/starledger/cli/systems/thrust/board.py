"""A Full Thrust game's table, units and sheets."""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from starledger import v1 as pb
from starledger.cli.render.terminal import emit, say, table
from starledger.cli.systems.interface import Vantage
from starledger.cli.systems.thrust import ship_sheet, table_map
from starledger.cli.systems.thrust.battlefield import Battlefield, Unit
from starledger.cli.systems.thrust.points import spot_told
from starledger.common.phrases import course_told, track_told
from starledger.common.refusal import bad_value, not_found

_GROUP, _SALVO, _OTHER_SHIP = "+", "*", "@"
_MEANINGS = {_GROUP: "fighters", _SALVO: "salvo or bolt", table_map.CROWD: "several units"}


def fleets(musters: Sequence[pb.Muster]) -> None:
    rows = [
        (each.side, each.player, s.name, s.design.name or "?", s.design.points, "tug" * s.tug)
        for each in musters
        for s in each.thrust.ships
    ]
    table(["Side", "Player", "Ship", "Class", ">Points", ""], rows)


def _keys(field: Battlefield) -> dict[str, str]:
    """By unit, what stands for it on the map. A derelict keeps its number."""
    letters = iter(ascii_uppercase)

    def key(unit: Unit) -> str:
        if not unit.ship:
            return _SALVO if unit.piece.HasField("salvo") else _GROUP
        return unit.name[-1] if unit.piece.salvage.derelict else next(letters, _OTHER_SHIP)

    return {name: key(unit) for name, unit in field.items()}


def _row(unit: Unit, key: str, players: Sequence[str], viewer: str, faces: bool) -> list[object]:
    track, design, brief = unit.piece.track, unit.design, unit.brief
    player = unit.seat + f" ({brief.side})" * (brief.side != unit.seat)
    row = [key, unit.name, player if unit.seat in ("", *players) else "itself", spot_told(unit.at)]
    hull = f"{design.hull - unit.piece.condition.hull}/{design.hull}" if design.hull else ""
    own = [track.velocity, design.mass or f"{brief.mass or ''}?", hull] if unit.ship else [""] * 3
    sight = [f"{brief.sight.range:.1f}", brief.sight.course, "/".join(brief.sight.arcs)]
    relative = sight if brief.HasField("sight") else [""] * 3 * bool(viewer)
    ways = ["" if key == _SALVO else course_told(track), *[track.facing or ""] * faces]
    return [*row, *ways, *own, *relative]


def _has_facings(field: Battlefield) -> bool:
    return any(unit.piece.track.facing for unit in field.values())


def _list_units(view: pb.BoardView, field: Battlefield, keys: Mapping[str, str]) -> None:
    viewer, players = view.vantage.ship, [each.name for each in view.seats]
    relative = [">Range", ">Dir", "Arc"] if viewer else []
    faces = _has_facings(field)
    ways = [">Crs", *[">Face"] * faces]
    headings = ["", "Unit", "Player", "At", *ways, ">Vel", ">Mass", ">Hull", *relative]
    rows = (_row(unit, keys[name], players, viewer, faces) for name, unit in field.items())
    table(headings, rows)
    if viewer:
        say(f"Range, direction by the clock, and arc are from {viewer}.")
    if told := [f"{each.name}: {each.notes}" for each in view.thrust_brief.units if each.notes]:
        say("\n".join(["", *told]))


def _mark(unit: Unit, key: str, degrees: Mapping[int, int]) -> table_map.Mark:
    ways = (unit.piece.track.course, unit.piece.track.facing) if unit.ship else ()
    return table_map.Mark(unit.at, key, [degrees[way] for way in ways if way])


def scene(view: pb.BoardView, headline: str, vantage: Vantage) -> None:
    field = Battlefield(view)
    viewer = field.get(view.vantage.ship)
    if vantage.around is not None and (viewer is None or vantage.around < 1):
        raise bad_value("around", "--around takes 1 or more, and a ship of yours or --from SHIP.")
    say(headline + "\n")
    if not (keys := _keys(field)):
        say("No ship is on the table.")
        return
    _list_units(view, field, keys)
    if not vantage.with_map:
        return
    edge = view.open_table.half_depth
    degrees = {int(each.name): each.degrees for each in view.open_table.courses}
    marks = [_mark(unit, keys[name], degrees) for name, unit in field.items()]
    window = table_map.whole_table(marks, edge)
    if viewer and vantage.around:
        window = table_map.close_up(viewer.at, vantage.around, edge)
    lines = list(table_map.draw(marks, window, field.yard, edge))
    drawn = [f"{mark} {text}" for mark, text in _MEANINGS.items() if any(mark in x for x in lines)]
    drawn += [f"A column is {window.scale} {view.open_table.unit}."] * (window.scale > 1)
    named = {angle: name for name, angle in degrees.items()}
    compass = f"Course {named[0]} is north, and {named[90]} east."
    arrows = "course and then its facing" if _has_facings(field) else "course"
    legend = f"Each mark is followed by its rough {arrows}. {compass}"
    say("\n".join(["", *lines, legend, *(["   ".join(drawn)] if drawn else [])]))


def sheet(view: pb.BoardView, name: str, json: bool) -> None:
    if not view.board.pieces:
        raise not_found("ship", "No ship is on the table yet. `starledger ships show` draws any.")
    ship, known = Battlefield(view).find(name), view.thrust_brief.known
    is_known, mass = known.HasField("sheet"), ship.brief.mass
    if json:
        emit(
            {
                "name": ship.name,
                "seat": ship.seat,
                "track": ship.brief.track,
                "design": known.sheet if is_known else None,
                "condition": known.condition if is_known else None,
                "reading": None if is_known else known.reading,
                "aboard": dict(sorted(ship.parties.items())) if is_known else None,
                "allowance": known.allowance,
                "salvage": known.salvage if known.HasField("salvage") else None,
            }
        )
        return
    if is_known:
        layout = view.thrust_brief.layout
        say(ship_sheet.draw(known.sheet, layout, known.condition, ship.name) + "\n")
    else:
        say(f"{ship.name}'s sheet is secret." + f" Sensors show a mass of {mass}." * bool(mass))
    say(f"{ship.name} is at {track_told(ship.piece.track)}. {ship.brief.notes}".rstrip())
