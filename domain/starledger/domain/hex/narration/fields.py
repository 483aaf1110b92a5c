"""ESG fields and PPD pulses, in words and as rings to draw."""

from collections.abc import Iterator

from starledger import v1 as pb
from starledger.domain.hex.battle_view import BattleView, Ship
from starledger.domain.hex.equipment.spheres import hexes_of, is_live, live_spheres, spheres_of
from starledger.domain.hex.fire.pulses import runs_of
from starledger.domain.hex.space.map import Hex


def field_notes(ship: Ship) -> Iterator[str]:
    """What everybody can tell."""
    time = ship.battle.house.time
    for name, sphere in spheres_of(ship).items():
        if sphere.forms_at:
            yield f"{name} field forms at {time(sphere.forms_at)}"
        elif sphere.strength:
            shape = f"radius {sphere.radius}, strength {sphere.strength}"
            yield f"{name} field up until {time(sphere.falls_at)} ({shape})"
        elif ship.battle.tick < sphere.rested_at:
            yield f"{name} resting until {time(sphere.rested_at)}"
    for run in runs_of(ship):
        locked = ", locked on" * run.HasField("locked_shift")
        yield f"{run.weapon} pulsing at {run.target} ({run.fired} of {run.pulses} fired{locked})"


def rings(ship: Ship) -> Iterator[pb.Ring]:
    for name, sphere in spheres_of(ship).items():
        if is_live(sphere):
            labels = [place.label for place in hexes_of(ship, name)]
            yield pb.Ring(weapon=name, hexes=labels, announced=not sphere.strength)


def fields_at(battle: BattleView, place: Hex, but_of: str) -> list[str]:
    """Those that are up, and are another ship's."""
    return [
        f"{ship.name}'s {name} field"
        for ship, name, sphere in live_spheres(battle)
        if sphere.strength and ship.name != but_of and ship.hex.range_to(place) == sphere.radius
    ]
