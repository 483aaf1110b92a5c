"""Damage control on shields, and continuous repair."""

from collections.abc import Mapping, Sequence

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.common.words import count, fold, listed
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.damage.losses import restore
from starledger.domain.hex.ships.boxes import CONTROL, HULL, SHIELDS, WARP, Box

ENERGY_PER_SHIELD_BOX = 2
MOST_POINTS_PER_BOX = 5

COSTS: dict[str, int] = {
    **dict.fromkeys((*HULL, Box.CARGO), 1),
    **dict.fromkeys((Box.BATTERY, Box.SHUTTLE), 2),
    **dict.fromkeys((Box.TRACTOR, Box.TRANSPORTER, Box.PROBE), 3),
    **dict.fromkeys((Box.APR,), 4),
    **dict.fromkeys((Box.IMPULSE, Box.LAB), 5),
    **dict.fromkeys((*CONTROL, Box.SECURITY, Box.AWR, Box.DERFACS), 6),
    **dict.fromkeys(WARP, 10),
}


def repairable(ship: Ship) -> dict[str, int]:
    """The cost of each kind of box, and each weapon, that needs it."""
    marked, lost = ship.damage.boxes, ship.damage.weapons
    weapons = (weapon for weapon in ship.design.weapons.values() if weapon.name in lost)
    boxes = {str(box): cost for box, cost in COSTS.items() if marked.get(box)}
    return boxes | {weapon.name: weapon.spec.repair for weapon in weapons}


def repairs_left(ship: Ship) -> int:
    """In the whole game, a ship repairs no more boxes than its first rating."""
    return ship.design.tracks[Box.DAMAGE_CONTROL][0] - ship.damage.repaired


def check_shield_repairs(ship: Ship, boxes: Sequence[int]) -> int:
    """Their cost."""
    for shield, wanted in enumerate(boxes):
        if wanted > (marked := ship.damage.shields[shield]):
            damage = count(marked, "box", "boxes")
            message = f"{ship.name}'s shield #{shield + 1} has {damage} to repair."
            raise illegal("damage-control", "shield_repairs", message)
    energy, rating = ENERGY_PER_SHIELD_BOX * sum(boxes), ship.rating(Box.DAMAGE_CONTROL)
    if energy > rating:
        most = count(rating // ENERGY_PER_SHIELD_BOX, "shield box", "shield boxes")
        message = f"With a damage control rating of {rating}, {ship.name} can repair {most}."
        raise illegal("damage-control", "shield_repairs", message)
    return energy


def check_repairs(ship: Ship, jobs: Sequence[pb.RepairJob]) -> None:
    if not jobs:
        return
    costs, points = repairable(ship), dict(ship.stores.repair_points)
    mended: list[str] = []
    begun: set[str] = set()
    for job in jobs:
        box = fold(job.box[:100])
        if box not in costs or mended.count(box) >= ship.damage.boxes.get(box, 1):
            message = f'{ship.name} has no "{job.box[:40]}" to repair. '
            raise illegal(
                "repair", "repairs", f"{message}It can repair {listed([*costs]) or 'none'}."
            )
        most = 0 if box in begun else min(MOST_POINTS_PER_BOX, costs[box] - points.get(box, 0))
        if not 1 <= job.points <= most:
            legal = {0: "no more points", 1: "1 point"}.get(most, f"1 to {most} points")
            raise illegal("repair", "repairs", f"{ship.name}'s {box} can take {legal} this turn.")
        if _work(points, box, job.points, costs):
            mended.append(box)
        else:
            begun.add(box)
    if sum(job.points for job in jobs) > (rating := ship.rating(Box.DAMAGE_CONTROL)):
        message = f"{ship.name} has {count(rating, 'repair point')} a turn."
        raise illegal("repair", "repairs", message)
    if len(mended) + len(begun) > repairs_left(ship):
        more = count(repairs_left(ship), "more box", "more boxes")
        message = f"{ship.name} can repair {more} in this game."
        raise illegal("repair", "repairs", message)


def _work(points: dict[str, int], box: str, added: int, costs: Mapping[str, int]) -> bool:
    """Whether the box is then whole."""
    points[box] = points.get(box, 0) + added
    if whole := points[box] >= costs[box]:
        del points[box]
    return whole


def finish_repairs(battle: Battle, ship: Ship) -> None:
    """At the end of the turn. An override may have restored some of the boxes meanwhile."""
    stores, costs = battle.stores(ship), repairable(ship)
    points, mended = dict(stores.repair_points), list[str]()
    for job in stores.form.repairs:
        box = fold(job.box)
        needed = box in costs and mended.count(box) < ship.damage.boxes.get(box, 1)
        if needed and _work(points, box, job.points, costs):
            mended.append(box)
    stores.repair_points.clear()
    stores.repair_points.update(points)
    shields = [
        SHIELDS[shield]
        for shield, boxes in enumerate(stores.form.shield_repairs)
        for _ in range(min(boxes, ship.damage.shields[shield]))
    ]
    if shields or mended:
        battle.damage(ship).repaired += len(mended)
        restore(battle, ship, [*shields, *mended])
