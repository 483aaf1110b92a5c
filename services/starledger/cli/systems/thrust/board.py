"""A Full Thrust game's table, units and sheets."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.cli.render.terminal import emit, say, table
from starledger.cli.systems.interface import Vantage
from starledger.cli.systems.thrust import battlefield, ship_sheet, table_map
from starledger.cli.systems.thrust.naming import find_unit, units
from starledger.common.refusal import bad_value, not_found
from starledger.domain.scenarios.grave_yard.refereed.briefs import field_of
from starledger.domain.scenarios.grave_yard.refereed.edges import yard_of
from starledger.domain.scenarios.grave_yard.refereed.forecast import track_told
from starledger.domain.thrust.field import Field, Ship
from starledger.domain.thrust.ships.sheet_layout import layout_of

_LEGEND = "Each mark is followed by its rough course. Course 12 is north, and 3 east."


def fleets(musters: Sequence[pb.Muster]) -> None:
    rows = [
        (each.side, each.player, s.name, s.design.name or "?", s.design.points, "tug" * s.tug)
        for each in musters
        for s in each.thrust.ships
    ]
    table(["Side", "Player", "Ship", "Class", ">Points", ""], rows)


def _find(field: Field, name: str) -> Ship:
    unit = find_unit(field, name)
    if not isinstance(unit, Ship):
        raise bad_value("ship", f"{unit.name} is not a ship.")
    return unit


def scene(view: pb.BoardView, headline: str, vantage: Vantage) -> None:
    field = field_of(view)
    own = field.ships_of(vantage.seat) if vantage.seat else []
    mine = min(own, key=lambda ship: ship.is_prize, default=None)
    viewer = _find(field, vantage.ship) if vantage.ship else mine
    if vantage.around is not None and (viewer is None or vantage.around < 1):
        raise bad_value("around", "--around takes 1 or more, and a ship of yours or --from SHIP.")
    say(headline + "\n")
    if not (keys := battlefield.keys(field)):
        say("No ship is on the table.")
        return
    battlefield.list_units(field, viewer, keys)
    if not vantage.with_map:
        return
    yard = yard_of(field)
    marks = [table_map.Mark(u.at, keys[u.name], u.track.course) for u in units(field)]
    marks = [m._replace(course=0) if m.key in battlefield.MEANINGS else m for m in marks]
    window = table_map.whole_table(marks, yard.edge)
    if viewer and vantage.around:
        window = table_map.close_up(viewer.at, vantage.around, yard.edge)
    lines = list(table_map.draw(marks, window, yard))
    meanings = {**battlefield.MEANINGS, table_map.CROWD: "several units"}
    drawn = [f"{mark} {text}" for mark, text in meanings.items() if any(mark in x for x in lines)]
    drawn += [f"A column is {window.scale} MU."] * (window.scale > 1)
    say("\n".join(["", *lines, _LEGEND, *(["   ".join(drawn)] if drawn else [])]))


def sheet(view: pb.BoardView, name: str, json: bool) -> None:
    if not view.board.pieces:
        raise not_found("ship", "No ship is on the table yet. `starledger ships show` draws any.")
    ship = _find(field_of(view), name)
    is_known = bool(ship.design.mass)
    if json:
        emit(
            {
                "name": ship.name,
                "seat": ship.seat,
                "track": ship.true_track,
                "design": ship.design if is_known else None,
                "condition": ship.condition if is_known else None,
                "reading": None if is_known else ship.field.reading_of(ship),
                "aboard": ship.parties if is_known else None,
                "allowance": ship.allowance,
                "salvage": ship.part(pb.Salvage) if ship.has(pb.Salvage) else None,
            }
        )
        return
    if is_known:
        say(ship_sheet.draw(ship.design, layout_of(ship.design), ship.condition, ship.name) + "\n")
    else:
        mass = ship.field.reading_of(ship).mass
        say(f"{ship.name}'s sheet is secret." + f" Sensors show a mass of {mass}." * bool(mass))
    say(f"{ship.name} is at {track_told(ship.track)}. {battlefield.notes(ship)}".rstrip())
