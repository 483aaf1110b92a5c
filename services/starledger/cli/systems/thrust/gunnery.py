"""The orders that fire weapons: broadsides, salvos and point defence."""

from collections.abc import Sequence
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.drafting import Aim, Sending, Weapons, drop
from starledger.cli.options import Commands, flag
from starledger.cli.session import Session
from starledger.cli.systems.thrust.drafting import ALL, ThrustDrafting
from starledger.cli.systems.thrust.points import point_in
from starledger.common.refusal import bad_value, impossible
from starledger.common.unit_names import squeezed

commands = Commands()

_WAVE_GUN, _NEEDLE = "wave-gun", "needle"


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
    name, named = draft.field.leading_unit(aim.words or ())
    ship = draft.own(name or order.ship)
    if order.ship not in ("", ship):
        message = (
            f"One ship fires at a time, and {order.ship} has a draft. Add --afresh to drop it."
        )
        raise impossible("ship", message)
    order.ship = ship
    if hold:
        if named or aim.target:
            raise bad_value("hold", "--hold takes no weapons and no target.")
        del order.volleys[:]
    else:
        _aim(draft, named or [ALL], aim.target, system)
    draft.finish()


def _aim(draft: ThrustDrafting, named: Sequence[str], target: str, system: str) -> None:
    order = draft.order.broadside
    options = (each for each in draft.asked.thrust.broadsides if each.ship == order.ship)
    bearings = [bearing for each in options for bearing in each.bearings]
    fitted = draft.field[order.ship].design.systems
    guns = {squeezed(_WAVE_GUN), *(squeezed(x.name) for x in fitted if x.kind == _WAVE_GUN)}
    if guns & set(map(squeezed, named)):
        ready = [each.weapon for each in bearings]
        _add(order, pb.Volley(weapons=draft.systems(order.ship, named, ready, "fire")))
        return
    bearings = [each for each in bearings if each.kind != _WAVE_GUN]
    target = draft.field.find(draft.target(target, (each.target for each in bearings))).name
    bearings = [each for each in bearings if each.target == target]
    able = [each.weapon for each in bearings]
    if able and [word.lower() for word in named] == [ALL]:
        added = draft.seat.game.fire_all(draft.order, target, system).broadside.volleys
        able = [weapon for volley in added[len(order.volleys) :] for weapon in volley.weapons]
    weapons = draft.systems(order.ship, named, able, f"fire at {target}")
    volley = pb.Volley(target=target, weapons=weapons)
    if any(each.kind == _NEEDLE and each.name in weapons for each in fitted):
        volley.system = system or next((name for each in bearings for name in each.systems), "")
    _add(order, volley)


def _add(order: pb.Broadside, volley: pb.Volley) -> None:
    for earlier in order.volleys:
        earlier.weapons[:] = [each for each in earlier.weapons if each not in volley.weapons]
    drop(order.volleys, lambda each: not each.weapons)
    order.volleys.append(volley)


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
    """Aim salvos or plasma bolts at a point, before the ships move. With no WEAPON, one fires."""
    draft = ThrustDrafting(session, sending, "salvo")
    (ship, named), salvos = draft.own_and_rest(words), draft.order.missiles.salvos
    if (at := point_in(place)) is None:
        unit = draft.field.find(place)
        at = unit.brief.bound_for if unit.ship else unit.at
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
    """Turn point defence on a salvo, a plasma bolt or a fighter group.

    With no WEAPON, that is every PDS, or else every pulser and K-gun, or else one scattergun.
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
    threats = [name for each in offered.weapons for name in each.targets]
    target = "" if hold else draft.target(aim.target, list(dict.fromkeys(threats)))
    able = [
        each.name for each in offered.weapons if target in each.targets or target not in threats
    ]
    if not named:
        able = [each for each in able if each not in offered.beams]
        lasting = [each.name for each in offered.weapons if each.name in able and not each.once]
        busy = {w for x in guards if x.ship == ship and x.target != target for w in x.weapons}
        able = (
            able if hold else offered.pds[:] or lasting or sorted(able, key=busy.__contains__)[:1]
        )
    doing = f"fire at {target}" if target else "fire in point defence"
    weapons = draft.systems(ship, named or [ALL], able, doing)
    for earlier in (each for each in guards if each.ship == ship):
        earlier.weapons[:] = [each for each in earlier.weapons if each not in weapons]
    drop(guards, lambda each: not each.weapons)
    if not hold:
        guards.add(ship=ship, weapons=weapons, target=target)
    elif unknown := [each for each in weapons if all(x.name != each for x in offered.weapons)]:
        raise bad_value("weapons", f'"{unknown[0][:40]}" is not in {ship}\'s point defence.')
    draft.finish()
