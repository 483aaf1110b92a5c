"""A turn's written orders: each ship's move, and what goes with it."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.common.written_moves import STRAIGHT_ON
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.equipment.sensors import PASSIVE_RANGE, SCAN_RANGE
from starledger.domain.thrust.ships.design import Kind
from starledger.scenarios.grave_yard.bot.bolts import should_shroud
from starledger.scenarios.grave_yard.bot.flight_deck import worth_launching
from starledger.scenarios.grave_yard.bot.helm import Passage, passage_for
from starledger.scenarios.grave_yard.bot.jobs import Jobs, Task
from starledger.scenarios.grave_yard.bot.motion import Motion
from starledger.scenarios.grave_yard.bot.passages import drive_of
from starledger.scenarios.grave_yard.bot.situation import Situation

LAUNCHING_RANGE = 36
CLOAKING_RANGE = 48


def plot(situation: Situation, options: Sequence[pb.PlotOptions]) -> pb.Plot:
    jobs = Jobs(situation)
    return pb.Plot(ships=[_order(situation, jobs, each) for each in options])


def _order(situation: Situation, jobs: Jobs, options: pb.PlotOptions) -> pb.ShipOrder:
    ship = situation.battle.ship(options.ship)
    order = pb.ShipOrder(ship=ship.name, charge=options.charge and bool(situation.hostiles))
    if ship.tug:
        return order
    passage, job = passage_for(situation, jobs, ship), jobs.of.get(ship)
    order.move, order.release = str(passage.move), passage.release
    task = job and job.task
    launch = options.launch and worth_launching(situation, ship, options.launch)
    if job and task == Task.TOW and job.mark.name in ship.part(pb.Matching).ships:
        order.tow = job.mark.name
    elif launch and _should_launch(situation, ship, passage, task):
        order.move, order.launch[:] = str(STRAIGHT_ON), launch
    elif options.cloak and task != Task.FIGHT:
        order.cloak = min(_turns_to_hide(situation, jobs, ship, passage), options.cloak)
    if not order.cloak:
        if options.shroud and not order.charge:
            end = passage.route.openings.get(passage.move) or Motion.of(ship.track).coasted(1)
            order.shroud = should_shroud(situation, jobs, ship, end)
        order.scan.extend(_scans(situation, ship, options))
        order.ecm = options.ecm and ship.is_contact and not order.scan
    return order


def _should_launch(situation: Situation, ship: Ship, passage: Passage, task: Task | None) -> bool:
    """It takes a turn without thrust, so not when that would lose a prize or the ship."""
    if not any(ship.is_within(LAUNCHING_RANGE, foe) for foe in situation.hostiles):
        return False
    start, bounds = Motion.of(ship.track), situation.bounds
    straight_on, (_, north, south) = next(iter(drive_of(ship, ship.thrust()).legs(start)))
    if straight_on in passage.route.openings:
        return True
    is_safe = bounds.south <= start.y - south and start.y + north <= bounds.north
    return is_safe and task in (None, Task.FIGHT) and not (ship.is_prize or ship.tow)


def _turns_to_hide(situation: Situation, jobs: Jobs, ship: Ship, passage: Passage) -> int:
    """Until it arrives. It reappears as its last move ends, so one turn would hide nothing."""
    armed = (foe for foe in situation.hostiles if jobs.battery(foe).close_in)
    is_threatened = any(ship.is_within(CLOAKING_RANGE, foe) for foe in armed)
    turns = len(passage.route.forecast.motions) - 1
    return turns if is_threatened and turns > 1 else 0


def _scans(situation: Situation, ship: Ship, options: pb.PlotOptions) -> list[str]:
    """Plain sensors show only mass, and a scan gives a secret sheet away."""
    battle, has_sensors = situation.battle, bool(ship.auxiliaries(Kind.SENSORS))
    if ship.is_contact and not has_sensors:
        return []

    def is_news(contact: Ship) -> bool:
        reading = battle.reading_of(contact)
        if has_sensors:
            return not reading.HasField("thrust")
        return not reading.mass and not ship.is_within(PASSIVE_RANGE, contact)

    contacts = (e for e in map(battle.ship, options.scan) if ship.is_within(SCAN_RANGE, e))
    unknown = sorted(filter(is_news, contacts), key=situation.mass, reverse=True)
    return [contact.name for contact in unknown[: options.scans]]
