"""A player's order, or a referee's override, in words."""

from starledger import v1 as pb
from starledger.common.words import count, listed
from starledger.domain.thrust.space.geometry import Point


def order_told(order: pb.Order) -> str:
    if not order.WhichOneof("kind"):
        return "the default"
    repairs = order.repairs
    parts = [
        *(f"{each.ship} enters at {each.x:g}" for each in order.entry.ships),
        *map(_written, order.plot.ships),
        *([_hop(order.flight)] if order.flight.group else []),
        *(f"{a.ship} aims {a.weapon} at {Point.of(a.at)}" for a in order.missiles.salvos),
        *map(_sortie, order.sorties.groups),
        *(f"{g.ship} fires {listed(g.weapons)} at {g.target}" for g in order.defence.guards),
        *([_broadside(order.broadside)] if order.broadside.ship else []),
        *(f"{c.parties} from {c.ship} to {c.target}" for c in order.boarding.crossings),
        *(f"{job.ship} puts {job.parties} on its {job.system}" for job in repairs.jobs),
        *(f"{ship} dumps its core" for ship in repairs.dump_core),
        *(f"abandon {ship}" for ship in repairs.abandon),
    ]
    return "; ".join(parts) or ("straight on" if order.HasField("plot") else "nothing")


def _written(order: pb.ShipOrder) -> str:
    extras = {
        f"cloak for {count(order.cloak, 'turn')}": order.cloak,
        "charge": order.charge,
        "ECM": order.ecm,
        "shroud": order.shroud,
        f"scan {listed(order.scan)}": order.scan,
        f"launch {listed(order.launch)}": order.launch,
        "release": order.release,
        f"tow {order.tow}": order.tow,
    }
    move = order.move if order.move.strip("- ") else "straight on"
    return ", ".join([f"{order.ship} {move}", *(words for words, is_on in extras.items() if is_on)])


def _hop(hop: pb.Flight | pb.Sortie) -> str:
    where = f"to {Point.of(hop.to)}" if hop.HasField("to") else "stays"
    return f"{hop.group} {where}" + f", facing {hop.facing}" * bool(hop.facing)


def _sortie(sortie: pb.Sortie) -> str:
    attack = f", and attacks {sortie.target}" * bool(sortie.target)
    return _hop(sortie) + attack + f", and lands on {sortie.land}" * bool(sortie.land)


def _broadside(broadside: pb.Broadside) -> str:
    volleys = [
        listed(each.weapons)
        + f" at {each.target}" * bool(each.target)
        + f"'s {each.system}" * bool(each.system)
        for each in broadside.volleys
    ]
    return f"{broadside.ship} fires {', '.join(volleys) or 'nothing'}"


def override_told(change: pb.ThrustOverride) -> str:
    aboard = listed([f"{number} of {seat}'s" for seat, number in sorted(change.parties.items())])
    parts = {
        f"is at {Point.of(change.at)}": change.HasField("at"),
        f"is on course {change.course}": change.course,
        f"faces {change.facing}": change.facing,
        f"has velocity {change.velocity}": change.HasField("velocity"),
        f"has {aboard} boarding factors aboard": change.parties,
        f"has {listed(change.restore)} back": change.restore,
        f"loses {listed(change.lose)}": change.lose,
        f"takes {change.damage} damage": change.damage,
        "is destroyed": change.destroy,
    }
    return f"rules that {change.unit} {listed([words for words, is_on in parts.items() if is_on])}"
