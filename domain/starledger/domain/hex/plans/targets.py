"""Whom a step may be aimed at, and for which of those its condition holds."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.domain.hex.battle_view import BattleView, Ship, Spot, Unit
from starledger.domain.hex.equipment import labs, tractors, transporters
from starledger.domain.hex.equipment.tractor_auctions import bidders
from starledger.domain.hex.plans.steps import kind_of
from starledger.domain.hex.plans.weapons import chosen, members
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.weapon_kinds import Family
from starledger.domain.hex.space.facing import bearing
from starledger.domain.hex.space.map import off_the_bow

_REACHES = {"grabs": tractors.REACH, "transports": transporters.REACH, "probings": labs.PROBE_RANGE}
"""A step that waits for its chance need not be tried on anything farther."""


def target_named(battle: BattleView, name: str) -> Unit:
    return battle.unit(name) if name in battle.helms else Spot(battle, name, "")


def intel_on(ship: Ship, unit: Unit) -> pb.Intel | None:
    return ship.battle.lockers[ship.seat].parts(pb.Intel).get(unit.name)


def _unnamed(ship: Ship, step: pb.PlanStep) -> Sequence[Unit]:
    battle = ship.battle
    match kind_of(step):
        case "bid":
            return [other for bidder, other, _ in bidders(battle) if bidder is ship]
        case "landings":
            return battle.craft_of(ship.seat)
        case "probings":
            return [
                x for x in battle.small_units if x.side != ship.side and intel_on(ship, x) is None
            ]
        case "grabs" if step.activity.grabs[0].grip == pb.GRIP_RELEASE:
            return [each for each in battle.units if battle.holder_of(each) is ship]
        case "grabs" if step.activity.grabs[0].grip and (holder := battle.holder_of(ship)):
            return [holder]
    return [each for each in battle.ships if each.side != ship.side]


def candidates(ship: Ship, step: pb.PlanStep) -> list[Unit]:
    """Nearest first."""
    if step.target:
        return [target_named(ship.battle, step.target)]
    here = ship.hex
    return sorted(_unnamed(ship, step), key=lambda unit: here.range_to(unit.hex))


def bears(ship: Ship, weapon: Weapon, target: Unit) -> bool:
    """Drones are launched in any direction."""
    if weapon.family is Family.RACK and not weapon.is_plasma_rack:
        return True
    if isinstance(target, Spot):
        return off_the_bow(ship.hex.bearing_to(target.hex), ship.facing) in weapon.arc
    return bearing(ship, target) in weapon.arc


def _is_in_arc(ship: Ship, step: pb.PlanStep, target: Unit) -> bool:
    """That of every weapon that is named, or else of any in a group."""
    match kind := step.WhichOneof("action"):
        case "fire":
            words = step.fire.weapons[:]
        case "launch":
            words = [step.launch.weapon]
        case "web":
            words = [step.web.weapon or "caster"]
        case _:
            return True
    named, grouped = chosen(ship, words, seeking=kind == "launch")
    if named:
        return all(bears(ship, weapon, target) for weapon in named)
    whole = [weapon for weapon in grouped if weapon.name not in ship.damage.weapons]
    weapons = whole or [x for word in words for x in members(ship, word, seeking=kind == "launch")]
    return any(bears(ship, weapon, target) for weapon in weapons)


def in_range(ship: Ship, step: pb.PlanStep) -> list[Unit]:
    """Nearest first."""
    found, within = candidates(ship, step), step.within
    if not step.HasField("within"):
        if step.impulse or kind_of(step) not in _REACHES:
            return found
        within = _REACHES[kind_of(step)]
    here = ship.hex
    return [each for each in found if here.range_to(each.hex) <= within]


def meeting_condition(ship: Ship, step: pb.PlanStep) -> list[Unit]:
    return [each for each in in_range(ship, step) if _is_in_arc(ship, step, each)]
