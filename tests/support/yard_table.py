"""The Grave Yard as a table game."""

from starledger import v1 as pb
from starledger.app.reading import views
from starledger.client.facts import deal, join, launch
from tests.support.table import Table


class YardTable(Table):
    """Ann and Abe play for North, and Bea for South. Hulk, Cube and Moya have been dealt."""

    def __init__(self, **rulings):
        super().__init__(scenario="grave-yard", **rulings)
        self.report(
            join("Ann", side="North"),
            join("Abe", side="North"),
            join("Bea", side="South"),
            launch("Ann", "Anvil", 150, boxes=24, mass=50, thrust=4),
            launch("Ann", "Mule", 41, boxes=6, mass=10, thrust=6, tug=True),
            launch("Abe", "Adze", 90, boxes=10),
            launch("Bea", "Brand", 120, boxes=20),
            launch("Bea", "Ox", 60, boxes=10, tug=True),
            deal("2H", "Hulk", points=70, mass=20, thrust=5),
            deal("6D", "Cube", points=900, mass=20, thrust=6),
            deal("QC", "Moya", points=300),
        )

    def turn(self, number, *facts):
        """Move the clock, and report. Returns the last fact's awards."""
        self.send(set_clock=pb.GameTime(turn=number))
        return self.report(*facts) if facts else []

    def __getitem__(self, name):
        """A ship as its players are shown it now."""
        return views.ships(self.game, [self.ship(name)])[0]

    @property
    def standings(self):
        return views.standings(self.game)

    @property
    def sides(self):
        return [(each.rank, each.name, each.total, each.succeeded) for each in self.standings.sides]
