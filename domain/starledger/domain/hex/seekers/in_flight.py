"""Seeking weapons in flight: their strength, their guidance and their loss."""

from collections import Counter

from starledger import v1 as pb
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import BattleView, Craft, Seeker, Ship, Unit
from starledger.domain.hex.fire.charts import PLASMA, column
from starledger.domain.hex.ships.boxes import Box
from starledger.domain.hex.ships.systems import why_idle
from starledger.domain.hex.shuttles.craft import lose_craft
from starledger.domain.hex.space.map import Hex
from starledger.domain.hex.space.sighting import is_hidden, own_ecm

CONTROL_RANGE = 35
DAMAGE_PER_WARHEAD = 2
PLASMA_SENSOR, PLASMA_ECCM = 6, 3


def plasma_warhead(looks: pb.Seeker, flown: int) -> int:
    full = (column(PLASMA[looks.kind], flown) or 0) * (2 if looks.enveloping else 1)
    return max(0, full - looks.damage // DAMAGE_PER_WARHEAD)


def ecm_against(chaser: Seeker | Craft, target: Unit, place: Hex) -> int:
    """The target's, less the ECCM of a weapon in this place."""
    ecm = own_ecm(target) + chaser.battle.terrain.ecm(place, target.hex)
    return max(0, ecm - PLASMA_ECCM * (isinstance(chaser, Seeker) and not chaser.is_drone))


def news_of(seeker: Seeker, detail: str = "", damage: int = 0) -> pb.SeekerNews:
    return pb.SeekerNews(seeker=seeker.name, ship=seeker.looks.ship, damage=damage, detail=detail)


def lose_seeker(battle: Battle, seeker: Seeker, cause: str, damage: int = 0) -> None:
    news = news_of(seeker, cause, damage)
    battle.remove(seeker)
    battle.tell(seeker_lost=news)


def lose_chaser(battle: Battle, chaser: Seeker | Craft, cause: str) -> None:
    if isinstance(chaser, Craft):
        lose_craft(battle, chaser, cause)
    else:
        lose_seeker(battle, chaser, cause)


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
    if not ship.readiness.lock_on or why_idle(ship):
        return 0
    sensor = ship.rating(Box.SENSOR)
    return sensor if ship.design.has_seeking_weapons else -(-sensor // 2)


def can_reach(ship: Ship, *units: Unit) -> bool:
    return all(ship.range_to(unit) <= CONTROL_RANGE for unit in units)


def channels_in_use(battle: BattleView, seat: str) -> Counter[str]:
    return Counter(each.payload.guide for each in battle.small_units if each.seat == seat)


def _has_lost_target(chaser: Seeker | Craft) -> bool:
    """To follow a cloaked ship it needs a lock-on: its own, its guide's or its launcher's."""
    battle, payload = chaser.battle, chaser.payload
    if payload.target not in battle.board:
        return True
    target = battle.unit(payload.target)
    if isinstance(target, Ship) and is_hidden(target):
        trackers = {chaser.name, payload.guide or chaser.looks.ship}
        return trackers.isdisjoint(target.readiness.tracked_by)
    return target.side == chaser.side


def drop_strays(battle: Battle) -> None:
    """Remove the weapons whose target has left play, and the drones that nobody guides.

    A ship that has too few channels keeps its oldest drones.
    """
    free: dict[str, int] = {}
    lost_any = False
    for chaser in battle.chasers:
        payload = chaser.payload
        if _has_lost_target(chaser):
            lose_chaser(battle, chaser, "has lost its target")
            lost_any = True
        elif (name := payload.guide) and not payload.HasField("contact"):
            guide = battle.ship(name) if name in battle.board else None
            if name not in free:
                free[name] = channels(guide) if guide else 0
            ours = guide and guide.seat == chaser.seat and free[name]
            if guide and ours and can_reach(guide, chaser, battle.unit(payload.target)):
                free[name] -= 1
            else:
                lose_chaser(battle, chaser, "goes inert")
                lost_any = True
    if lost_any:
        drop_strays(battle)  # Another drone may have been chasing one of those.
