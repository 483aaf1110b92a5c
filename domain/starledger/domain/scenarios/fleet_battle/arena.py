"""Where a fleet battle starts, and when it ends."""

from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Craft, Seeker, Ship, Unit, is_ship
from starledger.domain.hex.seekers.in_flight import lose_chaser
from starledger.domain.hex.ships.commission import commission
from starledger.domain.hex.space.map import DIRECTIONS, HEXES, MIDDLE, Direction, Hex, toward

START_RANGE = 12
"""From the middle of the map, so two sides start 24 hexes apart."""

# Clockwise from the west, every hex at that range.
_RING = [
    MIDDLE.step(corner, START_RANGE).step(corner + 2, hexes)
    for corner in range(4, 10)
    for hexes in range(START_RANGE)
]
_RING = _RING[START_RANGE // 2 :] + _RING[: START_RANGE // 2]


def _line_abreast(anchor: Hex) -> Iterator[Hex]:
    """Along the ring first, and behind it rather than before it."""

    def distance(place: Hex) -> int:
        depth = place.range_to(MIDDLE) - START_RANGE
        return place.range_to(anchor) + (2 * depth if depth >= 0 else -8 * depth)

    yield from sorted(HEXES.values(), key=distance)


class OpenSpace:
    """See `hex.battle.Arena`."""

    def deploy(self, battle: Battle, start: pb.Start, musters: Sequence[pb.Muster]) -> None:
        """The sides are evenly spaced round the map, and face its middle."""
        sides = list(dict.fromkeys(muster.side for muster in musters))
        anchors = {side: _RING[n * len(_RING) // len(sides)] for n, side in enumerate(sides)}
        lines = {side: _line_abreast(anchor) for side, anchor in anchors.items()}
        for muster in musters:
            for ship in muster.hex.ships:
                place = HEXES.get(ship.hex) or next(lines[muster.side])
                facing = DIRECTIONS.get(ship.facing, toward(place, MIDDLE))
                commission(battle, muster.player, ship.name, ship.design, place, facing)

    def impulse_ends(self, battle: Battle) -> None:
        """Nothing happens."""

    def turn_ends(self, battle: Battle) -> None:
        """Nothing happens."""

    def between_turns(self, battle: Battle) -> None:
        """Nothing happens."""

    def off_the_map(
        self, battle: Battle, unit: Unit, heading: Direction, choice: pb.Steer.ValueType
    ) -> None:
        if is_ship(unit):
            self.disengage(battle, unit)
        elif isinstance(unit, Seeker | Craft):
            lose_chaser(battle, unit, "leaves the map")

    def entered(self, battle: Battle, ship: Ship, by: Ship | None) -> None:
        """One hex is like another."""

    def destroyed(self, battle: Battle, ship: Ship, on_purpose: bool) -> None:
        """Nothing takes its place."""

    def disengage(self, battle: Battle, ship: Ship) -> None:
        battle.remove(ship)
        battle.report(disengage=pb.Loss(ship=ship.name))

    def crippled(self, battle: Battle, ship: Ship) -> None:
        battle.report(crippled=pb.Loss(ship=ship.name))

    def why_over(self, battle: Battle) -> str:
        """A side that has lost its last ship fights on while its plasma flies."""
        sides = {unit.side for unit in (*battle.ships, *battle.seekers)}
        if len(sides) > 1:
            return ""
        return f"Only {sides.pop()} is left on the map." if sides else "No ship is left on the map."
