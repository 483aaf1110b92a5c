"""Seeking weapons in flight: their strength, their guidance and their loss."""

from collections import Counter

from starledger import v1 as pb
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.boxes import Box
from starledger.domain.hex.field import Field, Seeker, Ship, Unit
from starledger.domain.hex.weapon_charts import PLASMA, column

CONTROL_RANGE = 35
DAMAGE_PER_WARHEAD = 2


def plasma_warhead(looks: pb.Seeker, flown: int) -> int:
    full = (column(PLASMA[looks.kind], flown) or 0) * (2 if looks.enveloping else 1)
    return max(0, full - looks.damage // DAMAGE_PER_WARHEAD)


def news_of(seeker: Seeker, detail: str = "", damage: int = 0, target: str = "") -> pb.SeekerNews:
    return pb.SeekerNews(
        seeker=seeker.name, ship=seeker.looks.ship, target=target, damage=damage, detail=detail
    )


def lose_seeker(battle: Battle, seeker: Seeker, cause: str, damage: int = 0) -> None:
    news = news_of(seeker, cause, damage)
    battle.remove(seeker)
    battle.tell(seeker_lost=news)


def harm_seeker(battle: Battle, seeker: Seeker, damage: int) -> None:
    looks = battle.looks(seeker)
    looks.damage += damage
    if not seeker.is_drone:
        looks.warhead = plasma_warhead(looks, seeker.helm.flown)
    if looks.damage >= seeker.drone.toughness if seeker.is_drone else not looks.warhead:
        lose_seeker(battle, seeker, "is destroyed", damage)
    else:
        battle.tell(seeker_damaged=news_of(seeker, damage=damage))


def channels(ship: Ship) -> int:
    """How many drones it can guide just now."""
    if not ship.readiness.lock_on or ship.is_captured:
        return 0
    sensor = ship.rating(Box.SENSOR)
    return sensor if ship.design.has_seeking_weapons else -(-sensor // 2)


def can_reach(ship: Ship, *units: Unit) -> bool:
    return all(ship.range_to(unit) <= CONTROL_RANGE for unit in units)


def channels_in_use(field: Field, seat: str) -> Counter[str]:
    return Counter(seeker.payload.guide for seeker in field.seekers if seeker.seat == seat)


def drop_strays(battle: Battle) -> None:
    """Remove the weapons whose target has left play, and the drones that nobody guides.

    A ship that has too few channels keeps its oldest drones.
    """
    free: dict[str, int] = {}
    lost_any = False
    for seeker in battle.seekers:
        payload = seeker.payload
        if payload.target not in battle.board or battle.unit(payload.target).side == seeker.side:
            lose_seeker(battle, seeker, "has lost its target")
            lost_any = True
        elif (name := payload.guide) and not payload.HasField("contact"):
            guide = battle.ship(name) if name in battle.board else None
            if name not in free:
                free[name] = channels(guide) if guide and guide.seat == seeker.seat else 0
            if guide and free[name] and can_reach(guide, seeker, battle.unit(payload.target)):
                free[name] -= 1
            else:
                lose_seeker(battle, seeker, "goes inert")
                lost_any = True
    if lost_any:
        drop_strays(battle)  # Another drone may have been chasing one of those.
