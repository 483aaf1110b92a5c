"""A refereed game of Spring Cleaning in which the draws, the map and the dice are set."""

from starledger import v1 as pb
from starledger.domain.game.facts import copied
from tests.support.battle import Skirmish

FAR_SHOPS = ("0202", "0229", "2102", "2129", "4102", "4129")


class Arena(Skirmish):
    """Each seat always draws the design that it is placed with, and the referee moves the ship.

    `terrain` is like {pb.TERRAIN_HEAT: ["1010", "1011"]}. `shops` come before six far ones, so
    the first is shop-1.
    """

    scenario = "spring-cleaning"

    def __init__(self, terrain=None, shops=(), **setup):
        super().__init__(**setup)
        zones = [pb.Zone(terrain=kind, hexes=hexes) for kind, hexes in (terrain or {}).items()]
        self._setup = pb.ArenaSetup(
            zones=zones, clear=not zones, shops=[*shops, *FAR_SHOPS], without_catalogue=True
        )
        self._places = {}

    def place(self, seat, name, sheet, at, facing="A"):
        self.grants[seat] = self.local.admit(seat)
        sheet = copied(sheet)
        sheet.name, sheet.navy = name, f"[{seat}]"
        self._setup.designs.append(sheet)
        self._places[seat] = at, facing
        balance = pb.Balance(player=seat, navies=[sheet.navy])
        self.local.send(self.local.host, pb.Command(balance=balance))
        return self

    def deal(self):
        """Start, and stop at the first prompt."""
        self.local.send(self.local.host, pb.Command(start=pb.Start(arena=self._setup)))
        return self

    def start(self):
        if not self.game.play.started:
            self.deal().wait_for(pb.QUESTION_ENERGY)
            for ship in self.field.ships:
                at, facing = self._places[ship.seat]
                self.override(ship.name, hex=at, facing=facing)
        return self
