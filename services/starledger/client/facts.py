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
    tug: bool = False,
    mass: int = 0,
    thrust: int | None = None,
) -> pb.Fact:
    """For a Full Thrust ship, `bpv` is its points and `boxes` its hull."""
    new = pb.Launch(
        player=player,
        ship=ship,
        bpv=bpv,
        pf=pf,
        weapons=weapons,
        boxes=boxes,
        hex=hex,
        facing=facing,
        tug=tug,
        mass=mass,
        thrust=thrust,
    )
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
    overkill: int = 0,
) -> pb.Fact:
    """`by` is a player; each player's damage, for a shared volley; or nobody, for terrain."""
    volley = pb.Hit(
        ship=ship, shields=shields, internals=internals, weapons=weapons, overkill=overkill
    )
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


def crippled(ship: str) -> pb.Fact:
    return pb.Fact(crippled=pb.Loss(ship=ship))


def disengage(ship: str) -> pb.Fact:
    return pb.Fact(disengage=pb.Loss(ship=ship))


def join(player: str, player_id: str = "", *, side: str = "") -> pb.Fact:
    return pb.Fact(join=pb.Join(player=player, player_id=player_id, side=side))


def leave(player: str) -> pb.Fact:
    return pb.Fact(leave=pb.Leave(player=player))


def adjust(player: str, points: Decimal | int | str) -> pb.Fact:
    return pb.Fact(adjust=pb.Adjust(player=player, points=str(points)))


def custom(name: str, player: str = "", ship: str = "", /, **values: int | str) -> pb.Fact:
    """A happening that a rules file or a package adds, with its numbers and texts by name."""
    happening = pb.CustomHappening(name=name.replace("-", "_"), player=player, ship=ship)
    for field, value in values.items():
        if isinstance(value, str):
            happening.texts[field] = value
        elif value:
            happening.numbers[field] = value
    return pb.Fact(custom=happening)


# In the Grave Yard


def deal(
    card: str,
    ship: str = "",
    *,
    label: str = "",
    points: int = 0,
    mass: int = 0,
    thrust: int | None = None,
    tug: bool = False,
) -> pb.Fact:
    """With no points, the figures are those of the catalogue's ship for the card."""
    dealt = pb.Deal(
        ship=ship, card=card, label=label, points=points, mass=mass, thrust=thrust, tug=tug
    )
    return pb.Fact(deal=dealt)


def board(player: str, ship: str) -> pb.Fact:
    return pb.Fact(board=pb.Seizure(player=player, ship=ship))


def contest(player: str, ship: str) -> pb.Fact:
    return pb.Fact(contest=pb.Seizure(player=player, ship=ship))


def abandon(ship: str) -> pb.Fact:
    return pb.Fact(abandon=pb.Loss(ship=ship))


def automaton(player: str, ship: str, roll: int) -> pb.Fact:
    return pb.Fact(automaton=pb.Rousing(player=player, ship=ship, roll=roll))


def unlock(ship: str) -> pb.Fact:
    return pb.Fact(unlock=pb.Loss(ship=ship))


def tow(tug: str, ship: str) -> pb.Fact:
    return pb.Fact(tow=pb.Towing(tug=tug, ship=ship))


def release(ship: str) -> pb.Fact:
    return pb.Fact(release=pb.Loss(ship=ship))


def retrieve(ship: str) -> pb.Fact:
    return pb.Fact(retrieve=pb.Loss(ship=ship))


def hull_damage(ship: str, boxes: int) -> pb.Fact:
    return pb.Fact(hull_damage=pb.HullDamage(ship=ship, boxes=boxes))


def insure(player: str) -> pb.Fact:
    return pb.Fact(insure=pb.Insure(player=player))
