"""The orders that fire weapons: broadsides, salvos and point defence."""

from collections.abc import Sequence
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.drafting import Aim, Sending, Weapons, drop
from starledger.cli.options import Commands, flag
from starledger.cli.session import Session
from starledger.cli.systems.thrust import naming
from starledger.cli.systems.thrust.drafting import ALL, ThrustDrafting
from starledger.common.refusal import bad_value, impossible
from starledger.domain.scenarios.grave_yard.refereed.forecast import after
from starledger.domain.thrust.field import Ship
from starledger.domain.thrust.fire.fire_control import Shot, firecon_for
from starledger.domain.thrust.ships.design import Kind

commands = Commands()


@commands.add("fire")
def fire(
    session: Session,
    sending: Sending,
    aim: Aim,
    system: Annotated[
        str, typer.Option(metavar="NAME", help="What needles aim at. Default: the drive.")
    ] = "",
    hold: Annotated[
        bool, flag("--hold", "This ship gives up its turn, and others do not.")
    ] = False,
) -> None:
    """Fire weapons at one target.

    One ship fires at a time, so add --more for a second target. With no WEAPON, or "all", it
    fires whatever bears and has no target yet, as far as its fire controls go, but no wave gun.
    """
    draft = ThrustDrafting(session, sending, "fire")
    order = draft.order.broadside
    name, named = naming.leading_unit(draft.field, aim.words or ())
    ship = draft.field.ship(draft.own(name or order.ship))
    if order.ship not in ("", ship.name):
        message = (
            f"One ship fires at a time, and {order.ship} has a draft. Add --afresh to drop it."
        )
        raise impossible("ship", message)
    order.ship = ship.name
    if hold:
        if named or aim.target:
            raise bad_value("hold", "--hold takes no weapons and no target.")
        del order.volleys[:]
    else:
        volley = _volley(draft, ship, named or [ALL], aim.target, system)
        for earlier in order.volleys:
            earlier.weapons[:] = [each for each in earlier.weapons if each not in volley.weapons]
        drop(order.volleys, lambda each: not each.weapons)
        order.volleys.append(volley)
    draft.finish()


def _volley(
    draft: ThrustDrafting, ship: Ship, named: Sequence[str], target: str, system: str
) -> pb.Volley:
    options = (each for each in draft.asked.thrust.broadsides if each.ship == ship.name)
    bearings = [bearing for each in options for bearing in each.bearings]
    guns = [each.name for each in ship.design.systems if each.kind == Kind.WAVE_GUN]
    if any(naming.squeezed(word) in ("wavegun", *map(naming.squeezed, guns)) for word in named):
        ready = [each.weapon for each in bearings]
        return pb.Volley(weapons=draft.systems(ship.name, named, ready, "fire"))
    bearings = [each for each in bearings if each.kind != Kind.WAVE_GUN]
    volley = pb.Volley(target=draft.target(target, (each.target for each in bearings)))
    naming.find_unit(draft.field, volley.target)
    bearings = [each for each in bearings if each.target == volley.target]
    mark = system or next((name for each in bearings for name in each.systems), "")
    if [word.lower() for word in named] == [ALL]:
        bearings = _within_firecons(ship, draft.order.broadside, bearings, mark)
    able = [each.weapon for each in bearings]
    volley.weapons.extend(draft.systems(ship.name, named, able, f"fire at {volley.target}"))
    if any(
        each.kind == Kind.NEEDLE and each.name in volley.weapons for each in ship.design.systems
    ):
        volley.system = mark
    return volley


def _within_firecons(
    ship: Ship, order: pb.Broadside, bearings: Sequence[pb.Bearing], mark: str
) -> list[pb.Bearing]:
    """Those that are not yet drafted. Spare fire controls go where they do most harm."""
    fitted = {each.name: each for each in ship.design.systems}

    def firecon(weapon: str, target: str, system: str) -> object:
        aimed_at = system if fitted[weapon].kind == Kind.NEEDLE else ""
        return firecon_for(ship, Shot(fitted[weapon], ship.field.ship(target), aimed_at))

    drafted = {
        w: firecon(w, v.target, v.system) for v in order.volleys for w in v.weapons if w in fitted
    }
    groups: dict[object, list[pb.Bearing]] = {}
    for each in (each for each in bearings if each.weapon not in drafted):
        groups.setdefault(firecon(each.weapon, each.target, mark), []).append(each)
    busy = set(drafted.values())
    idle = sorted(
        (key for key in groups if key not in busy),
        key=lambda key: -sum(each.expected for each in groups[key]),
    )
    served = busy.union(idle[: ship.firecons - len(busy)])
    return [each for key, group in groups.items() if key in served for each in group]


@commands.add("salvo")
def salvo(
    session: Session,
    sending: Sending,
    place: Annotated[
        str,
        typer.Option(
            "--at", metavar="X,Y|SHIP", help="A ship: where it ends if it flies straight."
        ),
    ],
    words: Weapons = None,
) -> None:
    """Aim salvo missiles at a point, before the ships move. With no WEAPON, one is launched."""
    draft = ThrustDrafting(session, sending, "salvo")
    (ship, named), salvos = draft.own_and_rest(words), draft.order.missiles.salvos
    point = naming.point_in(place)
    at = point.spot() if point else after(draft.field.ship(draft.own(place))).at
    able = [each.weapon for each in draft.asked.thrust.launchers if each.ship == ship]
    weapons = draft.systems(ship, named or [ALL], able, "launch")
    if not named:
        aimed = [each.weapon for each in salvos if each.ship == ship]
        weapons = sorted(weapons, key=lambda each: each in aimed)[:1]
    drop(salvos, lambda each: each.ship == ship and each.weapon in weapons)
    salvos.extend(pb.Aim(ship=ship, weapon=weapon, at=at) for weapon in weapons)
    draft.finish()


@commands.add("defend")
def defend(
    session: Session,
    sending: Sending,
    aim: Aim,
    hold: Annotated[bool, flag("--hold", "These weapons do not fire.")] = False,
) -> None:
    """Turn PDS and class-1 beams on a salvo or a fighter group. With no WEAPON, every PDS.

    Whatever you do not name does as the default says.
    """
    if hold and aim.target:
        raise bad_value("hold", "--hold takes no target.")
    draft = ThrustDrafting(session, sending, "defend")
    if not draft.order.HasField("defence"):
        draft.order.defence.CopyFrom(draft.asked.default_order.defence)
    (ship, named), guards = draft.own_and_rest(aim.words), draft.order.defence.guards
    options = (each for each in draft.asked.thrust.guards if each.ship == ship)
    offered = next(options, pb.GuardOptions())
    target = "" if hold else draft.target(aim.target, [*offered.attackers, *offered.nearby])
    able = [*offered.pds, *(offered.beams if named and target not in offered.nearby else ())]
    weapons = draft.systems(ship, named or [ALL], able, "fire in point defence")
    for earlier in (each for each in guards if each.ship == ship):
        earlier.weapons[:] = [each for each in earlier.weapons if each not in weapons]
    drop(guards, lambda each: not each.weapons)
    if not hold:
        guards.add(ship=ship, weapons=weapons, target=target)
    elif unknown := [each for each in weapons if each not in (*offered.pds, *offered.beams)]:
        raise bad_value("weapons", f'"{unknown[0][:40]}" is not in {ship}\'s point defence.')
    draft.finish()
