"""Energy allocation: what a ship pays for first, and where the rest goes."""

from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.bots.captain import damage_control, throttle, tractors, warfare
from starledger.bots.captain.helm import has_a_safe_het
from starledger.bots.captain.intents import Intent, intent_of
from starledger.bots.captain.situation import Situation
from starledger.bots.captain.tracks import Moment, hexsides_off
from starledger.bots.captain.weapons import launches, loading, pulsars
from starledger.bots.captain.worksheet import Worksheet
from starledger.common.amounts import amount, spelled
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.form import MOST_WARP_TACS
from starledger.domain.hex.equipment import transporters
from starledger.domain.hex.fire.charts import OVERLOAD_RANGE
from starledger.domain.hex.ships.boxes import WARP
from starledger.domain.hex.space.facing import bearing
from starledger.domain.hex.space.map import nearest_directions

STEERAGE_WAY = 6
"""The speed that is paid for before any weapon."""
CLOAKED_SPEED = 12
SLOWEST_USEFUL_PACE = 2
"""Below this, turning on the spot brings weapons to bear sooner."""
OVER_THE_SHOULDER = 2
"""In hexsides off the bow."""
WORTH_RUNNING_FROM = 20
"""The plasma for which speed comes before weapons."""
WORN_OUT = 0.6
"""The share of its warp that a ship keeps, and does not burn out by doubling."""


def allocate(situation: Situation, ships: Sequence[pb.EnergyOptions]) -> Iterator[pb.EnergyForm]:
    for options in ships:
        yield _fill_in(situation, situation.battle.ship(options.ship), options)


def _fill_in(situation: Situation, ship: Ship, options: pb.EnergyOptions) -> pb.EnergyForm:
    intent, sheet = intent_of(situation, ship), Worksheet(ship)
    speeds = throttle.safe_speeds(ship, intent, options.top_speed)
    if intent.is_docking:
        _set_speed(sheet, speeds, STEERAGE_WAY)
    _power_up(sheet)
    if grip := tractors.energy_to_hold(situation, ship):
        sheet.write(tractors=min(grip, int(sheet.spare)))
    if intent.is_docking and options.cloak:
        _pay_for_cloak(sheet, speeds)

    warheads = sum(torpedo.looks.warhead for torpedo in situation.plasma_after(ship))
    running = intent.goal is not None or warheads >= WORTH_RUNNING_FROM
    _set_speed(sheet, speeds, throttle.RUNNING_SPEED if running else STEERAGE_WAY)
    flat_out = throttle.at_most(speeds, throttle.RUNNING_SPEED)
    nearest = throttle.encounter(ship, intent.quarry, flat_out).moment.range
    if warheads >= WORTH_RUNNING_FROM or (intent.is_attack and nearest <= OVERLOAD_RANGE):
        _double_warp(sheet, options)
    if not sheet.form.cloak:
        _arm(sheet, options, nearest)
    if intent.quarry:
        warfare.buy_points(sheet, options, intent.quarry, nearest)
    if situation.stakes and options.tractors and intent.is_attack and nearest <= transporters.REACH:
        sheet.write(transporters=options.transporters)

    if not running:
        _pay_for_het(sheet, intent, options)
    _speed_up(sheet, options, speeds, intent.quarry if intent.is_attack and not running else None)
    if not sheet.form.speed:
        _pay_for_tacs(sheet)

    expected = throttle.encounter(ship, intent.quarry, sheet.form.speed).moment
    wanted = tractors.energy_in_hand(situation, ship, intent.quarry, expected.range)
    if wanted and options.tractors and not grip:
        sheet.write(tractors=min(wanted, int(sheet.spare)))
    if intent.is_attack and intent.quarry:
        sheet.arm(loading.overloads(ship, options, expected.range))
        pulsars.overload(sheet, options, intent.quarry, expected.range)
        sheet.arm(launches.shotguns(situation, ship, options))
    _spend_the_rest(sheet, options, expected)
    return sheet.form


def _power_up(sheet: Worksheet) -> None:
    if not sheet.write(shields=pb.SHIELD_LEVEL_UNSPECIFIED, batteries=True):
        sheet.write(shields=pb.SHIELD_LEVEL_MINIMUM, batteries=True)
    if sheet.ship.weapons and not sheet.ship.is_captured:
        sheet.write(fire_control_off=False, batteries=True)


