"""What is wrong with a step or a break before it is ever tried. Names get their own spelling."""

from starledger import v1 as pb
from starledger.common.refusal import bad_value
from starledger.common.words import listed
from starledger.domain.game.refereed.name_lookup import NameLookup
from starledger.domain.hex.battle_view import BattleView, Craft, Seeker, Ship, Unit, is_ship
from starledger.domain.hex.energy.warfare import why_no_warfare
from starledger.domain.hex.equipment.transporters import SAFE_FROM_RAIDS
from starledger.domain.hex.fire.modes import check_mode
from starledger.domain.hex.movement.deceleration import check_shields
from starledger.domain.hex.plans.moves import is_tactical
from starledger.domain.hex.plans.reviewing import is_hostile
from starledger.domain.hex.plans.steps import Phase, kind_of, next_chance, phase_of
from starledger.domain.hex.plans.weapons import (
    ESG,
    TRACTORS,
    WEASEL,
    chosen,
    generators,
    means,
    require_weapons,
)
from starledger.domain.hex.plans.words import is_number
from starledger.domain.hex.roster import Enemies, own_ships, own_vessels
from starledger.domain.hex.ships.boxes import Box
from starledger.domain.hex.ships.systems import require
from starledger.domain.hex.ships.weapon_kinds import Family
from starledger.domain.hex.shuttles.special_shuttles import shuttle_named
from starledger.domain.hex.space.map import COLUMNS, HEXES, ROWS

_FOR_HEXES = (
    "spheres",
    "move",
    "course",
    "fire",
    "decelerations",
    "switches",
    "retunings",
    "self_destructs",
)
_FOR_CRAFT = ("move", "course", "fire", "launch", "defence", "switches")


def only_ship(battle: BattleView, seat: str) -> str:
    """For a step that names none."""
    ships = battle.ships_of(seat) or battle.vessels_of(seat)
    if not ships:
        raise bad_value("plan", f"{seat} has no ship in play.")
    if len(ships) > 1:
        names = listed([ship.name for ship in ships], "or")
        raise bad_value("plan", f'Say which ship, {names}, with a line like "{ships[0].name}:".')
    return ships[0].name


def check_step(battle: BattleView, seat: str, step: pb.PlanStep) -> None:
    ship, kind = own_vessels(battle, seat).find(step.ship, "plan"), kind_of(step)
    step.ship = ship.name
    if isinstance(ship, Craft) and kind not in _FOR_CRAFT:
        raise bad_value("plan", f"Only a ship can do that, and {ship.name} is not one.")
    if kind == "retunings":
        require(why_no_warfare(ship), "plan")
    _check_time(ship, step)
    if step.target:
        step.target = _checked_target(ship, step)
    _check_means(ship, step)


def check_break(battle: BattleView, seat: str, asked: pb.Break) -> None:
    _check_impulse(battle, asked.impulse)
    if asked.target:
        enemies = (each for each in battle.ships if each.side != battle.sides[seat])
        asked.target = NameLookup(enemies, "an enemy ship in play").find(asked.target, "plan").name


def _check_impulse(battle: BattleView, impulse: int) -> None:
    if impulse > (last := battle.house.turn_length):
        raise bad_value("plan", f"Impulses run from 1 to {last}, not {impulse}.")


def _has_moved(ship: Ship, step: pb.PlanStep) -> bool:
    """On this impulse."""
    battle = ship.battle
    if not step.HasField("move") or is_tactical(ship, step.move) or not ship.is_due_to_move:
        return False
    waiting = any(ship.name in wave.ships for wave in battle.cursor.waves)
    return phase_of(battle.cursor) >= Phase.MOVE and not waiting


def _check_time(ship: Ship, step: pb.PlanStep) -> None:
    battle = ship.battle
    _check_impulse(battle, max(step.impulse, step.from_impulse))
    first = max(next_chance(battle, step), battle.now.impulse + _has_moved(ship, step))
    if 0 < step.impulse < first:
        is_in_turn = first <= battle.house.turn_length
        advice = f"The next chance is on impulse {first}." if is_in_turn else "The turn is ending."
        raise bad_value("plan", f"It is too late to do that on impulse {step.impulse}. {advice}")


