"""A ship on a tow line. How the line is made fast is for a scenario to say."""

from starledger import v1 as pb
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.movement.helm import passage
from starledger.domain.thrust.space.geometry import Point


def make_fast(battle: Battle, tug: Ship, ship: Ship) -> None:
    """The tow takes the tug's course and velocity, and keeps its place beside it."""
    battle.umpire.put(ship.name, pb.Tow(tug=tug.name, offset=ship.at.minus(tug.at).spot()))
    _lead(battle.edit(ship, pb.Track), ship.facing, tug.track)


def _lead(track: pb.Track, facing: int, led: pb.Track) -> None:
    """Where a facing is apart from the course, the tow keeps its own."""
    track.course, track.velocity = led.course, led.velocity
    if led.facing:
        track.facing = facing
        track.direction.CopyFrom(led.direction)


def follow(battle: Battle, ship: Ship, tug: Ship) -> None:
    """The tug has moved."""
    offset, led = Point.of(ship.part(pb.Tow).offset), tug.track
    track = pb.Track(
        at=tug.at.plus(offset).spot(),
        path=[Point.of(spot).plus(offset).spot() for spot in led.path],
        rolled=ship.track.rolled,
    )
    _lead(track, ship.facing, led)
    battle.umpire.put(ship.name, track)
    towed = passage(ship)
    towed.target = tug.name
    battle.tell(flew=towed)


def release(battle: Battle, ship: Ship | None) -> None:
    if ship and ship.tug:
        battle.umpire.put(ship.name, pb.Tow())
        battle.arena.released(battle, ship)
