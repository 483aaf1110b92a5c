"""A refereed Grave Yard in which the cards, the places and the dice are set."""

from contextlib import contextmanager
from decimal import Decimal

from starledger import v1 as pb
from starledger.domain.game.record.envelopes import SERVER
from starledger.domain.game.snapshot import take_snapshot
from starledger.domain.thrust.battle_view import BattleView
from starledger.domain.thrust.house_rules import HouseRules
from tests.support.refereed import Refereed, illegal

PLAIN_CARDS = ("AS", "2S", "3S", "4S", "5S", "6S")
FAR_EAST = 5000


def system(text):
    """A kind, then any rating and arcs, and "+" if improved: "beam 2 F FS" or "rack + F"."""
    kind, *words = text.split()
    return pb.ThrustSystem(
        kind=kind,
        rating=sum(int(word) for word in words if word.isdigit()),
        arcs=[word for word in words if word.isalpha()],
        improved="+" in words,
    )


def hangar(types="", craft=6):
    """`types` is like "heavy attack"."""
    return pb.ThrustSystem(kind="hangar", rating=craft, fighter_types=types.split())


def design(*systems, **changes):
    """Mass 40, so 2 crew factors, with 12 hull boxes and thrust 4, and worth 100 points."""
    sheet = {"name": "Test", "mass": 40, "points": 100, "hull": 12, "thrust": 4}
    fitted = [system(each) if isinstance(each, str) else each for each in systems]
    return pb.ThrustDesign(**sheet | changes, systems=fitted)


def hulk(*systems, **changes):
    """A target with rows of 25 boxes, so that a few hits bring no threshold check."""
    return design(*systems, **{"mass": 200, "hull": 100} | changes)


def volley(weapons, target="", system=""):
    """`weapons` is like "beam-1 beam-2"."""
    return pb.Volley(weapons=weapons.split(), target=target, system=system)


def _spot(point):
    return point and pb.Spot(x=point[0], y=point[1])


