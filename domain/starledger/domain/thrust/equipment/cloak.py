"""The cloaking field. A marker stays on the table, and the ship's real track is its secret."""

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.written_moves import Move
from starledger.domain.thrust.action import Action
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.movement.cinematic import flown, passage
from starledger.domain.thrust.ships.design import Kind

LONGEST = 20
"""In turns."""


def can_cloak(ship: Ship) -> bool:
    is_free = ship.is_under_control and not ship.is_cloaked and not ship.tug
    return is_free and ship.allowance.cloak and bool(ship.working(Kind.CLOAK))


def _hideout(action: Action, ship: Ship) -> pb.Hideout:
    return action.umpire.edit(ship.name, pb.Hideout, action.keeper(ship.seat))


def vanish(action: Action, ship: Ship, turns: int) -> None:
    del action.edit(ship, pb.Track).path[:]
    _hideout(action, ship).CopyFrom(pb.Hideout(track=ship.track, turns=turns))
    action.edit(ship, pb.Stance).cloaked = True
    action.tell(vanished=pb.Deed(ship=ship.name))


def fly_unseen(action: Action, ship: Ship, move: Move) -> None:
    hideout = _hideout(action, ship)
    track = flown(hideout.track, move, action.house)
    path = [copied(spot) for spot in (*hideout.track.path, *track.path)]
    del track.path[:]
    track.path.extend(path)
    hideout.CopyFrom(pb.Hideout(track=track, turns=hideout.turns - 1))
    if not hideout.turns:
        reappear(action, ship)
        return
    unseen = pb.Passage(
        ship=ship.name, move=str(move), at=track.at, course=track.course, velocity=track.velocity
    )
    action.confide(ship.seat, flew=unseen)


def reappear(action: Action, ship: Ship) -> None:
    if ship.is_cloaked:
        action.umpire.put(ship.name, ship.true_track)
        _hideout(action, ship).Clear()
        action.edit(ship, pb.Stance).cloaked = False
        action.tell(reappeared=passage(ship))
