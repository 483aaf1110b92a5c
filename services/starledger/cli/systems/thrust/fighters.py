"""The orders for fighter groups."""

from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.drafting import Deck, Sending, Target, drop
from starledger.cli.options import Commands
from starledger.cli.session import Session
from starledger.cli.systems.thrust.drafting import ThrustDrafting
from starledger.cli.systems.thrust.points import between, point_in
from starledger.common.refusal import bad_value
from starledger.common.words import listed

commands = Commands()

_STAND_OFF = 2
"""How far short of a unit a group stops, in MU, so that it has the unit ahead."""

GroupName = Annotated[str, typer.Argument(help="Not needed if only one can.")]
To = Annotated[
    str, typer.Option("--to", metavar="X,Y|UNIT", help="A point, or as near a unit as it can get.")
]
Facing = Annotated[int, typer.Option(metavar="1-12", help="Default: the way that it flew.")]


def _destination(draft: ThrustDrafting, group: str, typed: str) -> pb.Spot | None:
    if not typed:
        return None
    if point := point_in(typed):
        return point
    unit, start = draft.field.find(typed), draft.field[group].at
    is_early = draft.asked.prompt.question == pb.QUESTION_FLIGHT and unit.ship
    goal = unit.brief.bound_for if is_early else unit.at
    reach = next((each.reach for each in draft.asked.thrust.groups if each.group == group), 0)
    way = between(start, goal)
    share = way and min(reach, max(way - _STAND_OFF, way / 2)) / way
    return pb.Spot(x=start.x + (goal.x - start.x) * share, y=start.y + (goal.y - start.y) * share)


def _sally(draft: ThrustDrafting, sortie: pb.Sortie) -> None:
    drop(draft.order.sorties.groups, lambda each: each.group == sortie.group)
    draft.order.sorties.groups.append(sortie)
    draft.finish()


@commands.add("fly")
def fly(
    session: Session, sending: Sending, craft: GroupName = "", to: To = "", facing: Facing = 0
) -> None:
    """Move a fighter group. Before the ships move, --to SHIP makes for where it is heading."""
    draft = ThrustDrafting(session, sending, "fly")
    group = draft.own(craft)
    spot = _destination(draft, group, to)
    if draft.asked.prompt.question == pb.QUESTION_FLIGHT:
        draft.order.flight.CopyFrom(pb.Flight(group=group, to=spot, facing=facing))
        draft.finish()
    else:
        _sally(draft, pb.Sortie(group=group, to=spot, facing=facing))


@commands.add("attack")
def attack(
    session: Session,
    sending: Sending,
    craft: GroupName = "",
    target: Target = "",
    to: To = "",
    facing: Facing = 0,
) -> None:
    """Send fighters against a ship or a group. If they must move first, they make for it."""
    draft = ThrustDrafting(session, sending, "attack")
    group = draft.own(craft)
    near = [
        name for each in draft.asked.thrust.groups if each.group == group for name in each.targets
    ]
    target = draft.target(target, near)
    spot = _destination(draft, group, to or ("" if facing or target in near else target))
    _sally(draft, pb.Sortie(group=group, to=spot, facing=facing, target=target))


@commands.add("land")
def land(session: Session, sending: Sending, craft: GroupName = "", ship: Deck = "") -> None:
    """Bring a shuttle or fighters aboard a ship.

    The carrier must have used no thrust. A group that is not yet beside it flies there.
    """
    draft = ThrustDrafting(session, sending, "land")
    options = draft.asked.thrust.groups
    group = draft.own(craft, (each.group for each in options if each.carriers))
    decks = [name for each in options if each.group == group for name in each.carriers]
    if not ship and len(decks) != 1:
        advice = f"Say which, with --on: {listed(decks, 'or')}."
        raise bad_value("ship", advice if decks else "No carrier has coasted and has room.")
    carrier = draft.field.find(ship or decks[0])
    is_beside = any(each.group == group and carrier.name in each.beside for each in options)
    spot = _destination(draft, group, "" if is_beside else carrier.name)
    _sally(draft, pb.Sortie(group=group, to=spot, land=carrier.name))