def _checked_target(ship: Ship, step: pb.PlanStep) -> str:
    battle, name, kind = ship.battle, step.target, kind_of(step)
    units = NameLookup(battle.units, "on the map")
    if kind == "web" or (kind in _FOR_HEXES and is_number(name) and name not in units):
        if name not in HEXES:
            hint = f' For a range, write "within {name}".' if len(name) < 3 else ""
            last = f"{COLUMNS}{ROWS}"
            raise bad_value("plan", f'"{name}" is not a hex from 0101 to {last}.{hint}')
        return name
    target: Unit
    if is_hostile(step):
        target = Enemies(battle, ship.seat).find(name, "plan")
    else:
        target = units.find(name, "plan")
    if cause := _why_not_target(ship, step, target):
        raise bad_value("plan", cause)
    return target.name


def _why_not_target(ship: Ship, step: pb.PlanStep, target: Unit) -> str:
    is_own = target.seat == ship.seat
    match kind_of(step):
        case _ if target is ship:
            return f"{ship.name} cannot be its own target."
        case "landings" if not (is_own and isinstance(target, Craft)):
            return f"{target.name} is not one of {ship.seat}'s shuttles or fighters."
        case "handovers" if not (is_own and not target.is_large and target.payload.guide):
            return f"{target.name} is not a drone that {ship.seat}'s ships guide."
        case "probings" if target.is_large:
            return "Only a seeking weapon or a shuttle is identified."
        case "transports" if not is_ship(target):
            return "Boarding parties go only to ships."
        case "grabs" if is_own and isinstance(target, Seeker) and not ship.battle.holder_of(target):
            if step.activity.grabs[0].grip == pb.GRIP_RELEASE:
                return f'No tractor holds {target.name}. To stop guiding it, write "abandon".'
    return ""


def _check_means(ship: Ship, step: pb.PlanStep) -> None:
    activity = step.activity
    match kind_of(step):
        case "fire":
            _check_fire(ship, step.fire)
        case "launch":
            require_weapons(ship, step.launch.weapon, seeking=True)
        case "defence":
            _check_defence(ship, step)
        case "web":
            named, grouped = chosen(ship, [step.web.weapon or "caster"])
            if {weapon.family for weapon in (*named, *grouped)} != {Family.WEB}:
                raise bad_value("plan", f"{ship.name} has no such web caster.")
        case "spheres" if not generators(ship, [activity.spheres[0].weapon or ESG]):
            raise bad_value("plan", f"{ship.name} has no such ESG.")
        case "craft_launches" if activity.craft_launches[0].shuttle[-1].isdigit():
            shuttle_named(ship, activity.craft_launches[0].shuttle)
        case "decelerations":
            check_shields(activity.decelerations[0].shields)
        case "handovers" if (handover := activity.handovers[0]).ship:
            handover.ship = own_ships(ship.battle, ship.seat).find(handover.ship, "plan").name
        case "transports" if box := activity.transports[0].raid:
            _check_box(ship, step.target, box)


def _check_fire(ship: Ship, shot: pb.Shot) -> None:
    for word in shot.weapons:
        require_weapons(ship, word)
    for weapon in (*chosen(ship, shot.weapons).named, *generators(ship, shot.weapons)):
        check_mode(f"{ship.name}'s {weapon.name}", weapon, shot)


def _check_defence(ship: Ship, step: pb.PlanStep) -> None:
    if step.target:
        raise bad_value("plan", "A defence meets every seeking weapon, so it has no target.")
    for word in step.defence.means:
        if word != WEASEL and not means(word, TRACTORS):
            require_weapons(ship, word)
    for weapon in chosen(ship, step.defence.means).named:
        if weapon.family is not Family.ESG:
            check_mode(f"{ship.name}'s {weapon.name}", weapon, pb.Shot())


def _check_box(ship: Ship, target: str, box: str) -> None:
    ships = [each for each in ship.battle.ships if target in ("", each.name)]
    kinds = [str(each) for each in Box if each not in SAFE_FROM_RAIDS]
    if box not in kinds and not any(box in each.design.weapons for each in ships):
        message = f'"{box}" is not an enemy\'s weapon, or any of {listed(kinds, "or")}.'
        raise bad_value("plan", message)