def _set_speed(sheet: Worksheet, speeds: Sequence[int], wanted: int) -> None:
    if not sheet.write(speed=throttle.at_most(speeds, wanted)):
        sheet.write(speed=throttle.at_most(speeds, sheet.top_speed(wanted)))


def _double_warp(sheet: Worksheet, options: pb.EnergyOptions) -> None:
    engines = [each.engine for each in options.doubling if each.engine in WARP]
    if engines and sheet.ship.left(*WARP) > WORN_OUT * sheet.ship.design.warp:
        sheet.write(doubled=engines)


def _pay_for_cloak(sheet: Worksheet, speeds: Sequence[int]) -> None:
    """For the run to a shop, if it can still make a fair speed."""
    fair = throttle.at_most(speeds, CLOAKED_SPEED)
    sheet.write(cloak=True, speed=fair)


def _speed_up(
    sheet: Worksheet, options: pb.EnergyOptions, speeds: Sequence[int], quarry: Ship | None
) -> None:
    """With no quarry to attack, as fast as it can. Cadet batteries have no other use."""
    ship, affordable = sheet.ship, sheet.top_speed(options.top_speed, batteries=options.cadet_form)
    speeds = [each for each in speeds if each <= max(affordable, sheet.form.speed)]
    speed = throttle.attack_speed(ship, quarry, speeds) if quarry else max(speeds, default=0)
    if quarry and ship.battle.house.pace(ship.design.sheet, speed) < SLOWEST_USEFUL_PACE:
        speed = 0
    sheet.write(speed=speed, batteries=True)


def _arm(sheet: Worksheet, options: pb.EnergyOptions, nearest: int) -> None:
    """Phasers come first, since they do the most for their energy, and stop drones too."""
    if sheet.ship.is_captured:
        return
    room = amount(options.capacitor_room)
    if room and not sheet.write(phasers=spelled(room), batteries=True):
        sheet.write(phasers=spelled(min(room, sheet.spare)))
    sheet.arm(loading.standard_loads(sheet.ship, options, nearest), batteries=True)
    sheet.arm(loading.delayed_loads(options, sheet.form.arming), batteries=True)


def _pay_for_het(sheet: Worksheet, intent: Intent, options: pb.EnergyOptions) -> None:
    """When loaded weapons point away from an enemy that is close behind."""
    ship, quarry = sheet.ship, intent.quarry
    if options.cadet_form or not intent.is_attack or not quarry or not has_a_safe_het(ship):
        return
    astern = bearing(ship, quarry)
    ready = {each.arming.weapon for each in options.arming if each.ready}
    arcs = [
        ship.design.weapons[each.weapon].arc for each in sheet.form.arming if each.weapon in ready
    ]
    masked = any(astern not in arc for arc in arcs) and hexsides_off(astern) >= OVER_THE_SHOULDER
    if masked and ship.range_to(quarry) <= OVERLOAD_RANGE:
        sheet.write(hets=1)


def _pay_for_tacs(sheet: Worksheet) -> None:
    if not sheet.ship.battle.house.cadet_form:
        sheet.write(impulse_tac=True)
        for tacs in range(MOST_WARP_TACS, 0, -1):
            if sheet.write(warp_tacs=tacs):
                break


def _spend_the_rest(sheet: Worksheet, options: pb.EnergyOptions, expected: Moment) -> None:
    """Shields are mended between passes, since reinforcement stops twice as much during one."""
    ship = sheet.ship
    if recharge := min(sheet.spare, options.battery_capacity - amount(options.battery)):
        sheet.write(recharge=spelled(recharge))
    if options.cadet_form:
        return
    jobs = damage_control.repair_jobs(ship, options)
    while jobs and not sheet.write(repairs=jobs):
        jobs.pop()
    if expected.range > OVERLOAD_RANGE or not ship.shield_boxes(0):
        energy = min(options.damage_control, int(sheet.spare))
        if any(boxes := damage_control.shield_repairs(ship, energy)):
            sheet.write(shield_repairs=boxes)
    if spare := int(sheet.spare):
        facing = nearest_directions(expected.bearing)[0]
        specific = [spare * (shield == facing) for shield in range(6)]
        if not sheet.write(specific_reinforcement=specific):
            sheet.write(general_reinforcement=spare - spare % 2)
