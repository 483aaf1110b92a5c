"""The cloaking field. A marker stays on the table, and the ship's real track is its secret."""

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.movement.helm import movement_of, passage
from starledger.domain.thrust.movement.system import Written
from starledger.domain.thrust.ships.design import Kind

LONGEST = 20
"""In turns."""


def can_cloak(ship: Ship) -> bool:
    is_free = ship.is_under_control and not ship.is_cloaked and not ship.tug
    return is_free and ship.allowance.cloak and bool(ship.working(Kind.CLOAK))


def _hideout(battle: Battle, ship: Ship) -> pb.Hideout:
    return battle.umpire.edit(ship.name, pb.Hideout, battle.keeper(ship.seat))


def vanish(battle: Battle, ship: Ship, turns: int) -> None:
    del battle.edit(ship, pb.Track).path[:]
    _hideout(battle, ship).CopyFrom(pb.Hideout(track=ship.track, turns=turns))
    battle.edit(ship, pb.Stance).cloaked = True
    battle.tell(vanished=pb.Deed(ship=ship.name))


def fly_unseen(battle: Battle, ship: Ship, move: Written) -> None:
    hideout = _hideout(battle, ship)
    track = movement_of(battle).flown(hideout.track, move)
    path = [copied(spot) for spot in (*hideout.track.path, *track.path)]
    del track.path[:]
    track.path.extend(path)
    hideout.CopyFrom(pb.Hideout(track=track, turns=hideout.turns - 1))
    if hideout.turns:
        battle.confide(ship.seat, flew=passage(ship, str(move)))
    else:
        reappear(battle, ship)


def reappear(battle: Battle, ship: Ship) -> None:
    if ship.is_cloaked:
        battle.umpire.put(ship.name, ship.true_track)
        _hideout(battle, ship).Clear()
        battle.edit(ship, pb.Stance).cloaked = False
        battle.tell(reappeared=passage(ship))
