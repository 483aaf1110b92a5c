"""The board of a table game: its ships, where the players last said that they were."""

from collections.abc import Iterable, Iterator

from starledger import v1 as pb
from starledger.common.refusal import bad_value, not_found
from starledger.common.words import count, fold, suggestion
from starledger.domain.hex.space.map import COLUMNS, LETTERS, ROWS, Hex, grid, place_of, toward


def add_table_board(view: pb.BoardView, ships: Iterable[pb.Ship]) -> None:
    """A club's map may be larger than the usual one, so the grid takes in every ship."""
    in_play = list(ships)
    places = {ship.name: place_of(ship.hex) for ship in in_play if ship.hex}
    columns = max([COLUMNS, *(column for column, _ in places.values())])
    rows = max([ROWS, *(row for _, row in places.values())])
    view.hex_grid.CopyFrom(grid(pb.BOUNDARY_UNSPECIFIED, columns, rows))
    view.vantage.ship = _vantage(view.vantage, in_play)
    view.board.SetInParent()
    for ship in in_play:
        piece = view.board.pieces.add(name=ship.name)
        piece.ship.seat, piece.ship.owner = ship.controller, ship.owner
        brief = view.hex_brief.units.add(name=ship.name, notes=_notes(ship))
        if not ship.hex:
            continue
        piece.helm.hex, piece.helm.facing = ship.hex, ship.facing
        brief.place = ship.hex + (ship.facing and f" facing {ship.facing}")
        if view.vantage.ship not in ("", ship.name):
            here, there = Hex.at(*places[view.vantage.ship]), Hex.at(*places[ship.name])
            brief.seen.unit, brief.seen.range = ship.name, here.range_to(there)
            brief.seen.direction = LETTERS[toward(here, there)] if brief.seen.range else ""


def _vantage(asked: pb.Vantage, ships: list[pb.Ship]) -> str:
    if not asked.ship:
        own = (x for x in ships if x.hex and fold(x.controller) == fold(asked.seat[:200]))
        return next((ship.name for ship in own), "") if asked.seat else ""
    ship = next((each for each in ships if fold(each.name) == fold(asked.ship[:200])), None)
    if ship is None:
        hint = suggestion(asked.ship, (each.name for each in ships))
        raise not_found("ship", f'No ship called "{asked.ship[:40]}" is in play.{hint}')
    if not ship.hex:
        raise bad_value("ship", f"No hex has been reported for {ship.name}.")
    return ship.name


def _notes(ship: pb.Ship) -> Iterator[str]:
    if ship.owner != ship.controller:
        yield f"taken from {ship.owner}"
    if ship.marked.shields:
        yield f"{count(ship.marked.shields, 'shield box', 'shield boxes')} down"
    if ship.marked.internals:
        yield count(ship.marked.internals, "internal")
