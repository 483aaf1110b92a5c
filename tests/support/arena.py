"""A refereed game of Spring Cleaning in which the draws, the map and the dice are set."""

from decimal import Decimal

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.domain.game.record.envelopes import SERVER
from starledger.domain.game.state.board import ITSELF
from tests.support.battle import Skirmish, design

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
            for ship in self.battle_view.ships:
                at, facing = self._places[ship.seat]
                self.override(ship.name, hex=at, facing=facing)
        return self

    def stock(self, seats, *designs):
        """In place of `place`: these seats draw from a pile of these designs."""
        self.grants |= {seat: self.local.admit(seat) for seat in seats.split()}
        self._setup.designs.extend(designs)
        return self

    def limit(self, seat, **limits):
        balance = pb.Balance(player=seat, **limits)
        self.local.send(self.local.host, pb.Command(balance=balance))

    # Looking

    @property
    def awards(self):
        """Every one so far, as (player, rule, points)."""
        awards = (e.points_awarded for e, _ in self._record() if e.HasField("points_awarded"))
        return [(award.player, award.rule, Decimal(award.points)) for award in awards]

    @property
    def pile(self):
        return self.game.play.lockers[SERVER].parts(pb.Pile)[ITSELF]

    def news(self, kind):
        """Every ArenaEvent of a kind so far."""
        return [getattr(e.arena, kind) for e, _ in self._record() if e.arena.HasField(kind)]

    def fleet(self, seat):
        return sorted(ship.name for ship in self.battle_view.ships_of(seat))

    # Playing

    def answer(self, seat, **part):
        self.send(seat, order=pb.Order(prompt=self.game.play.prompts[seat].id, **part))

    def finish_turn(self):
        """Everybody passes, until the first prompt after this turn."""
        turn = self.now.turn
        while self.now.turn == turn and not self.game.ended:
            play = self.game.play
            seat = next(seat for seat, prompt in play.prompts.items() if not prompt.answered)
            if play.seats[seat].passing:
                self.answer(seat)
            else:
                self.send(seat, pass_until=pb.Pass())

    def next_turn(self):
        """To its energy forms, with any new ships in play."""
        self.finish_turn()
        self.wait_for(pb.QUESTION_ENERGY)


def meeting(anvil=None, brand=None, at="2010", facing="D", **setup):
    """Blue's Anvil in 2020 facing A, and Red's Brand, before their first energy forms."""
    arena = Arena(**setup).place("Blue", "Anvil", anvil or design(), "2020")
    return arena.place("Red", "Brand", brand or design(), at, facing).start()


def hulk(*weapons, boxes=None, **changes):
    """A cruiser with no batteries, so that nothing softens a hit or resists a tractor."""
    return design(*weapons, boxes={"battery": 0} | (boxes or {}), **changes)


def with_a_prize(anvil=None, brand=None, **setup):
    """Blue has boarded and taken Brand, in 2017 facing A. Turn 2's energy forms are next."""
    anvil = anvil or design("phaser-1", boxes={"transporter": 10})
    arena = meeting(anvil, brand or hulk("phaser-1", boarding_parties=0), "2017", "A", **setup)
    arena.override("Brand", boxes={"shield-4": 20})
    arena.allocate(Anvil={"transporters": "2"})
    arena.act("Anvil", transports=[pb.Transport(ship="Anvil", target="Brand", parties=10)])
    arena.set_dice(6)
    arena.next_turn()
    return arena
