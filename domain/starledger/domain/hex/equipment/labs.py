"""Identifying seeking weapons and shuttles, with labs or a probe."""

from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.common.words import count
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Ship, Unit
from starledger.domain.hex.ships.boxes import Box
from starledger.domain.hex.ships.systems import Bar, why_idle, why_not_on_cadet_form
from starledger.domain.hex.shuttles.weasels import void_weasel

LAB_RANGE, PROBE_RANGE = 5, 6
PROBES_PER_LAUNCHER = 5


def labs_left(ship: Ship) -> int:
    return max(0, ship.left(Box.LAB) - ship.readiness.labs)


def why_not_probe(
    ship: Ship, target: Unit, labs: int, labs_used: int = 0, probes_used: int = 0
) -> Bar | None:
    """With no labs, a probe is meant. The last two are what the same order has used already."""
    if barred := why_not_on_cadet_form(ship, "labs or probes") or why_idle(ship):
        return barred
    distance, left = ship.range_to(target), labs_left(ship) - labs_used
    if labs and not 0 < labs <= left:
        untried = count(left, "lab that has", "labs that have")
        return "labs", f"{ship.name} has {untried} not tried this turn."
    if labs and distance > LAB_RANGE:
        return "labs", f"A lab must roll more than the range, and {target.name} is at {distance}."
    if not labs and min(ship.stores.probes_ready, ship.left(Box.PROBE)) <= probes_used:
        return "probes", f"{ship.name} has no probe ready. One takes two turns to arm."
    if not labs and distance > PROBE_RANGE:
        return "probes", f"A probe reaches {PROBE_RANGE} hexes, and {target.name} is at {distance}."
    return None


def probing_options(ship: Ship, targets: Sequence[Unit]) -> Iterator[pb.Probing]:
    for target in (each for each in targets if ship.range_to(each) <= PROBE_RANGE):
        for labs in dict.fromkeys((labs_left(ship), 0)):
            if not why_not_probe(ship, target, labs):
                yield pb.Probing(ship=ship.name, target=target.name, labs=labs)


def probe(battle: Battle, ship: Ship, target: Unit, labs: int) -> None:
    """It tells neither a decoy from a torpedo, nor what a shuttle carries."""
    if labs:
        battle.readiness(ship).labs += labs
        rolls = [battle.roll() for _ in range(labs)]
        found, means = max(rolls) > ship.range_to(target), "its labs"
    else:
        stores = battle.stores(ship)
        stores.probes, stores.probes_ready = stores.probes - 1, stores.probes_ready - 1
        found, means = True, "a probe"
    battle.tell(
        probed=pb.Dealing(ship=ship.name, target=target.name, number=int(found), detail=means)
    )
    if found:
        intel = pb.Intel(target=target.payload.target, drone=target.payload.drone)
        battle.umpire.put(target.name, intel, ship.seat)
        kind = f"is type {intel.drone}, and " if intel.drone else ""
        detail = f"{kind}chases {intel.target}" if intel.target else "is not a seeking weapon"
        battle.confide(
            ship.seat, identified=pb.Dealing(ship=ship.name, target=target.name, detail=detail)
        )
    if not labs:
        void_weasel(battle, ship, "launches a probe")
