"""The arena's events in the players' words."""

from starledger import v1 as pb
from starledger.common.words import count, listed
from starledger.domain.hex.narration import events as hex_telling
from starledger.domain.hex.space.terrain import terrain_name


def _ships(drawn: pb.Drawn) -> str:
    if drawn.count > 1:
        return f"a flotilla of {drawn.count} {drawn.design} (BPV {drawn.bpv} each)"
    return f"{drawn.design} (BPV {drawn.bpv})"


def tell(event: pb.Event) -> str:
    arena = event.arena
    match arena.WhichOneof("kind"):
        case "arena_built":
            zones = (zone for piece in event.changes.pieces for zone in piece.space.zones)
            terrain = listed(list(dict.fromkeys(terrain_name(zone.terrain) for zone in zones)))
            built = arena.arena_built
            return (
                f"The arena has {terrain or 'no terrain'}, "
                f"and Chop Shops in {listed(built.shops)}. "
                f"Clockwise from the west: {listed(built.order)}"
            )
        case "pile_shuffled":
            return f"The pile of {count(arena.pile_shuffled.ships, 'ship')} is shuffled"
        case "ship_drawn":
            drawn = arena.ship_drawn
            return f"{drawn.seat} draws {_ships(drawn)}, to appear in {drawn.hex}"
        case "redraw_demanded":
            drawn = arena.redraw_demanded
            return f"The table makes {drawn.seat} put back {_ships(drawn)}"
        case "bounced":
            return (
                f"{arena.bounced.ship} hits the barrier, and turns to face {arena.bounced.facing}"
            )
    return hex_telling.tell(event)
