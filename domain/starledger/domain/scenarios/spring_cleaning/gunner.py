"""SG.533: Legendary Gunner, for stripping a ship of its weapons and harming nothing else."""

from decimal import Decimal

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.points import written
from starledger.domain.scenarios.spring_cleaning.rulings import Rulings
from starledger.domain.scoring.volley import Volley


def track_run(ship: pb.Ship, hit: Volley) -> bool:
    """Start, keep or end the ship's run, before the hit is marked. Returns whether it is clean.

    Any clean hit may start a run while half the weapons are intact. The latest
    such start leaves the most time, so it is the only one worth keeping.
    """
    attackers = hit.damages
    only_weapons = hit.weapons > 0 and hit.weapons == hit.internals and not hit.shields
    if only_weapons and len(attackers) == 1 and ship.controller not in attackers:
        (gunner,) = attackers
        intact = ship.weapons - ship.marked.weapons
        if ship.HasField("weapons") and 2 * intact >= ship.weapons:
            run = pb.GunnerRun(player=gunner, since=hit.at, first_fact=hit.fact, intact=intact)
            ship.gunner_run.CopyFrom(run)
        elif ship.gunner_run.player != gunner:
            ship.ClearField("gunner_run")
        return True
    running = ship.HasField("gunner_run") and (hit.shields or hit.internals)
    if running and (hit.weapons or ship.gunner_run.player in attackers):
        ship.ClearField("gunner_run")
    return False


def gunner_bonus(ship: pb.Ship, fact: pb.Fact, rulings: Rulings) -> pb.Award | None:
    """Half the BPV, once for each ship, if this clean hit took its last weapon in time."""
    if ship.gunner_paid or not ship.HasField("gunner_run") or ship.marked.weapons < ship.weapons:
        return None
    run, turn_length = ship.gunner_run, rulings.turn_length
    if Time.of(fact.at).impulses_since(Time.of(run.since), turn_length) >= turn_length:
        return None
    award = pb.Award(
        fact=fact.id,
        at=fact.at,
        player=run.player,
        rule="SG.533",
        points=written(Decimal(ship.bpv) * rulings.values["gunner-share"]),
        ship=ship.name,
        gunner=pb.GunnerWorking(
            bpv=ship.bpv, weapons=ship.weapons, intact=run.intact, since=run.since
        ),
    )
    return rulings.values.cited(award, "gunner-share")
