"""The battle as the referee has it, to change."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from starledger import v1 as pb
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.game.state.board import ITSELF, Part
from starledger.domain.thrust.battle_view import BattleView, Ship, Unit
from starledger.domain.thrust.house_rules import HouseRules
from starledger.domain.thrust.ships.design import LIFE_SUPPORT, ONE_SHOT
from starledger.domain.thrust.space.geometry import Point


class Arena(Protocol):
    """What a scenario adds to Full Thrust."""

    def entry_reach(self, battle: BattleView) -> float:
        """How far east or west of the centre a ship may come on."""

    def is_on_the_table(self, battle: BattleView, point: Point) -> bool: ...

    def why_not_tow(self, battle: BattleView, tug: Ship, ship: Ship) -> str:
        """A sentence, if the tug may not try for that ship. It is shown no secret."""

    def turn_begins(self, battle: "Battle") -> None: ...

    def orders_for(self, battle: BattleView, automaton: Ship, view: pb.PromptView) -> pb.Order:
        """A ship that commands itself answers a prompt, seeing only what is public."""

    def moved(self, battle: "Battle") -> None:
        """Every ship has moved. It is time to see to edges and tow lines."""

    def apparent_mass(self, battle: "Battle", ship: Ship) -> int:
        """What sensors show of a contact."""

    def identified(self, battle: "Battle", ship: Ship) -> None:
        """A contact's sheet is on the board."""

    def damaged(self, battle: "Battle", ship: Ship, boxes: int) -> None:
        """A ship has lost hull boxes."""

    def destroyed(self, battle: "Battle", ship: Ship) -> None:
        """A ship is about to be taken off the table."""

    def boarded(self, battle: "Battle", ship: Ship, seat: str) -> None:
        """A seat's boarders are the first into a ship that nobody commands."""

    def changed_hands(self, battle: "Battle", ship: Ship, was: str) -> None:
        """A ship has a new commander, or none."""

    def contested(self, battle: "Battle", ship: Ship, seat: str) -> None:
        """A seat's boarders have fought for a ship in this turn, and not taken it."""

    def released(self, battle: "Battle", ship: Ship) -> None:
        """A ship is no longer towed."""

    def why_over(self, battle: BattleView) -> str:
        """A sentence, if the game is over."""


class Battle(BattleView):
    """A part from `edit` may be changed only until the next event is recorded."""

    def __init__(self, umpire: Umpire, house: HouseRules, arena: Arena) -> None:
        super().__init__(umpire.position, house)
        self.umpire, self.arena = umpire, arena
        self.roll, self.faces = umpire.roll, umpire.faces

    def edit(self, unit: Unit, kind: type[Part]) -> Part:
        return self.umpire.edit(unit.name, kind)

    def edit_cursor(self) -> pb.ThrustCursor:
        return self.umpire.edit(ITSELF, pb.ThrustCursor)

    def go_to(self, step: pb.ThrustStep.ValueType) -> None:
        cursor = self.edit_cursor()
        cursor.step = step
        del cursor.turns_taken[:], cursor.done[:]

    def launch(self, kind: str, ship: Ship, at: Point) -> str:
        """Put a fighter group or a salvo on the table, and give its name."""
        cursor = self.edit_cursor()
        cursor.launched += 1
        while (name := f"{kind}-{cursor.launched}") in self.board:  # A ship may be called Bolt-1.
            cursor.launched += 1
        self.umpire.put(name, pb.Colours(seat=ship.seat))
        self.umpire.put(name, pb.Track(at=at.spot(), course=ship.facing))
        return name

    def use(self, ship: Ship, weapons: Sequence[pb.ThrustSystem]) -> None:
        self.identify(ship)
        self.edit(ship, pb.Stance).used.extend(weapon.name for weapon in weapons)

    def use_up(self, ship: Ship, weapon: pb.ThrustSystem) -> None:
        """If it fires only once in a game."""
        if weapon.kind in ONE_SHOT:
            self.edit(ship, pb.Condition).spent[weapon.name] = 1

    def identify(self, ship: Ship) -> None:
        """Show everybody a contact's sheet."""
        if not ship.is_contact:
            return
        self.lay_open(ship.name, ship.design, ship.parties)
        self.tell(identified=pb.Deed(ship=ship.name, cause=ship.design.name))
        self.arena.identified(self, ship)

    def lay_open(self, name: str, design: pb.ThrustDesign, parties: Mapping[str, int]) -> None:
        """Put a sheet on the board, with the damage that it starts with."""
        condition = pb.Condition(lost=design.damaged)
        if LIFE_SUPPORT in condition.lost:
            condition.life_support_turns = self.roll()
        for part in (design, condition, pb.Aboard(parties=parties)):
            self.umpire.put(name, part)

    def set_parties(self, ship: Ship, seat: str, number: int) -> None:
        parties = self.edit(ship, pb.Aboard).parties
        parties[seat] = number
        if number <= 0:
            del parties[seat]

    def remove(self, unit: Unit) -> None:
        self.umpire.remove(unit.name)
        self.umpire.forget(unit.name)

    def spend(self, unit: Unit, cause: str) -> None:
        """Take a fighter group or a salvo off the table."""
        self.remove(unit)
        self.tell(spent=pb.Deed(ship=unit.name, cause=cause))

    def tell(self, **happening: Any) -> None:
        """Record one kind of ThrustEvent."""
        self.umpire.record(pb.Event(thrust=pb.ThrustEvent(**happening)))

    def confide(self, seat: str, **happening: Any) -> None:
        self.umpire.confide(self.keeper(seat), pb.Event(thrust=pb.ThrustEvent(**happening)))

    def foil(self, unit: Unit, cause: str) -> None:
        """Tell a player what can no longer be done, and why."""
        self.confide(unit.seat, foiled=pb.Deed(ship=unit.name, cause=cause))

    def report(self, **happening: Any) -> None:
        """Record one kind of Fact."""
        self.umpire.report(pb.Fact(**happening))

    def end_if_over(self) -> bool:
        if cause := self.arena.why_over(self):
            self.umpire.end(cause)
        return bool(cause)
