"""What the rules make of each unit of a board, for those who show it."""

from starledger import v1 as pb
from starledger.common.refusal import bad_value
from starledger.common.unit_names import find_unit
from starledger.common.words import fold
from starledger.domain.game.state.board import Position
from starledger.domain.scenarios.grave_yard.refereed.deck import card_of
from starledger.domain.scenarios.grave_yard.refereed.descriptions import (
    describe_flight,
    describe_ship,
    salvage_told,
    sentences,
    waking_row,
)
from starledger.domain.scenarios.grave_yard.refereed.edges import open_table
from starledger.domain.scenarios.grave_yard.refereed.layout import EDGE
from starledger.domain.thrust.battle_view import BattleView, Group, Salvo, Ship
from starledger.domain.thrust.house_rules import HouseRules
from starledger.domain.thrust.movement.helm import after
from starledger.domain.thrust.ships.sheet_layout import layout_of


def battle_of(view: pb.BoardView) -> BattleView:
    return BattleView(Position.of(view), HouseRules.of(view.game.setup.rulings))


def add_briefs(view: pb.BoardView) -> None:
    """They follow from the rest of the view, and so give nothing away."""
    battle, brief = battle_of(view), view.thrust_brief
    units: list[Ship | Group | Salvo] = [*battle.ships, *battle.groups, *battle.salvos]
    viewer = _viewer(battle, view.vantage, [each.name for each in units]) if units else None
    edges = [each.grave_yard.edge for each in view.board.pieces if each.grave_yard.edge]
    view.open_table.CopyFrom(open_table(edges[0] if edges else EDGE))
    view.briefs.extend(map(_brief, battle.ships))
    brief.units.extend(_unit(each, viewer) for each in units)
    if viewer:
        view.vantage.ship = viewer.name
        brief.known.CopyFrom(_known(viewer))
        if viewer.design.mass:
            brief.layout.CopyFrom(layout_of(viewer.design))


def _viewer(battle: BattleView, asked: pb.Vantage, names: list[str]) -> Ship | None:
    if not asked.ship:
        seat = fold(asked.seat[:200])
        own = [each for each in battle.ships if seat and fold(each.seat) == seat]
        return min(own, key=lambda each: each.is_prize, default=None)
    if (ship := battle.ship(find_unit(names, asked.ship[:200]))) not in battle.ships:
        raise bad_value("ship", f"{ship.name} is not a ship.")
    return ship


def _known(ship: Ship) -> pb.Piece:
    is_known = bool(ship.design.mass)
    return pb.Piece(
        name=ship.name,
        sheet=ship.design if is_known else None,
        condition=ship.condition if is_known else None,
        reading=None if is_known else ship.battle.reading_of(ship),
        allowance=ship.allowance,
        salvage=ship.part(pb.Salvage) if ship.has(pb.Salvage) else None,
    )


def _unit(unit: Ship | Group | Salvo, viewer: Ship | None) -> pb.ThrustUnit:
    brief = pb.ThrustUnit(name=unit.name, side=unit.side, track=unit.track)
    if isinstance(unit, Ship):
        describe_ship(unit, brief)
        brief.track.CopyFrom(unit.true_track)
        brief.bound_for.CopyFrom(after(unit).at)
    else:
        describe_flight(unit, brief)
    if viewer and viewer != unit:
        brief.sight.range, brief.sight.course = viewer.range_to(unit), viewer.at.course_to(unit.at)
        brief.sight.arcs.extend(viewer.arcs_holding(unit.at))
    return brief


def _brief(ship: Ship) -> pb.ShipBrief:
    card = card_of(ship)
    return pb.ShipBrief(
        ship=ship.name,
        card=card.title if card else "",
        prize=ship.is_prize,
        waking_row=waking_row(ship),
        salvage=sentences(salvage_told(ship)),
        thrust=ship.thrust(),
        screens=ship.screens,
        firecons=ship.firecons,
        parties=ship.parties if ship.design.mass else None,
    )
