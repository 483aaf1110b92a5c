"""What a seat knows at one prompt, and what it makes of the ships on the table."""

from functools import cache, cached_property

from starledger import v1 as pb
from starledger.common.limits import TURNS
from starledger.domain.game.state.board import Position
from starledger.domain.scenarios.grave_yard.refereed.automatons import foes_of
from starledger.domain.scenarios.grave_yard.refereed.deck import card_of
from starledger.domain.scenarios.grave_yard.refereed.rulings import YardRules
from starledger.domain.thrust.battle_view import BattleView, Ship
from starledger.domain.thrust.house_rules import HouseRules
from starledger.domain.thrust.ships.troops import troops
from starledger.scenarios.grave_yard.bot.goals import Forecast, matching
from starledger.scenarios.grave_yard.bot.motion import Motion
from starledger.scenarios.grave_yard.bot.navigation import Bounds, Route, route
from starledger.scenarios.grave_yard.bot.passages import drive_of, home_edge, waking_drives, way_out

# Guesses at a ship whose sheet is secret.
USUAL_DERELICT_MASS, USUAL_PRIVATEER_MASS = 80, 40
USUAL_DERELICT_THRUST, USUAL_PRIVATEER_THRUST = 4, 6
USUAL_MARINES = 3
POINTS_PER_MASS = 3.3
HULL_PER_MASS = 0.3
AUTOMATON_MASS = 170
"""Of the derelicts that are this large, about one in three is an automaton."""

_BEFORE_MOVING = (
    pb.THRUST_STEP_ENTRY,
    pb.THRUST_STEP_PLOT,
    pb.THRUST_STEP_FLIGHT,
    pb.THRUST_STEP_MISSILES,
)


class Situation:
    def __init__(self, view: pb.BoardView, seat: str) -> None:
        setup = view.game.setup
        self.battle = field = BattleView(Position.of(view), HouseRules.of(setup.rulings))
        self.seat, self.side = seat, field.side_of(seat)
        self.home = home_edge(field, self.side)
        self.bounds = Bounds(-abs(self.home), abs(self.home))
        self.next_move = field.now.turn + (field.cursor.step not in _BEFORE_MOVING)
        """The turn in which ships next move."""
        self.moves_left = (setup.turn_limit or TURNS) - self.next_move + 1
        self._yard_rules = YardRules.of(setup.rulings)
        self.forecast, self.flight_home = cache(self._forecast), cache(self._flight_home)
        self.thrust, self.enemy_parties = cache(self._thrust), cache(self._enemy_parties)
        self.boxes_left = cache(self._boxes_left)

    @cached_property
    def ours(self) -> list[Ship]:
        return [ship for ship in self.battle.ships if ship.side == self.side]

    @cached_property
    def hostiles(self) -> list[Ship]:
        """The other side's ships that can be seen, and any automaton that is after ours."""
        others = (each for each in self.battle.visible_ships if each.side not in ("", self.side))
        return [ship for ship in others if ship.seat != ship.name or self._hunts_us(ship)]

    def _hunts_us(self, automaton: Ship) -> bool:
        return any(foe.side == self.side for foe in foes_of(automaton, self._yard_rules))

    def mass(self, ship: Ship) -> int:
        usual = USUAL_DERELICT_MASS if ship.is_prize else USUAL_PRIVATEER_MASS
        return ship.design.mass or self.battle.reading_of(ship).mass or usual

    def points(self, ship: Ship) -> float:
        return ship.design.points or POINTS_PER_MASS * self.mass(ship)

    def _boxes_left(self, ship: Ship) -> float:
        """Of hull and armour. A ship that is yet to be taken off the table has one."""
        if not ship.design.mass:
            return HULL_PER_MASS * self.mass(ship)
        return max(ship.hull_left + ship.design.armour - ship.condition.armour, 1)

    def drive_rating(self, ship: Ship) -> int:
        if ship.design.mass:
            return ship.drive
        if (reading := self.battle.reading_of(ship)).HasField("thrust"):
            return reading.thrust
        return USUAL_DERELICT_THRUST if ship.is_prize else USUAL_PRIVATEER_THRUST

    def _thrust(self, ship: Ship) -> int:
        return ship.thrust() if ship.design.mass else self.drive_rating(ship) * ship.has_power

    def _enemy_parties(self, ship: Ship) -> int:
        if ship.seat and not ship.design.mass:
            guess = pb.ThrustDesign(mass=self.mass(ship), hull=round(self.boxes_left(ship)))
            return USUAL_MARINES + troops(guess, self.battle.house)
        return sum(ship.parties.values()) - ship.parties_of(self.side)

    def waking_risk(self, ship: Ship) -> float:
        """The chance that it throws off the first boarders."""
        if ship.part(pb.Salvage).HasField("automaton") or not ship.is_prize:
            return 0
        if card := card_of(ship):
            return card.automaton / 2
        return (self.mass(ship) >= AUTOMATON_MASS) / 6

    def _flight_home(self, prize: Ship) -> Route:
        """By its own drive, and to our edge if nobody holds it yet."""
        salvage = prize.part(pb.Salvage)
        if not prize.seat:
            salvage = pb.Salvage(hold=pb.Hold(turn=self.next_move - 1))
        drives = waking_drives(prize, self.drive_rating(prize), salvage, self.next_move)
        edge = home_edge(self.battle, prize.side or self.side)
        return way_out(Motion.of(prize.true_track), drives, edge)

    def haul_home(self, tug: Ship) -> Route:
        drives = (drive_of(tug, self.thrust(tug)),)
        return way_out(Motion.of(tug.track), drives, home_edge(self.battle, tug.side))

    def _forecast(self, ship: Ship) -> Forecast:
        """Everybody is expected to do much as the bot would."""
        start = Motion.of(ship.true_track)
        if tug := ship.tug:
            east, north = ship.at.minus(tug.at)
            led = self.forecast(tug).motions
            return Forecast([each._replace(x=each.x + east, y=each.y + north) for each in led])
        if ship.tow:
            return self.haul_home(ship).forecast
        if ship.is_prize and ship.seat:
            return self.flight_home(ship).forecast
        prizes = [each for each in self.battle.ships if each.is_prize and not each.tug]
        if ship.seat not in self.battle.sides or not self.thrust(ship) or not prizes:
            return Forecast([start])
        nearest = Forecast([Motion.of(min(prizes, key=ship.range_to).track)])
        drives = [drive_of(ship, self.thrust(ship))]
        goal = matching(nearest, self.battle.house.boarding_range)
        return route(start, drives, goal, self.bounds, horizon=2).forecast

    def turns_to_match(self, ship: Ship, mark: Ship, reach: float = 0) -> float:
        """A quick guess, without a search. With no `reach`, it is that of boarders."""
        drive, reach = drive_of(ship, self.thrust(ship)), reach or self.battle.house.boarding_range
        guess = matching(Forecast([Motion.of(mark.true_track)]), reach)(0, drive)
        start = Motion.of(ship.true_track)
        return guess(*start.at, start)

    def turns_on_the_table(self, ship: Ship) -> float:
        if tug := ship.tug or (ship.tow and ship):
            return self.haul_home(tug).turns
        return self.flight_home(ship).turns if ship.is_prize and ship.seat else self.moves_left
