"""The battle as somebody knows it, and the units in it. Nothing here changes anything."""

from collections.abc import Iterator

from starledger import v1 as pb
from starledger.domain.game.record.envelopes import SERVER
from starledger.domain.game.refereed.name_lookup import NameLookup
from starledger.domain.game.state.board import ITSELF, Part, Position
from starledger.domain.thrust.house_rules import HouseRules
from starledger.domain.thrust.ships.design import (
    BRIDGE,
    DRIVE,
    ONE_SHOT,
    Kind,
    thrusts_by_hits,
    towing_thrust,
)
from starledger.domain.thrust.ships.fighter_types import Arms, Fighters, fighters_of, named
from starledger.domain.thrust.ships.troops import boarding_factors
from starledger.domain.thrust.space.geometry import Point, mirrored
from starledger.domain.thrust.space.tracks import facing_of

EVERYTHING = pb.Allowance(core=True, thrust_halves=2, weapons=True, auxiliaries=True, cloak=True)
BEST_SCREEN = 2

_UNKNOWN = pb.ThrustDesign()


class Unit:
    """A name on the board. It always shows the board as it is now."""

    def __init__(self, battle: "BattleView", name: str) -> None:
        self.battle, self.name = battle, name

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Unit) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)

    def part(self, kind: type[Part]) -> Part:
        """A blank one if it has none."""
        part = self.battle.board.parts(kind).get(self.name)
        return kind() if part is None else part

    def has(self, kind: type[Part]) -> bool:
        return self.name in self.battle.board.parts(kind)

    @property
    def is_gone(self) -> bool:
        return self.name not in self.battle.board

    @property
    def track(self) -> pb.Track:
        return self.part(pb.Track)

    @property
    def at(self) -> Point:
        return Point.of(self.track.at)

    @property
    def facing(self) -> int:
        return facing_of(self.track)

    @property
    def seat(self) -> str:
        """A seat, an automaton's own name, or empty for a ship that nobody commands."""
        return self.part(pb.Colours).seat

    @property
    def side(self) -> str:
        return self.battle.side_of(self.seat)

    def range_to(self, other: "Unit") -> float:
        return self.at.range_to(other.at)

    def is_within(self, distance: float, other: "Unit") -> bool:
        return self.at.is_within(distance, other.at)


class Group(Unit):
    @property
    def state(self) -> pb.FighterGroup:
        return self.part(pb.FighterGroup)

    @property
    def target(self) -> str:
        return self.state.target

    @property
    def types(self) -> tuple[str, ...]:
        state = self.state
        return named(state.types, fast=state.fast)

    @property
    def fighters(self) -> Fighters:
        return fighters_of(self.types)

    @property
    def arms(self) -> Arms:
        """What it still has for use against ships."""
        return Arms.NONE if self.state.disarmed else self.fighters.arms


class Salvo(Unit):
    @property
    def target(self) -> str:
        return self.part(pb.Salvo).target

    @property
    def bolt(self) -> int:
        """Its class as it was launched, if it is a plasma bolt."""
        return self.part(pb.Salvo).bolt

    @property
    def classes_left(self) -> int:
        return self.bolt - self.part(pb.Salvo).kills


