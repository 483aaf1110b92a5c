"""Coming on to the table. Until then each ship lies at its default place."""

from collections.abc import Mapping

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.domain.game.refereed.name_lookup import by_seat
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import BattleView, Ship
from starledger.domain.thrust.equipment.sensors import sweep
from starledger.domain.thrust.movement.helm import passage
from starledger.domain.thrust.step import Step


class Entering(Step[pb.Entrance]):
    question, answer = pb.QUESTION_ENTRY, "entry"

    def choosers(self, battle: BattleView) -> dict[str, list[str]]:
        return by_seat(ship for ship in battle.ships if ship.seat in battle.sides)

    def offer(self, battle: BattleView, seat: str, options: pb.ThrustOptions) -> None:
        reach = self.arena.entry_reach(battle)
        for ship in battle.ships_of(seat):
            options.entries.add(ship=ship.name, track=ship.track, reach=reach)

    def read(self, battle: BattleView, seat: str, answer: pb.Entrance) -> dict[Ship, float]:
        ships = battle.own_ships(seat).find_each([each.ship for each in answer.ships], "ship")
        reach = self.arena.entry_reach(battle)
        for ship, place in zip(ships, answer.ships, strict=True):
            if not -reach <= place.x <= reach:
                message = f"{ship.name} must enter within {reach:g} MU of the middle of its edge."
                raise illegal("entry", "x", message)
        return {ship: place.x for ship, place in zip(ships, answer.ships, strict=True)}

    def carry_out(self, battle: Battle, answers: Mapping[str, pb.Entrance]) -> bool:
        for seat, answer in answers.items():
            places = self.read(battle, seat, answer)
            for ship in battle.ships_of(seat):
                battle.edit(ship, pb.Track).at.x = places.get(ship, ship.at.x)
                battle.tell(arrived=passage(ship))
        sweep(battle)
        return True
