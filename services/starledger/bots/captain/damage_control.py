"""What to mend: shields with spare energy, and other boxes with the free repair points."""

from starledger import v1 as pb
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.damage.repair import ENERGY_PER_SHIELD_BOX, MOST_POINTS_PER_BOX
from starledger.domain.hex.ships.boxes import CONTROL, WARP, Box

POWER = (Box.APR, Box.IMPULSE, Box.AWR, Box.BATTERY, *WARP)
"""The best return on repair points first."""
BOW_FIRST = (0, 1, 5, 2, 4, 3)


def shield_repairs(ship: Ship, energy: int) -> list[int]:
    """All on the weakest shield that needs it. A down one cannot be reinforced until it is up."""
    boxes = [0] * 6
    if damaged := [shield for shield in BOW_FIRST if ship.damage.shields[shield]]:
        weakest = min(damaged, key=ship.shield_boxes)
        boxes[weakest] = min(ship.damage.shields[weakest], energy // ENERGY_PER_SHIELD_BOX)
    return boxes


def repair_jobs(ship: Ship, options: pb.EnergyOptions) -> list[pb.RepairJob]:
    """Most urgent first. Only a few boxes can be mended in a game, so none is spent on hull."""
    weapons, begun = ship.design.weapons, ship.stores.repair_points
    needed = (*(() if ship.left(*CONTROL) else CONTROL), *POWER)

    def urgency(job: pb.RepairJob) -> tuple[bool, bool, int, int]:
        turns = -(-job.points // min(MOST_POINTS_PER_BOX, options.damage_control))
        rank = -weapons[job.box].worth if job.box in weapons else needed.index(job.box)
        return job.box not in begun, job.box not in CONTROL, turns, rank

    jobs, points = [], options.damage_control
    useful = (job for job in options.repairs if job.box in weapons or job.box in needed)
    for job in sorted(useful, key=urgency):
        if given := min(points, job.points, MOST_POINTS_PER_BOX):
            jobs.append(pb.RepairJob(box=job.box, points=given))
            points -= given
    return jobs