class Yard(Refereed):
    """Place ships and lay cards, then give orders. Whatever gets no order takes the default.

    Each order goes to the next prompt of its kind, and takes effect once the others have
    answered too: at once if `go` is left true. Derelicts that were not laid are far to the east.
    """

    scenario = "grave-yard"

    def __init__(self, **setup):
        super().__init__(**setup)
        self._places, self._cards = {}, {}
        self._before_sending = None

    # Setting up

    def place(self, seat, name, sheet=None, at=(0, 10), course=9, velocity=0, side="", tug=None):
        """Seats called North and South have those edges."""
        if seat not in self.grants:
            self.grants[seat] = self.local.admit(seat)
        fleet = self._fleets.setdefault(seat, pb.Muster(side=side))
        fleet.thrust.ships.add(name=name, design=sheet or design(), tug=tug)
        self.send(seat, muster=fleet)
        self._places[name] = at, course, velocity
        return self

    def lay(self, card, sheet=None, at=(0, 0), course=9, velocity=0):
        """Make sure that a card is dealt. `derelict(card)` then gives its ship's name."""
        self._cards[card], self._places[card] = sheet or design(), (at, course, velocity)
        return self

    def deal(self):
        """Start, and stop at the first prompt."""
        for seat in self._fleets:
            self.send(seat, muster=pb.Muster())
        deck = list(dict.fromkeys([*self._cards, *PLAIN_CARDS]))[:6]
        cards = [pb.CardShips(card=c, designs=[self._cards.get(c, design())]) for c in deck]
        start = pb.Start(grave_yard=pb.GraveYardSetup(cards=cards, deck=deck))
        self.local.send(self.local.host, pb.Command(start=start))
        return self

    def start(self):
        """To the first turn's written orders, with every ship where it was placed."""
        if not self.game.play.started:
            self.deal()
            for number, (name, salvage) in enumerate(self._secret_cards().items()):
                self.put(name, *self._places.get(salvage.card, ((FAR_EAST + 99 * number, 0), 9, 0)))
            for name, place in self._places.items():
                if name not in self._cards:
                    self.put(name, *place)
            self.go()
        return self

    def put(self, name, at, course=0, velocity=None):
        self.override(name, at=_spot(at), course=course, velocity=velocity)

    # Looking

    @property
    def battle_view(self):
        """With every secret. It is of this moment, so ask again after an order."""
        play = self.game.play
        return BattleView(play.position(self.now, play.lockers), HouseRules.of(self.game.rulings))

    def __getitem__(self, name):
        return self.battle_view.ship(name)

    def _secret_cards(self):
        return dict(self.game.play.lockers[SERVER].parts(pb.Salvage))

    def derelict(self, card):
        return next(name for name, each in self._secret_cards().items() if each.card == card)

    def where(self, name):
        """As (x, y, course, velocity), to three places."""
        track = self[name].track
        return round(track.at.x, 3), round(track.at.y, 3), track.course, track.velocity

    def marked(self, name):
        """The boxes that it has lost, as (armour, hull)."""
        return self[name].condition.armour, self[name].condition.hull

    def lost(self, name):
        return list(self[name].condition.lost)

    def group(self, name):
        return self[name].part(pb.FighterGroup)

    def readings(self, seat):
        """What its sensors have learned, by ship."""
        return dict(self.game.play.lockers[seat].parts(pb.Reading))

    def seen_by(self, seat):
        """The whole view that it is sent, as text."""
        return str(self.local.view(self.grants[seat]))

    @property
    def scored(self):
        """The damage of every shot so far."""
        return [shot.amount for shot in self.events("shot") if shot.target]

    @property
    def foiled(self):
        """Why each order that was legal when sent came to nothing."""
        return [deed.cause for deed in self.events("foiled")]

    def events(self, kind):
        """Every ThrustEvent, GraveYardEvent or Fact of a kind so far, secret or not."""
        return [
            getattr(holder, kind)
            for event, _ in self._record()
            for holder in (event.thrust, event.grave_yard, event.fact_recorded.fact)
            if kind in (field.name for field, _ in holder.ListFields())
        ]

    @property
    def awards(self):
        """Every one so far, as (player, rule, points)."""
        assert not [e.fact_set_aside for e, _ in self._record() if e.HasField("fact_set_aside")]
        awards = (e.points_awarded for e, _ in self._record() if e.HasField("points_awarded"))
        return [(award.player, award.rule, Decimal(award.points)) for award in awards]

    def offered(self, seat, question):
        """Its options at the next prompt of a kind."""
        self.wait_for(question)
        return self.asked(seat).thrust

    # Playing

    def _stored(self):
        return take_snapshot(self.game), len(self.local.commits)

    def send(self, seat, **command):
        if self._before_sending:
            self._before_sending = self._stored()
        return super().send(seat, **command)

    @contextmanager
    def refuses(self, rule, saying=""):
        """The last order that is sent is illegal under that rule, and nothing of it is stored."""
        self._before_sending = self._stored()
        with illegal(rule, saying):
            yield
        assert self._stored() == self._before_sending
        self._before_sending = None

    def override(self, unit, **change):
        """The quick way to arrange damage or a position."""
        change = pb.ThrustOverride(unit=unit, **change)
        override = pb.Override(reason="For the example.", thrust=change)
        self.start().local.send(self.referee, pb.Command(override=override))

    def run_to(self, turn):
        """To the first prompt of that turn or a later one."""
        self.start()
        while self.now.turn < turn and not self.game.ended:
            self.go()

    def next_turn(self):
        self.run_to(self.now.turn + 1)

    def rest_of_turn(self):
        """Play it by default. Returns the questions that were asked."""
        turn, questions = self.start().now.turn, []
        while self.now.turn == turn and not self.game.ended:
            questions.append(self.question)
            self.go()
        return questions

    def answer(self, question, unit, dice=(), go=True, seat="", **part):
        """Any part of an Order. The dice are set once the prompt is reached."""
        self.wait_for(question, unit)
        self.set_dice(*dice)
        self._order(question, unit, go, seat, **part)

    def plot(self, ship, move="", dice=(), go=True, **extras):
        order = pb.ShipOrder(ship=ship, move=move, **extras)
        self.answer(pb.QUESTION_PLOT, ship, dice, go, plot=pb.Plot(ships=[order]))

    def fire(self, ship, weapons, target="", dice=(), system=""):
        """`weapons` is like "beam-1 beam-2". Any seat whose turn comes first holds its fire."""
        self.broadside(ship, volley(weapons, target, system), dice=dice)

    def broadside(self, ship, *volleys, dice=()):
        broadside = pb.Broadside(ship=ship, volleys=volleys)
        self.answer(pb.QUESTION_BROADSIDE, ship, dice, broadside=broadside)

    def aim(self, ship, weapons, at, dice=(), go=True):
        salvos = [pb.Aim(ship=ship, weapon=each, at=_spot(at)) for each in weapons.split()]
        self.answer(pb.QUESTION_MISSILES, ship, dice, go, missiles=pb.Missiles(salvos=salvos))

    def fly(self, group, to=None, facing=0):
        flight = pb.Flight(group=group, to=_spot(to), facing=facing)
        self.answer(pb.QUESTION_FLIGHT, group, flight=flight)

    def sortie(self, group, target="", to=None, dice=(), go=True, **extras):
        sortie = pb.Sortie(group=group, target=target, to=_spot(to), **extras)
        self.answer(pb.QUESTION_SORTIES, group, dice, go, sorties=pb.Sorties(groups=[sortie]))

    def defend(self, ship, weapons, target, dice=(), go=True):
        guard = pb.Guard(ship=ship, weapons=weapons.split(), target=target)
        self.answer(pb.QUESTION_DEFENCE, ship, dice, go, defence=pb.Defence(guards=[guard]))

    def repair(self, ship, jobs=(), dice=(), **giving_up):
        """`jobs` has the parties by system. With none, nothing is repaired."""
        jobs = [pb.WorkParty(ship=ship, system=s, parties=n) for s, n in dict(jobs).items()]
        self.answer(pb.QUESTION_REPAIRS, ship, dice, repairs=pb.Repairs(jobs=jobs, **giving_up))

    def board(self, ship, target, parties=1, dice=(), go=True, seat="", abandon=False):
        crossing = pb.Crossing(ship=ship, target=target, parties=parties, abandon=abandon)
        boarding = pb.Boarding(crossings=[crossing])
        self.answer(pb.QUESTION_BOARDING, ship, dice, go, seat, boarding=boarding)


def duel(anvil=None, brand=None, distance=10, course=6, **rulings):
    """South's Anvil stopped at (0, -20) on course 12, and North's Brand so far dead ahead."""
    yard = Yard(**rulings).place("South", "Anvil", anvil, (0, -20), 12)
    return yard.place("North", "Brand", brand, (0, distance - 20), course).start()


def alongside(card="AS", sheet=None, anvil=None, tug=None, **rulings):
    """A derelict stopped at (0, 0) on course 9, with South's Anvil matched at (0, -2).

    North's Brand is far off. Returns the yard and the derelict's name.
    """
    yard = Yard(**rulings).place("South", "Anvil", anvil, (0, -2), tug=tug)
    yard.place("North", "Brand", None, (-500, 0)).lay(card, sheet).start()
    return yard, yard.derelict(card)


def boarded(card="AS", sheet=None, anvil=None, dice=(), parties=1, **rulings):
    """As `alongside`, once South has boarded the derelict in turn 1."""
    yard, prize = alongside(card, sheet, anvil, **rulings)
    yard.board("Anvil", prize, parties, dice)
    return yard, prize
