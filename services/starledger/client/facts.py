"""Short ways to write each `Fact`. `Game.report` adds the time and the note."""

from collections.abc import Mapping
from decimal import Decimal

from starledger import v1 as pb


def launch(
    player: str,
    ship: str,
    bpv: int,
    *,
    pf: bool = False,
    weapons: int | None = None,
    boxes: int | None = None,
    hex: str = "",
    facing: str = "",
) -> pb.Fact:
    new = pb.Launch(player=player, ship=ship, bpv=bpv, pf=pf, weapons=weapons, boxes=boxes)
    new.hex, new.facing = hex, facing
    return pb.Fact(launch=new)


def move(ship: str, hex: str, facing: str = "") -> pb.Fact:
    return pb.Fact(move=pb.Move(ship=ship, hex=hex, facing=facing))


def hit(
    ship: str,
    by: str | Mapping[str, int] = "",
    *,
    shields: int = 0,
    internals: int = 0,
    weapons: int = 0,
) -> pb.Fact:
    """`by` is a player; each player's damage, for a shared volley; or nobody, for terrain."""
    volley = pb.Hit(ship=ship, shields=shields, internals=internals, weapons=weapons)
    if not isinstance(by, str):
        volley.attackers.extend(pb.Attacker(player=name, damage=by[name]) for name in by)
    elif by:
        volley.attackers.add(player=by)
    return pb.Fact(hit=volley)


def repair(ship: str, *, shields: int = 0, internals: int = 0, weapons: int = 0) -> pb.Fact:
    return pb.Fact(
        repair=pb.Repair(ship=ship, shields=shields, internals=internals, weapons=weapons)
    )


def shuttle(player: str) -> pb.Fact:
    return pb.Fact(shuttle=pb.Kill(player=player))


def fighter(player: str) -> pb.Fact:
    return pb.Fact(fighter=pb.Kill(player=player))


def capture(player: str, ship: str) -> pb.Fact:
    return pb.Fact(capture=pb.Seizure(player=player, ship=ship))


def chop(ship: str) -> pb.Fact:
    return pb.Fact(chop=pb.Loss(ship=ship))


def stuff(player: str, ship: str) -> pb.Fact:
    return pb.Fact(stuff=pb.Seizure(player=player, ship=ship))


def destroyed(ship: str) -> pb.Fact:
    return pb.Fact(destroyed=pb.Loss(ship=ship))


def self_destruct(ship: str) -> pb.Fact:
    return pb.Fact(self_destruct=pb.Loss(ship=ship))


def join(player: str, player_id: str = "") -> pb.Fact:
    return pb.Fact(join=pb.Join(player=player, player_id=player_id))


def leave(player: str) -> pb.Fact:
    return pb.Fact(leave=pb.Leave(player=player))


def adjust(player: str, points: Decimal | int | str) -> pb.Fact:
    return pb.Fact(adjust=pb.Adjust(player=player, points=str(points)))