class Ship(Unit):
    def secret(self, kind: type[Part]) -> Part | None:
        """If the reader may see it."""
        locker = self.battle.lockers.get(self.battle.keeper(self.seat))
        return locker.parts(kind).get(self.name) if locker else None

    @property
    def is_contact(self) -> bool:
        """Whether its sheet is still a secret."""
        return not self.has(pb.ThrustDesign)

    @property
    def design(self) -> pb.ThrustDesign:
        """Blank for a contact whose sheet the reader may not see."""
        public = self.battle.board.parts(pb.ThrustDesign).get(self.name)
        return public or self.secret(pb.ThrustDesign) or _UNKNOWN

    @property
    def condition(self) -> pb.Condition:
        if self.is_contact:
            return pb.Condition(lost=self.design.damaged)
        return self.part(pb.Condition)

    @property
    def stance(self) -> pb.Stance:
        return self.part(pb.Stance)

    @property
    def allowance(self) -> pb.Allowance:
        return self.battle.board.parts(pb.Allowance).get(self.name, EVERYTHING)

    @property
    def is_prize(self) -> bool:
        """Whether it lacks a crew of its own."""
        return self.has(pb.Allowance) and self.seat != self.name

    @property
    def is_cloaked(self) -> bool:
        return self.stance.cloaked

    @property
    def true_track(self) -> pb.Track:
        """Under its cloak too, if the reader may know."""
        hideout = self.secret(pb.Hideout) if self.is_cloaked else None
        return hideout.track if hideout else self.track

    @property
    def hull_left(self) -> int:
        return self.design.hull - self.condition.hull

    @property
    def parties(self) -> dict[str, int]:
        """The boarding factors aboard, by seat or automaton."""
        if self.is_contact and self.seat:
            return {self.seat: boarding_factors(self.design, self.battle.house)}
        return dict(sorted(self.part(pb.Aboard).parties.items()))

    def parties_of(self, side: str) -> int:
        return sum(n for seat, n in self.parties.items() if self.battle.side_of(seat) == side)

    @property
    def has_power(self) -> bool:
        return bool(self.seat) and not self.part(pb.Condition).core_dumped

    @property
    def is_under_control(self) -> bool:
        awake = self.has_power and self.allowance.thrust_halves > 0
        return awake and BRIDGE not in self.part(pb.Condition).lost

    @property
    def can_fight(self) -> bool:
        """As far as everybody knows."""
        stance = self.stance
        is_hidden = stance.cloaked or stance.shrouded
        return self.is_under_control and self.allowance.weapons and not is_hidden

    @property
    def tug(self) -> "Ship | None":
        """The ship that tows it."""
        name = self.part(pb.Tow).tug
        return Ship(self.battle, name) if name else None

    @property
    def tow(self) -> "Ship | None":
        """The ship that it tows."""
        lines = self.battle.board.parts(pb.Tow).items()
        return next((Ship(self.battle, name) for name, tow in lines if tow.tug == self.name), None)

    @property
    def claimant(self) -> str:
        """The side that holds it, or else tows it."""
        return self.side or (tug.side if (tug := self.tug) else "")

    @property
    def is_tug(self) -> bool:
        return self.part(pb.Colours).tug

    @property
    def drive(self) -> int:
        """What damage has left of its rating."""
        return thrusts_by_hits(self.design)[self.hits_on(DRIVE)]

    def hits_on(self, system: str) -> int:
        return self.condition.lost[:].count(system)

    def thrust(self, *, towing: bool = True) -> int:
        if not self.is_under_control or self.tug or not self.drive:
            return 0
        thrust = max(1, self.drive * self.allowance.thrust_halves // 2)
        if towing and (tow := self.tow):
            return towing_thrust(thrust, self.design.mass, tow.design.mass)
        return thrust

    def working(self, *kinds: str) -> list[pb.ThrustSystem]:
        """Those of some kinds, or of any, that are neither knocked out nor used up."""
        condition = self.condition
        lost = condition.lost[:]
        return [
            system
            for system in self.design.systems[:]
            if (not kinds or system.kind in kinds)
            and system.name not in lost
            and not (system.kind in ONE_SHOT and system.name in condition.spent)
        ]

    def auxiliaries(self, kind: Kind) -> list[pb.ThrustSystem]:
        return self.working(kind) if self.is_under_control and self.allowance.auxiliaries else []

    def weapons(self, *kinds: str) -> list[pb.ThrustSystem]:
        """Those that it may use, and that have not been used in this turn and are not resting."""
        stance = self.stance
        used = stance.used[:] + stance.resting[:]
        working = self.working(*kinds) if self.can_fight else ()
        return [weapon for weapon in working if weapon.name not in used]

    def left_in(self, system: pb.ThrustSystem) -> int:
        """Of a magazine's salvos or a hangar's fighters."""
        return system.rating - self.condition.spent.get(system.name, 0)

    @property
    def firecons(self) -> int:
        working, allowance = len(self.working(Kind.FIRECON)), self.allowance
        return min(working, allowance.firecons) if allowance.HasField("firecons") else working

    @property
    def screens(self) -> int:
        if self.stance.shrouded:
            return BEST_SCREEN
        generators, allowance = self.working(Kind.SCREEN) if self.has_power else [], self.allowance
        if not allowance.HasField("screens"):
            return min(len(generators), BEST_SCREEN)
        fitted = [each for each in self.design.systems if each.kind == Kind.SCREEN]
        return min(sum(each in generators for each in fitted[:BEST_SCREEN]), allowance.screens)

    def arcs_holding(self, point: Point) -> list[str]:
        """As its own weapons reckon them."""
        track = self.track
        skew = self.design.turned_arcs * (-1 if track.rolled else 1)
        arcs = self.at.arcs_holding(facing_of(track) + skew, point)
        return list(map(mirrored, arcs)) if track.rolled else arcs


class BattleView:
    def __init__(self, position: Position, house: HouseRules) -> None:
        self.now, self.sides, self.board, self.lockers = position
        self.house = house

    @property
    def cursor(self) -> pb.ThrustCursor:
        return self.board.parts(pb.ThrustCursor)[ITSELF]

    def side_of(self, seat: str) -> str:
        """An automaton is a side of its own."""
        return self.sides.get(seat, seat)

    def keeper(self, seat: str) -> str:
        """Whose locker has its secrets."""
        return seat if seat in self.sides else SERVER

    def ship(self, name: str) -> Ship:
        return Ship(self, name)

    @property
    def ships(self) -> list[Ship]:
        return [Ship(self, name) for name in self.board.parts(pb.Stance)]

    def surviving_ships(self) -> Iterator[Ship]:
        """For a loop that may destroy some of them."""
        return (ship for ship in self.ships if not ship.is_gone)

    @property
    def visible_ships(self) -> list[Ship]:
        stances = self.board.parts(pb.Stance).items()
        return [Ship(self, name) for name, stance in stances if not stance.cloaked]

    @property
    def groups(self) -> list[Group]:
        return [Group(self, name) for name in self.board.parts(pb.FighterGroup)]

    @property
    def salvos(self) -> list[Salvo]:
        return [Salvo(self, name) for name in self.board.parts(pb.Salvo)]

    def ships_of(self, seat: str) -> list[Ship]:
        return [ship for ship in self.ships if ship.seat == seat]

    def targets_for(self, unit: Unit) -> list[Ship]:
        """Enemies, and ships that are nobody's."""
        side = unit.side
        return [ship for ship in self.visible_ships if ship.side != side]

    def own_ships(self, seat: str) -> NameLookup[Ship]:
        return NameLookup(self.ships_of(seat), f"one of {seat}'s ships")

    def order_for(self, ship: Ship) -> pb.ShipOrder:
        """What was written for it in this turn. The reader must hold its seat's secrets."""
        plot = self.lockers[self.keeper(ship.seat)].parts(pb.Plot).get(ITSELF, pb.Plot())
        return next((each for each in plot.ships if each.ship == ship.name), pb.ShipOrder())

    def reading_of(self, ship: Ship) -> pb.Reading:
        """All that the sensors of the readable seats have learned."""
        readings = (locker.parts(pb.Reading).get(ship.name) for locker in self.lockers.values())
        return max(filter(None, readings), key=pb.Reading.ByteSize, default=pb.Reading())
