"""The board of a table game, as far as its hexes were reported."""

from starledger import v1 as pb
from starledger.cli.render.terminal import say, table
from starledger.cli.systems.hex.battlefield import Battlefield
from starledger.cli.systems.hex.board import check_around, draw_scene
from starledger.cli.systems.interface import Vantage


def scene(view: pb.BoardView, headline: str, vantage: Vantage) -> None:
    field, viewer = Battlefield(view), view.vantage.ship
    check_around(vantage, viewer)
    say(headline + "\n")
    if not field.keys:
        say("No ship is in play.")
        return
    rows = []
    for name, key in field.keys.items():
        piece, brief = field.pieces[name], field.briefs[name]
        place = f"{piece.helm.hex} {piece.helm.facing}" if piece.helm.hex else "not reported"
        away = [brief.seen.range if brief.seen.unit else ""] if viewer else []
        rows.append([key, name, piece.ship.seat, place, *away, ", ".join(brief.notes)])
    table(["", "Ship", "Player", "Hex", *[">Range"] * bool(viewer), ""], rows)
    if viewer:
        say(f"Ranges are from {viewer}.")
    draw_scene(field, vantage, viewer)
