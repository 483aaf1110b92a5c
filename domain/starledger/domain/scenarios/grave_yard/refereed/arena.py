"""What the Grave Yard adds to Full Thrust."""

from starledger import v1 as pb
from starledger.domain.scenarios.grave_yard.refereed import automatons, deck, edges, prizes, tugs
from starledger.domain.scenarios.grave_yard.refereed.layout import ENTRY_REACH
from starledger.domain.scenarios.grave_yard.refereed.rulings import YardRules
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import BattleView, Ship
from starledger.domain.thrust.space.geometry import Point


class GraveYard:
    """See `thrust.battle.Arena`."""

    def __init__(self, rules: YardRules) -> None:
        self._rules = rules

    def entry_reach(self, battle: BattleView) -> float:
        return ENTRY_REACH

    def is_on_the_table(self, battle: BattleView, point: Point) -> bool:
        return edges.is_between_edges(battle, point.y)

    def why_not_tow(self, battle: BattleView, tug: Ship, ship: Ship) -> str:
        return tugs.why_not_tow(tug, ship)

    def turn_begins(self, battle: Battle) -> None:
        prizes.wake(battle, self._rules)

    def orders_for(self, battle: BattleView, automaton: Ship, view: pb.PromptView) -> pb.Order:
        return automatons.orders_for(automaton, view, self._rules)

    def moved(self, battle: Battle) -> None:
        edges.see_off(battle)
        tugs.pass_lines(battle)

    def apparent_mass(self, battle: Battle, ship: Ship) -> int:
        card = deck.card_of(ship)
        return (card and card.false_mass) or ship.design.mass

    def identified(self, battle: Battle, ship: Ship) -> None:
        if card := deck.card_of(ship):
            deck.turn_up(battle, ship, card)

    def damaged(self, battle: Battle, ship: Ship, boxes: int) -> None:
        battle.report(hull_damage=pb.HullDamage(ship=ship.name, boxes=boxes))

    def destroyed(self, battle: Battle, ship: Ship) -> None:
        battle.report(destroyed=pb.Loss(ship=ship.name))

    def boarded(self, battle: Battle, ship: Ship, seat: str) -> None:
        prizes.roll_for_automaton(battle, ship, seat)

    def changed_hands(self, battle: Battle, ship: Ship, was: str) -> None:
        prizes.change_hands(battle, ship, was)

    def contested(self, battle: Battle, ship: Ship, seat: str) -> None:
        prizes.contest(battle, ship, seat)

    def released(self, battle: Battle, ship: Ship) -> None:
        battle.report(release=pb.Loss(ship=ship.name))

    def why_over(self, battle: BattleView) -> str:
        if not any(salvage.derelict for salvage in battle.board.parts(pb.Salvage).values()):
            return "No derelict is left on the table."
        crews = (seat for ship in battle.ships for seat in (ship.seat, *ship.parties))
        if not any(seat in battle.sides for seat in crews):
            return "Neither side has a crew left on the table."
        return ""
